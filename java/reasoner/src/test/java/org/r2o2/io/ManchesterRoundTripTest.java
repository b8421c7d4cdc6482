package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.r2o2.Fixtures;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.formats.ManchesterSyntaxDocumentFormat;
import org.semanticweb.owlapi.io.StringDocumentTarget;
import org.semanticweb.owlapi.manchestersyntax.renderer.ManchesterSyntaxStorer;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLHasKeyAxiom;
import org.semanticweb.owlapi.model.OWLInverseObjectPropertiesAxiom;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLNaryIndividualAxiom;
import org.semanticweb.owlapi.model.OWLNaryPropertyAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyStorageException;
import org.semanticweb.owlapi.model.SWRLRule;

/** Documents from the OWL API's Manchester writer and from ours load with their original axioms. */
class ManchesterRoundTripTest {
  private static final long SEED = 1;

  // The system properties allow longer runs.
  private static final int ROUND_COUNT = Integer.getInteger("manchester.rounds", 50);
  private static final int CORPUS_SAMPLE_SIZE = Integer.getInteger("manchester.corpus", 8);
  private static final int MAX_CORPUS_FILE_BYTES = Integer.getInteger("manchester.bytes", 15_000);

  @TempDir Path directory;

  @Test
  void randomOntologiesRoundTrip() throws Exception {
    RandomFunctionalSyntax generator = new RandomFunctionalSyntax(SEED);
    for (int round = 0; round < ROUND_COUNT; round++) {
      String text = Samples.wrapFunctional(generator.generateAxioms(10));
      Set<OWLAxiom> axioms =
          Samples.load(Samples.writeFile(directory.resolve("a.ofn"), text)).getAxioms();
      assertSameAxioms(
          removeDeclarations(axioms),
          removeDeclarations(roundTripWithOwlApi(axioms, "http://e/").getAxioms()),
          text);
      assertSameAxioms(
          removeDeclarations(axioms), removeDeclarations(roundTrip(axioms).getAxioms()), text);
    }
  }

  @Test
  @EnabledIfEnvironmentVariable(
      named = "R2O2_SHARED",
      matches = ".+",
      disabledReason = "R2O2_SHARED does not name the directory of third-party test data")
  void corpusOntologiesRoundTrip() throws Exception {
    List<Path> files = Fixtures.listCorpusFiles(MAX_CORPUS_FILE_BYTES, new Random(SEED));
    for (Path file : files.subList(0, Math.min(CORPUS_SAMPLE_SIZE, files.size()))) {
      Set<OWLAxiom> axioms = new HashSet<>(Samples.getLogicalAxioms(Samples.load(file)));
      axioms.removeIf(ManchesterRoundTripTest::isOmittedOrRenamed);
      assertSameAxioms(axioms, Samples.getLogicalAxioms(roundTrip(axioms)), file.toString());
      // The OWL API reorders the arguments of built-ins, and drops the datatype of some numbers.
      axioms.removeIf(axiom ->
          axiom instanceof SWRLRule
              || !axiom.getDatatypesInSignature().stream()
                  .allMatch(ManchesterRoundTripTest::isAlwaysQuoted));
      String namespace =
          axioms.stream()
              .flatMap(axiom -> axiom.getSignature().stream())
              .filter(entity -> !entity.isBuiltIn())
              .sorted()
              .findFirst()
              .map(entity -> entity.getIRI().getNamespace())
              .orElse("http://e/");
      assertSameAxioms(
          axioms,
          Samples.getLogicalAxioms(roundTripWithOwlApi(axioms, namespace)),
          file.toString());
    }
  }

  @Test
  void ourWriterPreservesArgumentOrderAndLexicalForms() {
    Set<OWLAxiom> axioms =
        Samples.parseAxioms(
            directory,
            """
            DLSafeRule(Body(DataPropertyAtom(:d :a Variable(<urn:swrl#z>))
              BuiltInAtom(<http://www.w3.org/2003/11/swrlb#subtract> Variable(<urn:swrl#z>) "2"^^xsd:integer "1"^^xsd:integer))
              Head(ClassAtom(:A :a)))
            DataPropertyAssertion(:d :a "1"^^xsd:decimal) DataPropertyAssertion(:d :a "0"^^xsd:boolean)
            DataPropertyAssertion(:d :a "a b"^^xsd:integer) DataPropertyAssertion(:d :a "a\r\nb")
            """);
    assertEquals(axioms, Samples.getLogicalAxioms(roundTrip(axioms)));
  }

  private OWLOntology roundTrip(Set<OWLAxiom> axioms) {
    Path file = directory.resolve("ours.omn");
    OntologyWriter.write(axioms, file);
    return Samples.load(file);
  }

  private OWLOntology roundTripWithOwlApi(Set<OWLAxiom> axioms, String defaultNamespace)
      throws OWLOntologyStorageException {
    OWLOntology ontology = Owl.createEmptyOntology();
    ontology.getOWLOntologyManager().addAxioms(ontology, axioms);
    ManchesterSyntaxDocumentFormat format = new ManchesterSyntaxDocumentFormat();
    // The OWL API writes unreadable text for a local name that is empty or has punctuation.
    if (ontology.getSignature().stream()
        .map(entity -> entity.getIRI().toString())
        .filter(iri -> iri.startsWith(defaultNamespace))
        .allMatch(iri -> iri.substring(defaultNamespace.length()).matches("[\\w-]+"))) {
      format.setDefaultPrefix(defaultNamespace);
    }
    StringDocumentTarget text = new StringDocumentTarget();
    new ManchesterSyntaxStorer().storeOntology(ontology, text, format);
    return Samples.load(Samples.writeFile(directory.resolve("owlapi.omn"), text.toString()));
  }

  private static boolean isAlwaysQuoted(OWLDatatype datatype) {
    return !Set.of("decimal", "float", "double", "boolean")
        .contains(datatype.getIRI().getShortForm());
  }

  /** Whether the writers omit {@code axiom}, or the reader renames an individual in it. */
  private static boolean isOmittedOrRenamed(OWLAxiom axiom) {
    return !axiom.getAnonymousIndividuals().isEmpty()
        || switch (axiom) {
          case OWLNaryClassAxiom nary ->
              nary.getClassExpressions().size() == 1
                  || nary.getClassExpressions().size() == 2
                      && nary.getClassExpressions().stream()
                          .allMatch(OWLClassExpression::isAnonymous);
          case OWLNaryIndividualAxiom nary -> nary.getIndividuals().size() == 1;
          case OWLNaryPropertyAxiom<?> nary ->
              nary.getProperties().size() == 1
                  && !(nary instanceof OWLInverseObjectPropertiesAxiom);
          case OWLHasKeyAxiom key -> key.getClassExpression().isAnonymous();
          default -> false;
        };
  }

  private static Set<OWLAxiom> removeDeclarations(Set<OWLAxiom> axioms) {
    return axioms.stream()
        .filter(axiom -> !axiom.isOfType(AxiomType.DECLARATION))
        .collect(Collectors.toSet());
  }

  /** Reports only the difference, since the sets may be large. */
  private static void assertSameAxioms(
      Set<OWLAxiom> expected, Set<OWLAxiom> actual, String source) {
    assertEquals(
        expected.stream().filter(axiom -> !actual.contains(axiom)).limit(3).toList(),
        actual.stream().filter(axiom -> !expected.contains(axiom)).limit(3).toList(),
        source);
  }
}
