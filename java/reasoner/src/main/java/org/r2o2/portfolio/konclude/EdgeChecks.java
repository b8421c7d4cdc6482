package org.r2o2.portfolio.konclude;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Konclude does not apply disjointness, asymmetry or self restrictions to the edges of individuals.
 * This pass adds redundant axioms that produce the same clashes among classes.
 */
final class EdgeChecks extends AxiomRewriter {
  private final RoleBox roleBox;

  /** For each role of a negative self restriction, a class of the elements that have a loop. */
  private final Map<Integer, Integer> loopClassesByRole = new LinkedHashMap<>();

  private final Map<Integer, IntSet> subjectsByRole = new HashMap<>();
  private final Set<Long> separatedRolePairs = new HashSet<>();

  private EdgeChecks(Problem problem, CancellationToken cancellation) {
    super(problem.getTerms(), cancellation);
    Expressivity expressivity = problem.getExpressivity(cancellation);
    roleBox = expressivity.getRoleBox();
    for (int property : expressivity.getSelfTestedProperties()) {
      if (roleBox.getRole(property) != RoleBox.NO_ROLE) {
        loopClassesByRole.computeIfAbsent(
            roleBox.getRole(property), role -> terms.createFresh(Kind.CLASS));
      }
    }
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.OBJECT_ASSERTION) {
        subjectsByRole
            .computeIfAbsent(roleBox.getRole(terms.getOperand(axiom, 0)), role -> new IntSet())
            .insert(terms.getOperand(axiom, 1));
      }
    }
  }

  static Problem addChecks(Problem problem, CancellationToken cancellation) {
    return problem
            .getExpressivity(cancellation)
            .hasAny(Construct.SELF, Construct.DISJOINT_PROPERTIES)
        ? problem.withAxioms(
            new EdgeChecks(problem, cancellation).rewriteAll(problem.getAxiomList()))
        : problem;
  }

  @Override
  protected void emitFinalAxioms() {
    loopClassesByRole.forEach(this::detectLoops);
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    super.rewriteAxiom(axiom);
    if (terms.getKind(axiom) == Kind.DISJOINT_OBJECT_PROPERTIES) {
      int[] roles =
          Arrays.stream(terms.getOperands(axiom))
              .map(roleBox::getRole)
              .filter(this::hasEdges)
              .toArray();
      for (int i = 0; i < roles.length; i++) {
        for (int j = 0; j < i; j++) {
          separateSuccessors(roles[i], roles[j]);
          separateSuccessors(roleBox.getInverse(roles[i]), roleBox.getInverse(roles[j]));
        }
      }
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Integer loopClass =
        terms.getKind(expression) == Kind.SELF && !positive
            ? loopClassesByRole.get(roleBox.getRole(terms.getOperand(expression, 0)))
            : null;
    return loopClass == null
        ? super.rewriteExpression(expression, positive)
        : factory.or(expression, loopClass);
  }

  /** States that no individual has the same successor for both roles. */
  private void separateSuccessors(int firstRole, int secondRole) {
    if (separatedRolePairs.add(
        LongIntMap.packPair(Math.min(firstRole, secondRole), Math.max(firstRole, secondRole)))) {
      for (int subject : findEndpoints(firstRole, secondRole)) {
        int marker = terms.createFresh(Kind.CLASS);
        emit(factory.classAssertion(factory.all(roleBox.getProperty(firstRole), marker), subject));
        emit(
            factory.classAssertion(
                factory.all(roleBox.getProperty(secondRole), factory.not(marker)), subject));
      }
    }
  }

  private void detectLoops(int role, int loopClass) {
    if (!hasEdges(role)) {
      return;
    }
    for (int subject : findEndpoints(role, roleBox.getInverse(role))) {
      int subjectMarker = terms.createFresh(Kind.CLASS);
      int successorMarker = terms.createFresh(Kind.CLASS);
      emit(
          factory.classAssertion(
              factory.and(subjectMarker, factory.all(roleBox.getProperty(role), successorMarker)),
              subject));
      emitSubClassOf(factory.and(subjectMarker, successorMarker), loopClass);
    }
  }

  private boolean hasEdges(int role) {
    return role != RoleBox.NO_ROLE
        && roleBox.getEdgeRoles().stream().anyMatch(edge -> roleBox.getSuperRoles(edge).get(role));
  }

  /** Each edge of the two roles between individuals starts or ends at one of these individuals. */
  private int[] findEndpoints(int firstRole, int secondRole) {
    cancellation.throwIfCancelled();
    IntList endpoints = new IntList();
    subjectsByRole.forEach((assertedRole, subjects) -> {
      BitSet superRoles = roleBox.getSuperRoles(assertedRole);
      if (superRoles.get(firstRole) || superRoles.get(secondRole)) {
        endpoints.addAll(subjects);
      }
    });
    return endpoints.toSortedSet();
  }
}
