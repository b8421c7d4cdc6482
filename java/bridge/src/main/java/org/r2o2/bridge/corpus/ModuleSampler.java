package org.r2o2.bridge.corpus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Draws locality modules of one ontology, without its rules and keys. */
final class ModuleSampler {
  private static final int MIN_SEED_CLASSES = 50;
  private static final int MAX_SEED_CLASSES = 400;
  private static final int MAX_ASSERTIONS = 1000;

  private final Problem problem;
  private final List<OWLAxiom> assertions = new ArrayList<>();

  ModuleSampler(OWLOntology ontology) {
    // Sorted, because the OWL API's iteration order varies between runs.
    SortedSet<OWLAxiom> axioms = new TreeSet<>();
    ontology
        .getLogicalAxioms(Imports.INCLUDED)
        .forEach(axiom -> axioms.add(axiom.getAxiomWithoutAnnotations()));
    axioms.stream()
        .filter(axiom ->
            axiom.isOfType(AxiomType.CLASS_ASSERTION, AxiomType.OBJECT_PROPERTY_ASSERTION)
                && axiom.getAnonymousIndividuals().isEmpty())
        .forEach(assertions::add);
    axioms.removeIf(axiom ->
        axiom.isOfType(AxiomType.ABoxAxiomTypes)
            || axiom.isOfType(AxiomType.SWRL_RULE, AxiomType.HAS_KEY));
    SortedSet<OWLClass> classes = new TreeSet<>(ontology.getClassesInSignature(Imports.INCLUDED));
    classes.removeIf(OWLClass::isBuiltIn);
    Problem input = OwlProblem.intern(Task.CLASSIFICATION, axioms, classes, List.of());
    problem = PreparedProblem.prepare(input, new CancellationToken()).getProblem();
  }

  /** The module of random classes; every third one on average also gets random assertions. */
  SortedSet<OWLAxiom> sampleModule(Random random) {
    List<Integer> classes = new ArrayList<>(Arrays.stream(problem.getClasses()).boxed().toList());
    Collections.shuffle(classes, random);
    int[] seeds =
        classes.stream()
            .limit(random.nextInt(MIN_SEED_CLASSES, MAX_SEED_CLASSES))
            .mapToInt(Integer::intValue)
            .toArray();
    AxiomList module =
        new ModuleExtractor(problem, new CancellationToken()).extractModule(seeds).getAxiomList();
    int[] sources =
        IntStream.range(0, module.size())
            .map(module::getSource)
            .filter(source -> source != TermTable.ABSENT)
            .distinct()
            .toArray();
    SortedSet<OWLAxiom> axioms =
        new TreeSet<>(new TermsToOwl(problem.getTerms()).<OWLAxiom>convertAll(sources));
    if (random.nextInt(3) == 0) {
      List<OWLAxiom> shuffled = new ArrayList<>(assertions);
      Collections.shuffle(shuffled, random);
      shuffled.stream().limit(MAX_ASSERTIONS).forEach(axioms::add);
    }
    return axioms;
  }
}
