package org.r2o2.fuzz;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.NoAnswerException;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.UnsupportedOntologyException;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.TimeOutException;

/** Checks a reasoner's subsumptions and types on one ontology against its finite models. */
final class Trial {
  /** Every reported entailment is checked against the models of up to this many elements. */
  private static final int SOUNDNESS_MODEL_SIZE = 3;

  /** A reported non-entailment needs a countermodel, which is first searched up to this size. */
  private static final int INITIAL_MODEL_SIZE = 6;

  private static final int MAX_MODEL_SIZE = 14;

  private final List<OWLAxiom> axioms;
  private final OWLOntology ontology = Owl.createEmptyOntology();
  private final List<OWLNamedIndividual> individuals;
  private final Set<OWLAxiom> conclusions = new LinkedHashSet<>();

  /** The conclusions without a countermodel under SWRL's own semantics. */
  private final Refutation standard;

  /** The same where built-ins apply only to written and computed values, which has more models. */
  private final Refutation grounded;

  private final Map<OWLAxiom, Boolean> referenceRefutations = new HashMap<>();
  private final boolean usesReferenceReasoners;
  private final Map<Integer, List<SampleValue>> valuesByRegionSize = new HashMap<>();

  /** How an answer compares with the models. */
  enum Status {
    CORRECT,
    /** No small countermodel exists, but two reference reasoners confirm the non-entailment. */
    CONFIRMED,
    /** A reported entailment has a countermodel. */
    UNSOUND,
    /** A reported non-entailment has no small countermodel. */
    NO_COUNTEREXAMPLE,
    /** The task has no conclusion to check, or the component is not trusted with the ontology. */
    SKIPPED,
    /** A forced component stopped at a limit of its language, search or memory. */
    HANDED_OVER,
    REFUSED,
    CRASHED,
    TIMEOUT;

    boolean isAnswer() {
      return compareTo(SKIPPED) < 0;
    }
  }

  Trial(List<OWLAxiom> axioms) {
    this(axioms, true);
  }

  /**
   * If {@code usesReferenceReasoners}, other components may confirm a non-entailment that has no
   * small countermodel.
   */
  Trial(List<OWLAxiom> axioms, boolean usesReferenceReasoners) {
    this.usesReferenceReasoners = usesReferenceReasoners;
    this.axioms = axioms.stream().filter(OWLAxiom::isLogicalAxiom).collect(Collectors.toList());
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    manager.addAxioms(ontology, new HashSet<>(axioms));
    this.individuals = new ArrayList<>(ontology.getIndividualsInSignature());
    Set<OWLClass> classes = new TreeSet<>(ontology.getClassesInSignature());
    classes.addAll(List.of(Owl.THING, Owl.NOTHING));
    for (OWLClass sup : classes) {
      classes.forEach(sub -> conclusions.add(Owl.subClassOf(sub, sup)));
      individuals.forEach(i -> conclusions.add(Owl.FACTORY.getOWLClassAssertionAxiom(sup, i)));
    }
    standard = new Refutation(null);
    grounded =
        axioms.stream().anyMatch(RuleGrounding::hasBuiltIns)
            ? new Refutation(RuleGrounding.findWrittenValues(axioms).keySet())
            : standard;
  }

  OWLOntology getOntology() {
    return ontology;
  }

  /** The conclusions of {@code task} that {@code reasoner} reports as entailed. */
  Set<OWLAxiom> queryEntailedAxioms(R2O2Reasoner reasoner, Task task) {
    Set<OWLAxiom> reportedEntailed = getConclusions(task);
    try {
      if (task == Task.CLASSIFICATION) {
        reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
      } else if (task == Task.REALISATION) {
        reasoner.getInstances(Owl.THING, false);
      } else if (!reasoner.isConsistent()) {
        return reportedEntailed;
      } else {
        return Set.of();
      }
    } catch (InconsistentOntologyException e) {
      return reportedEntailed;
    }
    reportedEntailed.removeIf(conclusion -> !reasoner.isEntailed(conclusion));
    return reportedEntailed;
  }

  /** Adds conclusions of any axiom type; call this before {@link #checkAnswer}. */
  void addConclusions(Collection<OWLAxiom> extraConclusions) {
    conclusions.addAll(extraConclusions);
    standard.unrefuted.addAll(extraConclusions);
    grounded.unrefuted.addAll(extraConclusions);
  }

  Status checkAnswer(Set<OWLAxiom> reportedEntailed, Task task) {
    return checkAnswer(reportedEntailed, getConclusions(task));
  }

  Status checkAnswer(Set<OWLAxiom> reportedEntailed, Set<OWLAxiom> queried) {
    Set<OWLAxiom> reportedNotEntailed = new LinkedHashSet<>(queried);
    reportedNotEntailed.removeAll(reportedEntailed);
    standard.searchSmallCountermodels(conclusions);
    grounded.unrefuted.retainAll(standard.unrefuted);
    grounded.searchSmallCountermodels(reportedNotEntailed);
    grounded.searchCountermodels(INITIAL_MODEL_SIZE, reportedNotEntailed);
    if (!standard.unrefuted.containsAll(reportedEntailed)) {
      return Status.UNSOUND;
    }
    reportedNotEntailed.retainAll(grounded.unrefuted);
    if (usesReferenceReasoners
        && !reportedNotEntailed.isEmpty()
        && reportedNotEntailed.stream().allMatch(this::isRefutedByReferenceReasoners)) {
      return Status.CONFIRMED;
    }
    grounded.searchCountermodels(MAX_MODEL_SIZE, reportedNotEntailed);
    return Collections.disjoint(reportedNotEntailed, grounded.unrefuted)
        ? Status.CORRECT
        : Status.NO_COUNTEREXAMPLE;
  }

  private List<SampleValue> getValues(int countPerRegion) {
    return valuesByRegionSize.computeIfAbsent(
        countPerRegion,
        _ ->
            SampleDomain.selectValues(
                Stream.concat(axioms.stream(), conclusions.stream())
                    .filter(axiom ->
                        axiom instanceof SWRLRule || !axiom.getDatatypesInSignature().isEmpty())
                    .toList(),
                countPerRegion));
  }

  /**
   * Each reference reasoner runs one consistency test, which bypasses its classifier and realiser.
   */
  private boolean isRefutedByReferenceReasoners(OWLAxiom conclusion) {
    return referenceRefutations.computeIfAbsent(
        conclusion,
        unused -> {
          List<Boolean> entailed = new ArrayList<>();
          for (String component : List.of("hermit", "konclude", "factpp", "jfact")) {
            R2O2Configuration configuration =
                R2O2Configuration.builder()
                    .component(component)
                    .timeLimit(Duration.ofSeconds(2))
                    .build();
            OWLReasoner reference =
                new R2O2ReasonerFactory().createReasoner(ontology, configuration);
            try {
              entailed.add(reference.isEntailed(conclusion));
            } catch (InconsistentOntologyException e) {
              entailed.add(true);
            } catch (TimeOutException | NoAnswerException | UnsupportedOntologyException e) {
              continue;
            } finally {
              reference.dispose();
            }
            // The others ignore rules and keys, so they must not outvote HermiT.
            if (component.equals("hermit") && entailed.contains(true)) {
              return false;
            }
            if (Collections.frequency(entailed, false) == 2) {
              return true;
            }
          }
          return false;
        });
  }

  /** The conclusions on which an answer and the models differ. */
  Set<OWLAxiom> findMismatches(Set<OWLAxiom> reportedEntailed, Set<OWLAxiom> queried) {
    Set<OWLAxiom> mismatches = new LinkedHashSet<>(queried);
    mismatches.removeIf(conclusion ->
        reportedEntailed.contains(conclusion)
            ? standard.unrefuted.contains(conclusion)
            : !grounded.unrefuted.contains(conclusion));
    return mismatches;
  }

  boolean hasConclusions(Task task) {
    return !getConclusions(task).isEmpty();
  }

  Set<OWLAxiom> getConclusions() {
    return conclusions;
  }

  Set<OWLAxiom> getConclusions(Task task) {
    Set<OWLAxiom> selected = new LinkedHashSet<>(conclusions);
    selected.removeIf(
        conclusion -> conclusion instanceof OWLClassAssertionAxiom != (task == Task.REALISATION));
    if (task == Task.CONSISTENCY) {
      selected.retainAll(Set.of(Owl.subClassOf(Owl.THING, Owl.NOTHING)));
    }
    return selected;
  }

  /** A search for countermodels of increasing size under one semantics of built-ins. */
  private final class Refutation {
    final Set<OWLAxiom> unrefuted = new LinkedHashSet<>(conclusions);
    private final Set<SampleValue> writtenValues;
    private int smallSize;
    private int searchedSize;

    Refutation(Set<SampleValue> writtenValues) {
      this.writtenValues = writtenValues;
    }

    /** A rule has an instance for each tuple of values, so few values are tried first. */
    void searchSmallCountermodels(Set<OWLAxiom> targets) {
      boolean hasRules = axioms.stream().anyMatch(SWRLRule.class::isInstance);
      if (!hasRules) {
        searchCountermodels(SOUNDNESS_MODEL_SIZE, targets);
        return;
      }
      while (smallSize < SOUNDNESS_MODEL_SIZE && !Collections.disjoint(targets, unrefuted)) {
        new FiniteModels(axioms, getValues(2), individuals, ++smallSize, writtenValues)
            .removeRefuted(unrefuted);
      }
    }

    void searchCountermodels(int maxSize, Set<OWLAxiom> targets) {
      while (searchedSize < maxSize && !Collections.disjoint(targets, unrefuted)) {
        new FiniteModels(
                axioms,
                getValues(SampleDomain.VALUES_PER_REGION),
                individuals,
                ++searchedSize,
                writtenValues)
            .removeRefuted(unrefuted);
      }
    }
  }
}
