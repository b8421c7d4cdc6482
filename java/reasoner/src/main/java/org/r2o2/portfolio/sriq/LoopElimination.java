package org.r2o2.portfolio.sriq;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.ChainElimination;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;

/**
 * Replaces the loops that reflexivity and self restrictions require by classes. Whatever constrains
 * all successors is applied to the members of these classes too, so adding the loops to a model of
 * the result gives a model of the input.
 */
final class LoopElimination extends AxiomRewriter {
  private final Expressivity expressivity;
  private final RoleBox roleBox;
  private final PropertyAxiomPatterns patterns;

  /** For each role that can have a required loop, the class of the elements that have one. */
  private final Map<Integer, Integer> loopClassesByRole = new HashMap<>();

  private LoopElimination(Problem problem, CancellationToken cancellation) {
    super(problem.getTerms(), cancellation);
    expressivity = problem.getExpressivity(cancellation);
    roleBox = expressivity.getRoleBox();
    patterns = new PropertyAxiomPatterns(terms);
    enableMemoization();
    expressivity.getImpliedLoopRoles().stream()
        .forEach(role -> loopClassesByRole.put(role, createLoopClass(role)));
  }

  /**
   * The equivalent problem without required loops, for a problem without rules, keys and {@link
   * Construct#COUNTED_LOOP}.
   */
  static Problem eliminateLoops(Problem input, CancellationToken cancellation) {
    if (input.getExpressivity(cancellation).getLoopRoles().isEmpty()) {
      return input;
    }
    // A path may contain loops.
    Problem problem = ChainElimination.eliminateChains(input, cancellation);
    return problem.withAxioms(
        new LoopElimination(problem, cancellation).rewriteAll(problem.getAxiomList()));
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    switch (patterns.match(axiom)) {
      case OBJECT_PROPERTY_DOMAIN:
      case OBJECT_PROPERTY_RANGE:
        // This keeps the form of a domain, which delegates handle best.
        int property = patterns.getPropertyWithDomain(axiom);
        int domain = rewrite(patterns.getDomainOrRange(axiom), true);
        emitSubClassOf(factory.some(property, THING), domain);
        emitSubClassOf(getLoopClass(property), domain);
        break;
      case DISJOINT_OBJECT_PROPERTIES:
        forbidSharedLoops(terms.getOperands(axiom));
        emit(axiom);
        break;
      default:
        super.rewriteAxiom(axiom);
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    if (kind == Kind.SELF) {
      int property = terms.getOperand(expression, 0);
      return positive
          ? factory.and(
              roleBox.getSuperRoles(roleBox.getRole(property)).stream()
                  .map(loopClassesByRole::get)
                  .toArray())
          : factory.or(expression, getLoopClass(property));
    }
    if (!kind.isObjectRestriction()
        || kind.isExistential(positive)
        || getLoopClass(terms.getOperand(expression, 0)) == NOTHING) {
      return super.rewriteExpression(expression, positive);
    }
    int loopClass = getLoopClass(terms.getOperand(expression, 0));
    int filler = rewrite(terms.getOperand(expression, 1), positive);
    int restriction = replaceOperand(expression, 1, filler);
    // The filler is used twice, so without a name nested restrictions would grow exponentially.
    int name = terms.createFresh(Kind.CLASS);
    if (positive) {
      emitSubClassOf(name, restriction);
      emitSubClassOf(factory.and(name, loopClass), filler);
    } else {
      emitSubClassOf(restriction, name);
      emitSubClassOf(factory.and(filler, loopClass), name);
    }
    return name;
  }

  /** A role shares its class with its inverse. */
  private int createLoopClass(int role) {
    Integer inverseClass = loopClassesByRole.get(roleBox.getInverse(role));
    if (inverseClass != null) {
      return inverseClass;
    }
    return expressivity.isReflexive(roleBox.getProperty(role))
        ? THING
        : terms.createFresh(Kind.CLASS);
  }

  private int getLoopClass(int property) {
    return loopClassesByRole.getOrDefault(roleBox.getRole(property), NOTHING);
  }

  private void forbidSharedLoops(int[] disjointProperties) {
    for (int i = 0; i < disjointProperties.length; i++) {
      int loopClass = getLoopClass(disjointProperties[i]);
      for (int j = 0; j < disjointProperties.length && loopClass != NOTHING; j++) {
        if (j != i) {
          int hasOtherLoop = rewrite(terms.intern(Kind.SELF, disjointProperties[j]), false);
          emitSubClassOf(factory.and(loopClass, hasOtherLoop), NOTHING);
        }
      }
    }
  }
}
