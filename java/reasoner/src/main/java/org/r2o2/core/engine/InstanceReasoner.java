package org.r2o2.core.engine;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.Signature;
import org.r2o2.core.clauses.SignedConcept;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.model.Individual;
import org.r2o2.core.util.IntList;

/**
 * Answers queries about individuals. Property values and equalities are instances too: of ∃r⁻.{a}
 * and of {a}.
 */
public final class InstanceReasoner {
  /** Reading a class or a role off this many individuals and edges takes some milliseconds. */
  private static final int MAX_ABOX_SIZE_FOR_LOOKUP = 100_000;

  private final Engine engine;
  private final Signature signature;
  private final AboxSummary summary;
  private AbstractionEvaluator abstractionEvaluator;

  private long searchCount;

  InstanceReasoner(Engine engine) {
    this.engine = engine;
    signature = engine.clausifier.signature;
    summary = new AboxSummary(engine);
  }

  /** The individuals that are instances of the query; only those between two bounds are tested. */
  public int[] findInstances(ClassQuery query) {
    int expression = engine.getExpression(query, false);
    SignedConcept concept = new SignedConcept(engine.terms, expression, true);
    BitSet known = !canUseAbstraction() ? null : findByAbstraction(concept, expression);
    if (known != null) {
      return toTerms(known);
    }
    engine.completeAbox();
    summary.refresh();
    engine.contextIndex.refresh();

    return engine.runQuery(() -> {
      BitSet instances = new ConceptEvaluator(engine, false, true).findIndividuals(concept);
      BitSet candidates = new ConceptEvaluator(engine, true, true).findIndividuals(concept);
      candidates.andNot(instances);
      candidates.clear(engine.clausifier.spareIndividual);
      if (!candidates.isEmpty()) {
        testCandidates(candidates, expression, instances);
      }
      return toTerms(instances);
    });
  }

  /** The terms that are equal to an individual, itself among them; null if that needs a search. */
  public int[] lookUpEqualIndividuals(int individualTerm) {
    int nominal = engine.findAtom(individualTerm);
    if (nominal == ClauseIndex.NONE) {
      return null;
    }
    int index = engine.clauses.getIndividual(nominal);
    IntList members = new IntList();
    if (engine.abstraction != null) {
      members.addAll(engine.abstraction.graph.getMembers(index));
    } else {
      Individual individual = engine.builder.model.getIndividual(index);
      if (!individual.isMerged) {
        return new int[] {individualTerm};
      }
      int[] nominals = individual.representative.label.findNominals(engine.clauses).toSortedSet();
      if (!individual.certainLabel.containsAll(nominals)) {
        return null;
      }
      Arrays.stream(nominals).map(engine.clauses::getIndividual).forEach(members::add);
    }
    for (int i = 0; i < members.size(); i++) {
      members.set(i, signature.getIndividualTerm(members.get(i)));
    }
    members.retainIf(term -> term != TermTable.ABSENT);
    return members.toArray();
  }

  /** With nominals, an individual can have unnamed neighbours that its element does not list. */
  private boolean canUseAbstraction() {
    return engine.abstraction != null && !engine.clauses.hasNominalConcepts();
  }

  /** How many calls of {@link #findInstances} have needed a search. */
  public long getSearchCount() {
    return searchCount;
  }

  /** The instances if set operations on a small abstraction decide them; otherwise null. */
  public int[] lookUpInstances(ClassQuery query) {
    if (!canUseAbstraction()
        || !engine.definitions.isEmpty()
        || engine.clauses.nominals.size() + engine.clauses.assertedEdges.size()
            > MAX_ABOX_SIZE_FOR_LOOKUP) {
      return null;
    }
    SignedConcept concept =
        new SignedConcept(engine.terms, engine.getExpression(query, false), true);
    AbstractionEvaluator.Bounds bounds = evaluateOnAbstraction(concept);
    return bounds.areEqual ? toTerms(bounds.lower) : null;
  }

  /** Returns null if the query needs the full model. */
  private BitSet findByAbstraction(SignedConcept concept, int expression) {
    AbstractionEvaluator.Bounds bounds = evaluateOnAbstraction(concept);
    if (bounds.areEqual || !bounds.lower.isEmpty()) {
      return bounds.areEqual ? bounds.lower : null;
    }
    summary.refresh();
    return engine.runQuery(() -> isRefutedBySummary(expression)) ? bounds.lower : null;
  }

  private AbstractionEvaluator.Bounds evaluateOnAbstraction(SignedConcept concept) {
    if (abstractionEvaluator == null || abstractionEvaluator.isOutdated()) {
      abstractionEvaluator = new AbstractionEvaluator(engine);
    }
    return engine.runQuery(() -> abstractionEvaluator.findBounds(concept));
  }

  private boolean isRefutedBySummary(int expression) {
    return !engine.hasNominal(expression)
        && summary.canAllHave(engine.compileQuery(expression, false));
  }

  private int[] toTerms(BitSet individuals) {
    int[] terms = new int[individuals.cardinality()];
    int count = 0;
    for (int i = individuals.nextSetBit(0); i >= 0; i = individuals.nextSetBit(i + 1)) {
      terms[count] = signature.getIndividualTerm(i);
      count += terms[count] == TermTable.ABSENT ? 0 : 1;
    }
    return count == terms.length ? terms : Arrays.copyOf(terms, count);
  }

  private void testCandidates(BitSet candidates, int expression, BitSet instances) {
    int[] complement = {engine.compileQuery(expression, false)};
    // With an abstraction, the summary has been tried already.
    if (canUseAbstraction() || !instances.isEmpty() || !isRefutedBySummary(expression)) {
      searchCount++;
      Map<Integer, int[]> pending = new LinkedHashMap<>();
      candidates.stream()
          .filter(index -> signature.getIndividualTerm(index) != TermTable.ABSENT)
          .forEach(index -> pending.put(index, complement));
      new CounterexampleSearch(engine, pending, true)
          .findIrrefutable()
          .keySet()
          .forEach(instances::set);
    }
  }

  /**
   * Whether the ontology is consistent with more class assertions.
   *
   * @param individuals the subjects, which may be new
   * @param types at the same indexes, the expressions that they are asserted to be in
   */
  public boolean isConsistentWith(int[] individuals, List<ClassQuery> types) {
    int[] expressions = types.stream().mapToInt(type -> engine.getExpression(type, true)).toArray();
    engine.completeAbox();
    Arrays.stream(expressions).forEach(engine::prepareQuery);
    return engine.runQuery(() -> {
      IntList assumptions = new IntList();
      for (int i = 0; i < individuals.length; i++) {
        assumptions.add(engine.clauses.getIndividual(signature.internNominal(individuals[i])));
        assumptions.add(engine.compileQuery(expressions[i], true)).add(1);
      }
      engine.completeAbox();
      return engine.checkAbox(engine.abox.solveAssuming(assumptions));
    });
  }
}
