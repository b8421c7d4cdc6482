package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.RootUnsatisfiableClasses;
import org.r2o2.fuzz.RandomOntology.Feature;
import org.r2o2.owlapi.Owl;
import org.r2o2.syntax.AxiomParser;
import org.r2o2.syntax.Renderer;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Compares justifications with an exhaustive subset search, and round-trips rendered axioms. */
class RandomExplanationsTest {
  private static final int MAX_AXIOM_COUNT = 6;
  private static final Set<Feature> SLOW_FEATURES =
      Set.of(
          Feature.CHAIN,
          Feature.TRANSITIVE,
          Feature.RULE,
          Feature.DATA,
          Feature.COUNTING,
          Feature.TOP_ROLE);

  @Test
  void justificationsAndRootsAreThoseOfAnExhaustiveSearch() {
    int explainedCount = 0;
    for (long seed = 0; explainedCount < 25; seed++) {
      List<OWLAxiom> all = new RandomOntology(seed, SLOW_FEATURES).generateAxioms();
      List<OWLAxiom> axioms = all.subList(0, Math.min(MAX_AXIOM_COUNT, all.size()));
      if (findUnsatisfiableClasses(axioms).isEmpty()) {
        continue;
      }
      explainedCount++;
      Map<Set<OWLAxiom>, Set<OWLClass>> unsatisfiableBySubset = new HashMap<>();
      for (int bits = 0; bits < 1 << axioms.size(); bits++) {
        Set<OWLAxiom> subset =
            BitSet.valueOf(new long[] {bits}).stream()
                .mapToObj(axioms::get)
                .collect(Collectors.toSet());
        unsatisfiableBySubset.put(subset, findUnsatisfiableClasses(subset));
      }
      Justifier justifier =
          new Justifier(createOntology(axioms), new R2O2ReasonerFactory()::createReasoner);
      Set<OWLClass> unsatisfiable = unsatisfiableBySubset.get(Set.copyOf(axioms));
      for (OWLClass member : unsatisfiable) {
        List<List<OWLAxiom>> actual =
            justifier.justify(RootUnsatisfiableClasses.createUnsatisfiabilityAxiom(member), 99);
        Set<Set<OWLAxiom>> expected =
            findMinimalSubsets(unsatisfiableBySubset, classes -> classes.contains(member));
        assertEquals(
            expected, actual.stream().map(Set::copyOf).collect(Collectors.toSet()), "seed " + seed);
        assertEquals(expected.size(), actual.size());
      }
      if (!unsatisfiable.contains(Owl.THING)) {
        RootUnsatisfiableClasses incoherence =
            new RootUnsatisfiableClasses(justifier, unsatisfiable, Integer.MAX_VALUE);
        Set<Set<OWLAxiom>> minimalSubsets =
            findMinimalSubsets(unsatisfiableBySubset, classes -> !classes.isEmpty());
        incoherence
            .getRoots()
            .forEach((root, justification) -> {
              assertTrue(minimalSubsets.contains(Set.copyOf(justification)));
              assertTrue(unsatisfiableBySubset.get(Set.copyOf(justification)).contains(root));
              assertFalse(incoherence.getDerivedClasses().containsKey(root));
            });
        assertEquals(
            unsatisfiable.size(),
            incoherence.getRoots().size() + incoherence.getDerivedClasses().size(),
            "seed " + seed);
      }
    }
  }

  @Test
  void aRenderedAxiomParsesToAnEquivalentAxiom() {
    for (long seed = 0; seed < 1000; seed++) {
      List<OWLAxiom> axioms =
          new RandomOntology(seed, Set.of(Feature.RULE, Feature.ANONYMOUS)).generateAxioms();
      Vocabulary vocabulary = new Vocabulary(createOntology(axioms), prefix -> null);
      for (OWLAxiom axiom : axioms) {
        String text = Renderer.render(axiom, vocabulary);
        OWLAxiom reparsed = AxiomParser.parse(text, vocabulary);
        // They may differ in form, as when a union has one operand, or a decimal no point.
        assertTrue(
            reparsed.equals(axiom) || entails(axiom, reparsed) && entails(reparsed, axiom),
            "seed " + seed + ": " + text + " from " + axiom);
      }
    }
  }

  private static boolean entails(OWLAxiom premise, OWLAxiom conclusion) {
    OWLReasoner reasoner =
        new R2O2ReasonerFactory().createReasoner(createOntology(List.of(premise)));
    try {
      return !reasoner.isConsistent() || reasoner.isEntailed(conclusion);
    } finally {
      reasoner.dispose();
    }
  }

  private static Set<Set<OWLAxiom>> findMinimalSubsets(
      Map<Set<OWLAxiom>, Set<OWLClass>> unsatisfiableBySubset, Predicate<Set<OWLClass>> test) {
    Set<Set<OWLAxiom>> matchingSubsets =
        unsatisfiableBySubset.keySet().stream()
            .filter(subset -> test.test(unsatisfiableBySubset.get(subset)))
            .collect(Collectors.toSet());
    return matchingSubsets.stream()
        .filter(subset -> matchingSubsets.stream().filter(subset::containsAll).count() == 1)
        .collect(Collectors.toSet());
  }

  /** In an inconsistent ontology, every class and owl:Thing. */
  private static Set<OWLClass> findUnsatisfiableClasses(Collection<OWLAxiom> axioms) {
    OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(createOntology(axioms));
    try {
      return reasoner.isConsistent()
          ? reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom()
          : Stream.concat(RandomOntology.CLASSES.stream(), Stream.of(Owl.THING))
              .collect(Collectors.toSet());
    } finally {
      reasoner.dispose();
    }
  }

  private static OWLOntology createOntology(Collection<OWLAxiom> axioms) {
    OWLOntology ontology = Owl.createEmptyOntology();
    ontology.getOWLOntologyManager().addAxioms(ontology, new HashSet<>(axioms));
    return ontology;
  }
}
