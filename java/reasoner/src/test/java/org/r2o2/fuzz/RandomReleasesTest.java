package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.io.OntologyLoader;
import org.r2o2.io.ReleaseWriter;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.Owl;
import org.r2o2.release.ChangeAttribution;
import org.r2o2.release.HierarchyDifference;
import org.r2o2.release.ReleaseBuilder;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;

/** Checks the difference of two versions, and the released ontology, on random inputs. */
class RandomReleasesTest {
  private static final int TRIAL_COUNT = Integer.getInteger("trials", 20);
  private static final long FIRST_SEED = Long.getLong("seed", 0);
  private static final int CLASS_COUNT = 9;

  @Test
  void theDifferenceIsThatOfTwoClassificationsByHermit() {
    int differenceCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      Random random = new Random(seed);
      List<OWLAxiom> first = generateAxioms(random, 14);
      List<OWLAxiom> second = new ArrayList<>(first.subList(random.nextInt(4), first.size()));
      second.addAll(generateAxioms(random, random.nextInt(4)));
      differenceCount += checkDifference(first, second, "seed " + seed);
      differenceCount += checkDifference(second, first, "seed " + seed);
    }
    assertTrue(differenceCount > TRIAL_COUNT, "only " + differenceCount + " differences");
  }

  private static int checkDifference(List<OWLAxiom> source, List<OWLAxiom> other, String message) {
    OWLOntology ontology = ReferenceReasoner.createOntology(source);
    OWLOntology otherOntology = ReferenceReasoner.createOntology(other);
    Taxonomy<OWLClass> reference = classifyByHermit(source, other);
    Taxonomy<OWLClass> otherReference = classifyByHermit(other, source);
    if (!reference.isConsistent() || !otherReference.isConsistent()) {
      return 0;
    }
    Set<OWLClass> unsatisfiable = new HashSet<>(reference.unsatisfiable());
    unsatisfiable.removeAll(otherReference.unsatisfiable());
    Set<OWLAxiom> expected = new HashSet<>();
    Set<OWLAxiom> expectedDirect = new HashSet<>();
    for (OWLClass sub : reference.groups().stream().flatMap(List::stream).toList()) {
      for (OWLClass sup : reference.subsumers(sub)) {
        if (!reference.isSubsumed(sub, Owl.NOTHING) && !otherReference.isSubsumed(sub, sup)) {
          expected.add(Owl.subClassOf(sub, sup));
          if (reference.isSubsumed(sup, sub)
              || reference.above(sub, true).contains(reference.equivalents(sup))) {
            expectedDirect.add(Owl.subClassOf(sub, sup));
          }
        }
      }
    }
    HierarchyDifference difference =
        new HierarchyDifference(classifyOntology(ontology), classifyOntology(otherOntology));
    assertEquals(unsatisfiable, difference.findUnsatisfiableClasses(), message);
    assertEquals(expected, Set.copyOf(difference.findSubsumptions(false)), message);
    assertEquals(expectedDirect, Set.copyOf(difference.findSubsumptions(true)), message);

    ChangeAttribution attribution =
        new ChangeAttribution(ontology, otherOntology, RandomReleasesTest::createReasoner);
    unsatisfiable.forEach(each -> expectedDirect.add(Owl.subClassOf(each, Owl.NOTHING)));
    for (OWLAxiom entailment : expectedDirect) {
      List<OWLAxiom> causes = attribution.selectCauses(attribution.findJustification(entailment));
      assertFalse(causes.isEmpty(), message);
      assertTrue(source.containsAll(causes) && causes.stream().noneMatch(other::contains), message);
    }
    return expected.size() + unsatisfiable.size();
  }

  @Test
  void aReducedReleaseIsEquivalentToItsSource() {
    int removedCount = 0;
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      List<OWLAxiom> axioms = generateAxioms(new Random(seed), 16);
      OWLOntology ontology = ReferenceReasoner.createOntology(axioms);
      R2O2Reasoner reasoner = createReasoner(ontology);
      if (reasoner.isConsistent()) {
        ReleaseBuilder builder = new ReleaseBuilder(ontology, false);
        builder.addInferences(reasoner, false);
        removedCount +=
            builder.removeRedundantAxioms(
                reasoner.classify().taxonomy(), RandomReleasesTest::createReasoner);
        List<OWLAxiom> released = new ArrayList<>(builder.build(false).getLogicalAxioms());
        assertEquals(List.of(), findNotEntailed(axioms, released), "seed " + seed);
        assertEquals(List.of(), findNotEntailed(released, axioms), "seed " + seed);
      }
    }
    assertTrue(removedCount > TRIAL_COUNT / 4, "only " + removedCount + " axioms were removed");
  }

  @Test
  void oboKeepsEveryAxiom(@TempDir Path directory) {
    Path file = directory.resolve("release.obo");
    for (long seed = FIRST_SEED; seed < FIRST_SEED + TRIAL_COUNT; seed++) {
      // The parser of the owl-axioms tag respells some literals, for which the writer refuses OBO.
      RandomOntology generator = new RandomOntology(seed, Set.of(RandomOntology.Feature.DATA));
      OWLOntology ontology = ReferenceReasoner.createOntology(generator.generateAxioms());
      assertEquals(List.of(), ReleaseWriter.write(ontology, Map.of(), file, false));
      Set<OWLAxiom> expected = new HashSet<>(ontology.getLogicalAxioms());
      Set<OWLAxiom> actual = new HashSet<>(new OntologyLoader().load(file).getLogicalAxioms());
      assertEquals(List.of(), AxiomSets.findMissing(expected, actual), "seed " + seed);
      assertEquals(List.of(), AxiomSets.findMissing(actual, expected), "seed " + seed);
    }
  }

  private static List<OWLAxiom> findNotEntailed(List<OWLAxiom> goals, List<OWLAxiom> premises) {
    return ReferenceReasoner.query(
        declareEntities(premises, goals),
        hermit ->
            goals.stream()
                .filter(goal -> !premises.contains(goal) && !hermit.isEntailed(goal))
                .toList());
  }

  /** Includes the classes that only {@code other} has. */
  private static Taxonomy<OWLClass> classifyByHermit(List<OWLAxiom> axioms, List<OWLAxiom> other) {
    return ReferenceReasoner.query(
        declareEntities(axioms, other),
        hermit -> ClassTaxonomies.read(hermit, hermit.getRootOntology()));
  }

  private static List<OWLAxiom> declareEntities(List<OWLAxiom> axioms, List<OWLAxiom> other) {
    List<OWLAxiom> declared = new ArrayList<>(axioms);
    other.forEach(axiom -> declared.addAll(ReferenceReasoner.declareEntities(axiom)));
    return declared;
  }

  private static Taxonomy<OWLClass> classifyOntology(OWLOntology ontology) {
    return createReasoner(ontology).classify().taxonomy();
  }

  private static R2O2Reasoner createReasoner(OWLOntology ontology) {
    return Fixtures.createReasoner(ontology, R2O2Configuration.builder());
  }

  private static List<OWLAxiom> generateAxioms(Random random, int count) {
    List<String> templates =
        List.of(
            "SubClassOf(%s %s)",
            "SubClassOf(%s %s)",
            "SubClassOf(%s %s)",
            "SubClassOf(%s %s)",
            "SubClassOf(%s ObjectSomeValuesFrom(:r %s))",
            "SubClassOf(%s ObjectSomeValuesFrom(:r %s))",
            "SubClassOf(ObjectSomeValuesFrom(:r %s) %s)",
            "EquivalentClasses(%s ObjectIntersectionOf(%s ObjectSomeValuesFrom(:r %s)))",
            "SubClassOf(%s ObjectUnionOf(%s ObjectComplementOf(%s)))",
            "SubClassOf(%s ObjectAllValuesFrom(:r ObjectComplementOf(%s)))",
            "SubClassOf(ObjectComplementOf(%s) %s)",
            "TransitiveObjectProperty(:r)");
    String[] texts = new String[count];
    for (int i = 0; i < count; i++) {
      Object[] classes =
          random.ints(0, CLASS_COUNT).distinct().limit(3).mapToObj(n -> ":C" + n).toArray();
      String template = templates.get(random.nextInt(templates.size()));
      texts[i] = template.formatted(classes);
    }
    List<OWLAxiom> axioms = new ArrayList<>(Fixtures.parseOntology(texts).getLogicalAxioms());
    Collections.sort(axioms);
    Collections.shuffle(axioms, random);
    return axioms;
  }
}
