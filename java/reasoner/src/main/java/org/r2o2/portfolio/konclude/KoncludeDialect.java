package org.r2o2.portfolio.konclude;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.portfolio.delegate.DefinitionSplitter;
import org.r2o2.portfolio.process.FunctionalWriter;

/** Rewrites a problem into an equivalent one without the forms that Konclude misreads. */
final class KoncludeDialect extends AxiomRewriter {
  private final RoleBox roleBox;
  private final PropertyAxiomPatterns patterns;

  /** The told superclasses of owl:Thing, which Konclude can fail to derive for a successor. */
  private final IntSet universalClasses = new IntSet();

  private final Map<Integer, Integer> namesByInverse = new HashMap<>();
  private final IntSet symmetricProperties = new IntSet();

  private KoncludeDialect(Problem problem, CancellationToken cancellation) {
    super(problem.getTerms(), cancellation);
    roleBox = problem.getExpressivity(cancellation).getRoleBox();
    patterns = new PropertyAxiomPatterns(terms);
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.SUBCLASS_OF && terms.getOperand(axiom, 0) == THING) {
        Arrays.stream(factory.getConjuncts(terms.getOperand(axiom, 1)))
            .filter(conjunct -> terms.getKind(conjunct) == Kind.CLASS)
            .forEach(universalClasses::insert);
      }
    }
  }

  /** The result is for {@link FunctionalWriter} alone, because it has derived axioms. */
  static Problem rewriteProblem(Problem problem, CancellationToken cancellation) {
    AxiomList axioms =
        DefinitionSplitter.splitUnsafeDefinitions(problem, cancellation).getAxiomList();
    return problem.withAxioms(new KoncludeDialect(problem, cancellation).rewriteAll(axioms));
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    switch (patterns.match(axiom)) {
      case OBJECT_PROPERTY_DOMAIN:
      case OBJECT_PROPERTY_RANGE:
        // This is written as a domain or a range, so an inverse needs no name.
        emitSubClassOf(
            factory.some(getCanonicalProperty(patterns.getPropertyWithDomain(axiom)), THING),
            rewrite(patterns.getDomainOrRange(axiom), true));
        break;
      case SUB_OBJECT_PROPERTY:
        rewriteSubProperty(axiom);
        break;
      case PROPERTY_CHAIN:
      case TRANSITIVE:
        rewriteChain(axiom);
        break;
      case DISJOINT_OBJECT_PROPERTIES:
        rewriteDisjointProperties(axiom);
        break;
      case OBJECT_ASSERTION:
        emit(
            factory.objectAssertion(
                getCanonicalProperty(terms.getOperand(axiom, 0)),
                terms.getOperand(axiom, 1),
                terms.getOperand(axiom, 2)));
        break;
      default:
        super.rewriteAxiom(axiom);
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    if (!positive && universalClasses.contains(expression)) {
      return THING;
    }
    if (positive || terms.getKind(expression) != Kind.MAX) {
      return super.rewriteExpression(expression, positive);
    }
    // Konclude mishandles a negative maximum, but not the complement of a minimum.
    int minimum =
        terms.intern(
            Kind.MIN,
            terms.getOperand(expression, 0),
            terms.getOperand(expression, 1),
            terms.getCardinality(expression) + 1);
    return factory.not(rewrite(minimum, true));
  }

  /** Konclude misses inverses that occur only as ObjectInverseOf, so each gets a name. */
  @Override
  protected int rewriteObjectProperty(int property) {
    return nameProperty(getCanonicalProperty(property));
  }

  /** Each set of equivalent properties, together with its inverses, gets one name. */
  private int getCanonicalProperty(int property) {
    int role = roleBox.getRole(property);
    if (role == RoleBox.NO_ROLE) {
      return property;
    }
    int inverseRole = roleBox.getInverse(role);
    int direct = roleBox.getProperty(role);
    if (role == inverseRole && symmetricProperties.insert(direct)) {
      emit(terms.intern(Kind.SYMMETRIC, direct));
    }
    int opposite = roleBox.getProperty(inverseRole);
    boolean prefersOpposite =
        !factory.isInverse(opposite) && (factory.isInverse(direct) || inverseRole < role);
    return prefersOpposite ? factory.inverse(opposite) : direct;
  }

  private void rewriteSubProperty(int axiom) {
    int subproperty = getCanonicalProperty(terms.getOperand(axiom, 0));
    int superproperty = getCanonicalProperty(terms.getOperand(axiom, 1));
    if (factory.isInverse(subproperty)) {
      subproperty = factory.inverse(subproperty);
      superproperty = getCanonicalProperty(factory.inverse(superproperty));
    }
    if (subproperty != superproperty) {
      emit(terms.intern(Kind.SUB_OBJECT_PROPERTY, subproperty, nameProperty(superproperty)));
    }
  }

  private void rewriteChain(int axiom) {
    int linkCount = terms.getOperandCount(axiom) - 1;
    int implied = terms.getOperand(axiom, linkCount);
    boolean isReversed = factory.isInverse(getCanonicalProperty(implied));
    IntList operands = new IntList();
    for (int i = 0; i < linkCount; i++) {
      operands.add(
          rewriteObjectProperty(
              isReversed
                  ? factory.inverse(terms.getOperand(axiom, linkCount - 1 - i))
                  : terms.getOperand(axiom, i)));
    }
    operands.add(getCanonicalProperty(isReversed ? factory.inverse(implied) : implied));
    emit(terms.intern(Kind.PROPERTY_CHAIN, operands.toArray()));
  }

  private void rewriteDisjointProperties(int axiom) {
    IntSet distinct = new IntSet();
    for (int operand : terms.getOperands(axiom)) {
      int property = getCanonicalProperty(operand);
      if (!distinct.insert(nameProperty(property))) {
        emitSubClassOf(factory.some(property, THING), NOTHING);
      }
    }
    if (distinct.size() > 1) {
      emit(terms.intern(Kind.DISJOINT_OBJECT_PROPERTIES, distinct.toArray()));
    }
  }

  private int nameProperty(int property) {
    if (!factory.isInverse(property)) {
      return property;
    }
    return namesByInverse.computeIfAbsent(
        property,
        key -> {
          int name = terms.createFresh(Kind.OBJECT_PROPERTY);
          emit(terms.intern(Kind.INVERSE_PROPERTIES, factory.inverse(property), name));
          return name;
        });
  }
}
