package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.IncrementalPreprocessor;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.portfolio.Solver;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataProperty;

/** A preprocessed ontology with its engine, which follows edits as long as the encoding allows. */
final class CompiledOntology {
  final TermTable terms;

  /** The stronger bound of the ontology as it was compiled. */
  final EncodedProblem encoded;

  /** Null if the engine cannot answer for this encoding. */
  final IncrementalPreprocessor preprocessor;

  final ToldValues toldValues;

  private final OwlToTerms converter;
  private final Map<Integer, List<OWLDataProperty>> superProperties = new HashMap<>();
  private volatile Engine engine;
  private volatile boolean hasAllLetters;
  private boolean hasDeclaredIndividuals;
  private boolean isEdited;
  private boolean hasEditedDataRestriction;

  CompiledOntology(
      Problem input, Solver solver, boolean hasAllLetters, CancellationToken cancellation) {
    encoded = solver.encode(input, cancellation);
    this.hasAllLetters = hasAllLetters;
    terms = encoded.getProblem().getTerms();
    converter = new OwlToTerms(terms);
    toldValues = new ToldValues(terms, input.getAxioms());
    preprocessor =
        encoded.isExact() || encoded.differsOnlyByConjectures()
            ? encoded.createIncrementalPreprocessor(cancellation)
            : null;
  }

  /** Whether the engine has taken edits, so that {@link #encoded} is out of date. */
  boolean isEdited() {
    return isEdited;
  }

  /** Whether an edit has changed anything about data but assertions of values. */
  boolean hasEditedDataRestriction() {
    return hasEditedDataRestriction;
  }

  /** The ontology's properties at or above the term of one of its data properties. */
  List<OWLDataProperty> getSuperProperties(int dataProperty) {
    return superProperties.computeIfAbsent(
        dataProperty,
        unused ->
            Arrays.stream(preprocessor.listSuperProperties(dataProperty))
                .mapToObj(terms::getKey)
                .filter(OWLDataProperty.class::isInstance)
                .map(OWLDataProperty.class::cast)
                .collect(Collectors.toList()));
  }

  boolean isSameProblem(Problem problem) {
    return problem.getTerms() == terms
        && problem.getAxiomList() == encoded.getProblem().getAxiomList();
  }

  /** The engine, if it exists and is ready for queries; otherwise null. */
  Engine findReadyEngine() {
    Engine current = engine;
    return current != null && hasDeclaredIndividuals && current.isUsable() ? current : null;
  }

  /** Whether the engine is ready, and has concluded nothing from the axioms of a stronger bound. */
  boolean hasExactEngine() {
    Engine ready = findReadyEngine();
    return ready != null && !ready.isConjectureUsed();
  }

  /** The engine, which is created if need be; the race calls this too, on a thread of its own. */
  synchronized Engine getEngine(ResourceBudget budget, SearchStrategy strategy) {
    if (engine == null || !engine.isUsable()) {
      engine = null;
      hasDeclaredIndividuals = false;
      engine =
          new Engine(
              encoded.getProblem().withTask(Task.CLASSIFICATION), hasAllLetters, budget, strategy);
    }
    return engine;
  }

  /**
   * Lets the next engine create edges in every role of a chain, or only in those that have some.
   */
  synchronized void discardEngine(boolean allLetters) {
    hasAllLetters = allLetters;
    engine = null;
  }

  /** Adds the individuals that no axiom mentions, which classification does without. */
  void declareIndividuals(CancellationToken cancellation) {
    Engine current = engine;
    if (!hasDeclaredIndividuals
        && current != null
        && current.isUsable()
        && current.isConsistent()) {
      current.callOnAbox(
          cancellation,
          () -> {
            current.updater.add(IntList.NONE, IntList.NONE, encoded.getProblem().getIndividuals());
            return null;
          });
      hasDeclaredIndividuals = true;
    }
  }

  /** Applies an edit to the engine; false if the ontology has to be compiled again. */
  boolean applyChange(SnapshotChange change, CancellationToken cancellation) {
    declareIndividuals(cancellation);
    Engine current = findReadyEngine();
    if (preprocessor == null || current == null || current.updater.hasExcessGarbage()) {
      return false;
    }
    int[] newIndividuals = converter.convertAll(change.individuals.added);
    int[] oldIndividuals = converter.convertAll(change.individuals.removed);
    int[] additions = translate(change.axioms.added, newIndividuals);
    int[] removals = translate(change.axioms.removed, oldIndividuals);
    if (additions == null
        || removals == null
        || Arrays.stream(oldIndividuals).anyMatch(preprocessor::dependsOnIndividual)) {
      return false;
    }
    isEdited = true;
    int[] addedAxioms = converter.convertAll(change.axioms.added);
    int[] removedAxioms = converter.convertAll(change.axioms.removed);
    Arrays.stream(addedAxioms).forEach(toldValues::add);
    Arrays.stream(removedAxioms).forEach(toldValues::remove);
    hasEditedDataRestriction |=
        IntList.of(addedAxioms).addAll(removedAxioms).stream()
            .anyMatch(
                axiom -> terms.containsData(axiom) && terms.getKind(axiom) != Kind.DATA_ASSERTION);
    return current.callOnAbox(
        cancellation,
        () -> {
          if (!current.isConsistent()) {
            return false;
          }
          current.updater.remove(removals, converter.convertAll(change.classes.removed));
          current.updater.add(
              additions, converter.convertAll(change.classes.added), newIndividuals);
          return !current.isConjectureUsed()
              && (!preprocessor.requiresSpareElements() || current.hasSpareElements());
        });
  }

  /** Returns null if one of them has no translation. */
  private int[] translate(Set<OWLAxiom> axioms, int[] individuals) {
    List<int[]> parts = new ArrayList<>();
    Arrays.stream(individuals)
        .forEach(individual -> parts.add(preprocessor.describeIndividual(individual)));
    axioms.forEach(axiom -> parts.add(preprocessor.translateAxiom(converter.convert(axiom))));
    return parts.contains(null) ? null : parts.stream().flatMapToInt(Arrays::stream).toArray();
  }
}
