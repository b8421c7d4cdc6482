package org.r2o2.owlapi.store;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.io.Labels;
import org.r2o2.io.OntologyLoader;
import org.r2o2.io.RandomFunctionalSyntax;
import org.r2o2.io.TripleEditor;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.queries.Snapshot;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.RemoveAxiom;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** A lazy ontology answers as an ordinary one does, and builds its indexes only if it must. */
@Tag("owlapi4")
class LazyOntologyTest {
  private static final int TRIALS = Integer.getInteger("trials", 15);

  /** Rules are compared as terms, because the OWL API distinguishes the orders of their atoms. */
  private static final OwlToTerms CONVERTER = new OwlToTerms(new TermTable());

  @TempDir Path directory;

  private Path writeOntology(String name, String axioms) throws IOException {
    return Files.writeString(
        directory.resolve(name + ".ofn"),
        "Prefix(:=<urn:x:>) Ontology(<urn:" + name + ">\n" + axioms + ")");
  }

  private static Set<Integer> convertProblem(ClosureAxioms axioms, Set<OWLAxiom> removed) {
    Problem problem =
        axioms.createProblem(Task.CONSISTENCY, removed, List.of(), List.of(), List.of());
    return new OwlProblem(problem)
        .convertAxioms().stream().map(CONVERTER::convert).collect(Collectors.toSet());
  }

  /** The answers of the methods that do not materialize. */
  private static List<Object> describe(OWLOntology root, List<OWLAxiom> probes) {
    List<Object> answers = new ArrayList<>();
    for (OWLOntology member : new TreeSet<>(root.getImportsClosure())) {
      answers.add(new HashSet<>(member.getSignature()));
      AxiomType.AXIOM_TYPES.forEach(type -> answers.add(new HashSet<>(member.getAxioms(type))));
      for (OWLAxiom probe : probes) {
        answers.add(member.containsAxiom(probe));
        answers.add(new HashSet<>(member.getAxiomsIgnoreAnnotations(probe)));
        for (OWLEntity entity : new TreeSet<>(probe.getSignature())) {
          answers.add(
              List.of(entity, member.containsEntityInSignature(entity), member.isDeclared(entity)));
          answers.add(new HashSet<>(member.getAnnotationAssertionAxioms(entity.getIRI())));
          if (entity.isOWLClass() || entity.isOWLNamedIndividual()) {
            answers.add(new HashSet<>(member.getReferencingAxioms(entity)));
          }
        }
      }
    }
    answers.add(new HashSet<>(root.getClassesInSignature(Imports.INCLUDED)));
    ClosureAxioms logical = ClosureAxioms.getLogicalAxioms(root.getImportsClosure());
    answers.add(convertProblem(logical, Set.of()));
    answers.add(convertProblem(logical, new HashSet<>(probes)));
    return answers;
  }

  private static void assertSameAnswers(
      OWLOntology expected, OWLOntology actual, List<OWLAxiom> probes) {
    Iterator<Object> actualAnswers = describe(actual, probes).iterator();
    describe(expected, probes)
        .forEach(answer -> assertEquals(answer, actualAnswers.next(), probes::toString));
  }

  private static void assertSnapshotMatches(
      OWLOntology expected, Snapshot snapshot, List<OWLAxiom> pool) {
    Set<OWLAxiom> logical = new HashSet<>(expected.getLogicalAxioms(Imports.INCLUDED));
    assertEquals(logical, new HashSet<>(snapshot.getAxioms()));
    assertEquals(logical.size(), snapshot.getAxioms().size());
    for (OWLAxiom axiom : pool) {
      assertEquals(logical.contains(axiom), snapshot.getAxioms().contains(axiom));
      assertEquals(
          logical.stream().anyMatch(axiom::equalsIgnoreAnnotations),
          snapshot.containsAxiom(axiom.getAxiomWithoutAnnotations()));
    }
    assertEquals(
        new HashSet<>(expected.getAxioms(AxiomType.CLASS_ASSERTION, Imports.INCLUDED)),
        new HashSet<>(snapshot.getAxioms(AxiomType.CLASS_ASSERTION)));
    logical.addAll(expected.getAxioms(AxiomType.DECLARATION, Imports.INCLUDED));
    assertEquals(logical, snapshot.getAllAxioms());
  }

  private static List<OWLOntologyChange> applyEdit(OWLOntology root, OWLAxiom axiom, boolean add) {
    List<OWLOntologyChange> changes = new ArrayList<>();
    if (add) {
      changes.add(new AddAxiom(root, axiom));
    } else {
      root.getImportsClosure().forEach(member -> changes.add(new RemoveAxiom(member, axiom)));
    }
    root.getOWLOntologyManager().applyChanges(changes);
    return changes;
  }

  @Test
  void followsRandomEditsAsAnOrdinaryOntologyDoes() throws IOException {
    for (int seed = 0; seed < TRIALS; seed++) {
      RandomFunctionalSyntax generator = new RandomFunctionalSyntax(seed);
      String shared = generator.generateAxioms(4);
      Path schema = writeOntology("schema", shared + generator.generateAxioms(10));
      List<Path> data = List.of(writeOntology("data", generator.generateAxioms(10) + shared));
      OWLOntology expected = new OntologyLoader().load(schema, data);
      OntologyLoader loader = new OntologyLoader().lazy(true);
      OWLOntology lazy =
          seed % 2 == 0 ? loader.load(schema, data) : loader.parseSchema(schema).apply(data);
      List<OWLAxiom> pool = new ArrayList<>(new TreeSet<>(expected.getAxioms(Imports.INCLUDED)));
      pool.addAll(
          new TreeSet<>(
              new OntologyLoader()
                  .load(writeOntology("new", generator.generateAxioms(5)))
                  .getAxioms()));
      List.copyOf(pool).forEach(axiom -> pool.add(axiom.getAxiomWithoutAnnotations()));
      Random random = new Random(seed);
      Snapshot snapshot = new Snapshot(lazy);
      for (int step = 0; step < 12; step++) {
        Collections.shuffle(pool, random);
        boolean add = random.nextInt(3) == 0;
        applyEdit(expected, pool.getFirst(), add);
        List<OWLOntologyChange> changes = applyEdit(lazy, pool.getFirst(), add);
        changes.removeIf(change -> change.getAxiom().isAnnotationAxiom());
        snapshot = snapshot.applyChanges(changes, lazy);
        assertSameAnswers(expected, lazy, pool.subList(0, 3));
        assertSnapshotMatches(expected, snapshot, pool);
      }
      assertNotMaterialized(lazy);
      assertEquals(expected.getAxioms(Imports.INCLUDED), lazy.getAxioms(Imports.INCLUDED));
      assertSameAnswers(expected, lazy, pool.subList(0, 3));
      assertSnapshotMatches(expected, snapshot, pool);
    }
  }

  @Test
  void reasoningNamesLabelsAndEditsBuildNoIndex() throws IOException {
    Path schema =
        writeOntology(
            "schema", "ObjectPropertyRange(:r :A) AnnotationAssertion(rdfs:label :A \"alpha\")");
    Path data = Files.writeString(directory.resolve("data.nt"), "<urn:x:a> <urn:x:r> <urn:x:b> .");
    OWLOntology ontology = new OntologyLoader().lazy(true).load(schema, List.of(data));
    OWLReasoner reasoner = new R2O2ReasonerFactory().createNonBufferingReasoner(ontology);
    Vocabulary vocabulary = new Vocabulary(ontology, _ -> "urn:x:");
    OWLClass alpha = vocabulary.getEntity("alpha", EntityType.CLASS);
    assertEquals("alpha", new Labels(ontology).of(alpha));
    TripleEditor editor = new TripleEditor(ontology);
    editor.addTriples("<urn:x:a> <urn:x:r> <http://x/c> .");
    editor.removeTriples("<urn:x:a> <urn:x:r> <urn:x:b> .");
    assertEquals(
        Set.of(vocabulary.getEntity("c", EntityType.NAMED_INDIVIDUAL)),
        reasoner.getInstances(alpha, false).getFlattened());
    assertNull(vocabulary.findEntity(":b", EntityType.NAMED_INDIVIDUAL));
    assertNotMaterialized(ontology);
    reasoner.dispose();
  }

  private static void assertNotMaterialized(OWLOntology root) {
    root.getImportsClosure()
        .forEach(member -> assertFalse(((LazyOntology) member).isMaterialized()));
  }
}
