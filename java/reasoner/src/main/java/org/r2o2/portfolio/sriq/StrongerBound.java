package org.r2o2.portfolio.sriq;

import static org.r2o2.core.ir.TermTable.NOTHING;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;

/**
 * A problem without nominals, each of whose models gives a model of the input: the copies are
 * deleted, and an element that needs a copy as a successor gets the individual instead.
 *
 * <p>That preserves every axiom because of these conjectures. A copy has exactly the classes of its
 * individual, and no other individual is a copy. No copy is among the successors that a minimum
 * requires, is required by a predecessor that it would count, or has an edge to a copy of the same
 * individual where a loop is tested. Disjoint properties are covered by {@link #separateEdges}.
 */
final class StrongerBound extends AxiomRewriter {
  private final Expressivity expressivity;
  private final RoleBox roleBox;
  private final BitSet countedRoles;
  private final Map<Integer, int[]> typesByCopyClass;
  private final int[] classes;

  /** The class of all nominals and copies. */
  private final int anyCopy;

  /** For each counted role, the successors that have an edge of that role to their predecessor. */
  private final Map<Integer, Integer> markersByRole = new HashMap<>();

  private final IntSet individuals = new IntSet();
  private final IntSet nominals = new IntSet();

  private StrongerBound(
      Problem relaxed,
      int[] classes,
      int[] nominals,
      Map<Integer, int[]> typesByCopyClass,
      CancellationToken cancellation) {
    super(relaxed.getTerms(), cancellation);
    expressivity = relaxed.getExpressivity(cancellation);
    roleBox = expressivity.getRoleBox();
    countedRoles = expressivity.getCountedRoles();
    this.classes = classes;
    this.typesByCopyClass = typesByCopyClass;
    anyCopy = terms.createFresh(Kind.CLASS);
    Arrays.stream(nominals).forEach(this.nominals::insert);
    if (relaxed.getTask() == Task.REALISATION) {
      Arrays.stream(relaxed.getIndividuals()).forEach(individuals::insert);
    }
  }

  /**
   * Builds the bound.
   *
   * @param relaxed the result of {@link #separateEdges}, {@link NominalClasses} and {@link
   *     RestrictionNames} on a problem without chains
   * @param classes all classes in its axioms
   */
  static Problem createProblem(
      Problem relaxed,
      int[] classes,
      int[] nominals,
      Map<Integer, int[]> typesByCopyClass,
      CancellationToken cancellation) {
    StrongerBound bound =
        new StrongerBound(relaxed, classes, nominals, typesByCopyClass, cancellation);
    return relaxed.withAxioms(bound.rewriteAll(relaxed.getAxiomList()));
  }

  /**
   * Adds entailed axioms which state that disjoint properties never lead to the same nominal. As
   * class axioms they hold for copies too, so that redirected edges cannot coincide.
   */
  static AxiomList separateEdges(Problem problem, int[] nominals, CancellationToken cancellation) {
    TermTable terms = problem.getTerms();
    TermFactory factory = new TermFactory(terms);
    AxiomList.Builder axioms = new AxiomList.Builder().addAll(problem.getAxiomList());
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.DISJOINT_OBJECT_PROPERTIES) {
        int[] properties = terms.getOperands(axiom);
        for (int[] directed :
            List.of(properties, Arrays.stream(properties).map(factory::inverse).toArray())) {
          for (int nominal : nominals) {
            cancellation.throwIfCancelled();
            int[] restrictions =
                Arrays.stream(directed)
                    .map(property -> factory.some(property, factory.oneOf(nominal)))
                    .toArray();
            axioms.add(terms.intern(Kind.DISJOINT_CLASSES, restrictions));
          }
        }
      }
    }
    return axioms.build();
  }

  @Override
  protected void visitIndividual(int individual) {
    individuals.insert(individual);
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    super.rewriteAxiom(axiom);
    if (terms.getKind(axiom) == Kind.SUBCLASS_OF) {
      int subclass = terms.getOperand(axiom, 0);
      int superclass = terms.getOperand(axiom, 1);
      if (terms.getKind(superclass) == Kind.MAX) {
        emitSubClassOf(factory.and(getCountingCopy(superclass), subclass), NOTHING);
      } else if (terms.getKind(subclass) == Kind.MIN) {
        emitSubClassOf(getCountingCopy(subclass), superclass);
      }
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    if (!kind.isObjectRestriction() || !kind.isExistential(positive)) {
      return super.rewriteExpression(expression, positive);
    }
    int property = terms.getOperand(expression, 0);
    int filler = terms.getOperand(expression, 1);
    if (kind.hasCardinality()) {
      int distinctFiller = factory.and(filler, factory.not(anyCopy));
      return terms.intern(kind, property, distinctFiller, terms.getCardinality(expression));
    }
    int markers =
        factory.and(
            roleBox.getSuperRoles(roleBox.getInverse(roleBox.getRole(property))).stream()
                .filter(countedRoles::get)
                .map(this::getMarker)
                .toArray());
    return replaceOperand(
        expression,
        1,
        positive ? factory.and(filler, markers) : factory.or(filler, factory.not(markers)));
  }

  @Override
  protected void emitFinalAxioms() {
    for (int copyClass : typesByCopyClass.keySet()) {
      for (int property : expressivity.getSelfTestedProperties()) {
        emitSubClassOf(factory.and(copyClass, factory.some(property, copyClass)), NOTHING);
      }
    }
    individuals.stream()
        .filter(individual -> !nominals.contains(individual))
        .forEach(individual -> emit(factory.classAssertion(factory.not(anyCopy), individual)));
    Arrays.stream(FixedTypes.createAxioms(terms, typesByCopyClass, classes, anyCopy).asArray())
        .forEach(this::emit);
  }

  /** The copies whose predecessor an at-most restriction could count. */
  private int getCountingCopy(int restriction) {
    return factory.and(anyCopy, getMarker(roleBox.getRole(terms.getOperand(restriction, 0))));
  }

  private int getMarker(int role) {
    return markersByRole.computeIfAbsent(role, key -> terms.createFresh(Kind.CLASS));
  }
}
