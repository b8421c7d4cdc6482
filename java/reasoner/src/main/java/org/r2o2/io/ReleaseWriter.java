package org.r2o2.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Messages;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.manchester.ManchesterReader;
import org.r2o2.io.obo.OboWriter;
import org.r2o2.io.output.OntologySerializer;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLRuntimeException;

/**
 * Writes a whole ontology, also as OBO. That and Manchester syntax cannot represent every ontology,
 * so their text is parsed again and compared with the original.
 */
public final class ReleaseWriter {
  private static final List<String> EXTENSIONS =
      List.of(".owl", ".rdf", ".ttl", ".owx", ".ofn", ".omn", ".obo");

  private ReleaseWriter() {}

  /** As {@link OntologyWriter#check}. */
  public static void check(Path outputFile) {
    OutputFiles.requireWritable(outputFile);
    getExtension(outputFile);
  }

  /**
   * Replaces the file, or leaves it as it was.
   *
   * @return what the syntax cannot represent, which is empty unless {@code isLenient}
   * @throws BadInputException if the file cannot be written, or something would be lost
   */
  public static List<String> write(
      OWLOntology ontology, Map<String, String> prefixes, Path outputFile, boolean isLenient) {
    String extension = getExtension(outputFile);
    if (!extension.equals(".obo") && !extension.equals(".omn")) {
      OntologyWriter.write(ontology, prefixes, outputFile);
      return List.of();
    }
    List<String> losses = new ArrayList<>();
    byte[] text;
    try {
      text = LargeStack.call(() -> serializeAndCompare(ontology, prefixes, extension, losses));
    } catch (UncheckedIOException | OWLRuntimeException e) {
      throw OutputFiles.createWriteError(outputFile, e);
    }
    if (!losses.isEmpty() && !isLenient) {
      throw new BadInputException(
          Messages.formatPath(outputFile)
              + ": this syntax cannot represent "
              + Messages.abbreviate(losses.get(0))
              + (losses.size() > 1 ? " and " + (losses.size() - 1) + " more" : "")
              + "\nUse .ofn or .owl, or --lenient to write it without them");
    }
    OutputFiles.writeBytes(outputFile, text);
    return losses;
  }

  private static byte[] serializeAndCompare(
      OWLOntology ontology, Map<String, String> prefixes, String extension, List<String> losses) {
    try {
      byte[] text;
      OWLOntology parsed;
      if (extension.equals(".obo")) {
        text =
            OboWriter.serialize(
                ontology,
                prefixes,
                new Labels(ontology)::of,
                axioms -> OntologySerializer.serialize(axioms, ".ofn"));
        parsed = OboWriter.parse(text);
      } else {
        text = OntologySerializer.serialize(ontology, extension, prefixes);
        parsed = new LoaderManager().createAnonymousOntology();
        ManchesterReader.read(
            Document.open(URI.create("urn:r2o2:output"), text), parsed, new Diagnostics(false));
      }
      requireNoNewAxioms(ontology, parsed);
      losses.addAll(findLosses(ontology, parsed));
      return text;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (DocumentException e) {
      throw new UncheckedIOException(
          new IOException(
              "use .ofn, as this syntax cannot represent the ontology: " + e.getMessage()));
    }
  }

  private static void requireNoNewAxioms(OWLOntology original, OWLOntology parsed)
      throws IOException {
    List<OWLAxiom> added =
        AxiomSets.findMissing(
            AxiomSets.stripAnnotations(parsed.getLogicalAxioms()),
            AxiomSets.stripAnnotations(original.getLogicalAxioms()));
    if (!added.isEmpty()) {
      throw new IOException("use .ofn, as this syntax would add axioms:" + Owl.formatAxioms(added));
    }
  }

  private static List<String> findLosses(OWLOntology original, OWLOntology parsed) {
    List<String> losses = new ArrayList<>();
    IRI iri = getIri(original);
    if (!original.isAnonymous() && !iri.equals(getIri(parsed))) {
      losses.add("the ontology IRI " + iri);
    }
    original.getImportsDeclarations().stream()
        .filter(declaration -> !parsed.getImportsDeclarations().contains(declaration))
        .forEach(declaration -> losses.add("the import " + declaration.getIRI()));
    Set<OWLAxiom> expected = new HashSet<>(original.getAxioms());
    expected.addAll(AxiomSets.convertHeader(original, iri));
    Set<OWLAxiom> actual = new HashSet<>(parsed.getAxioms());
    actual.addAll(AxiomSets.convertHeader(parsed, iri));
    AxiomSets.findMissing(expected, actual).forEach(axiom -> losses.add(axiom.toString()));
    losses.sort(null);
    return losses;
  }

  private static IRI getIri(OWLOntology ontology) {
    return ontology.isAnonymous()
        ? IRI.create("urn:r2o2:ontology")
        : ontology.getOntologyID().getOntologyIRI().get();
  }

  private static String getExtension(Path outputFile) {
    return OutputFiles.getExtension(outputFile, EXTENSIONS, ".ofn");
  }
}
