package org.r2o2.bridge.corpus;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.EncodedProblem;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.io.OntologyWriter;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.saturation.Saturation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Derives consistent and hard variants of one ontology. Hardness is counted in the engine's search
 * steps, so a seed gives the same variant on every machine.
 */
public final class VariantGenerator {
  private static final int MAX_ROUNDS = 6;
  private static final int MIN_AXIOMS = 150;
  private static final int MAX_MEGABYTES = 256;

  /** A round of mutations that leaves more of the classes unsatisfiable is implausible. */
  private static final double MAX_UNSATISFIABLE_SHARE = 0.3;

  private enum Difficulty {
    REJECTED,
    EASY,
    HARD
  }

  private final ModuleSampler sampler;
  private final long minSteps;
  private final CancellationToken cancellation = new CancellationToken();

  /** A variant is hard if the engine does not finish it in {@code minSteps} search steps. */
  public VariantGenerator(OWLOntology source, long minSteps) {
    sampler = new ModuleSampler(source);
    this.minSteps = minSteps;
  }

  /**
   * Mutates a random module in rounds until it is hard, and then writes it to {@code outputFile}.
   *
   * @return the number of rounds that were kept, or -1 if nothing was written
   */
  public int writeVariant(long seed, Path outputFile) {
    Random random = new Random(seed);
    SortedSet<OWLAxiom> axioms = sampler.sampleModule(random);
    Difficulty difficulty =
        axioms.size() < MIN_AXIOMS ? Difficulty.REJECTED : assessDifficulty(axioms);
    Set<OWLObjectProperty> complex =
        difficulty == Difficulty.EASY ? findComplexProperties(axioms) : Set.of();
    int keptCount = 0;
    for (int round = 0; round < MAX_ROUNDS && difficulty == Difficulty.EASY; round++) {
      SortedSet<OWLAxiom> mutant = new AxiomMutator(axioms, complex, random).mutate();
      Difficulty result = assessDifficulty(mutant);
      if (result != Difficulty.REJECTED) {
        axioms = mutant;
        difficulty = result;
        keptCount++;
      }
    }
    if (difficulty != Difficulty.HARD) {
      return -1;
    }
    SortedSet<OWLAxiom> declared = new TreeSet<>(axioms);
    axioms.stream()
        .flatMap(axiom -> axiom.getSignature().stream())
        .filter(entity -> !entity.isBuiltIn())
        .forEach(entity -> declared.add(Owl.FACTORY.getOWLDeclarationAxiom(entity)));
    OntologyWriter.write(declared, outputFile);
    return keptCount;
  }

  private PreparedProblem prepare(SortedSet<OWLAxiom> axioms) {
    SortedSet<OWLClass> classes = new TreeSet<>();
    SortedSet<OWLNamedIndividual> individuals = new TreeSet<>();
    for (OWLAxiom axiom : axioms) {
      classes.addAll(axiom.getClassesInSignature());
      individuals.addAll(axiom.getIndividualsInSignature());
    }
    classes.removeIf(OWLClass::isBuiltIn);
    return PreparedProblem.prepare(
        OwlProblem.intern(Task.CLASSIFICATION, axioms, classes, individuals), cancellation);
  }

  private Set<OWLObjectProperty> findComplexProperties(SortedSet<OWLAxiom> axioms) {
    Problem problem = prepare(axioms).getProblem();
    var roleBox = problem.getExpressivity(cancellation).getRoleBox();
    Set<OWLObjectProperty> complex = new HashSet<>();
    axioms.forEach(axiom -> complex.addAll(axiom.getObjectPropertiesInSignature()));
    complex.removeIf(property ->
        !property.isBuiltIn() && !roleBox.isComplexProperty(problem.getTerms().findLeaf(property)));
    return complex;
  }

  private Difficulty assessDifficulty(SortedSet<OWLAxiom> axioms) {
    try {
      EncodedProblem encoded = Saturation.encode(prepare(axioms), Bound.STRONGER, cancellation);
      if (!encoded.isExact() || encoded.hasUnknownData()) {
        return Difficulty.REJECTED;
      }
      ResourceBudget budget =
          new ResourceBudget(MAX_MEGABYTES, cancellation).withStepLimit(minSteps);
      Engine engine = new Engine(encoded.getProblem(), false, budget);
      return engine.isConsistent()
          ? assessTasks(engine, encoded.getProblem())
          : Difficulty.REJECTED;
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      return Difficulty.REJECTED;
    }
  }

  private Difficulty assessTasks(Engine engine, Problem problem) {
    try {
      engine.run(
          cancellation,
          () -> {
            engine.updater.add(IntList.NONE, IntList.NONE, problem.getIndividuals());
            engine.realiser.realise();
            engine.classifier.classify();
          });
    } catch (IncompleteException e) {
      return Difficulty.HARD;
    }
    Set<Integer> unsatisfiable = new HashSet<>();
    engine.classifier.forEachSubsumption((subClass, superClass) -> {
      if (superClass == TermTable.NOTHING) {
        unsatisfiable.add(subClass);
      }
    });
    return unsatisfiable.size() > MAX_UNSATISFIABLE_SHARE * problem.getClasses().length
        ? Difficulty.REJECTED
        : Difficulty.EASY;
  }
}
