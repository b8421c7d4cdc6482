package org.r2o2.io.output;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.manchester.ManchesterWriter;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.formats.OWLXMLDocumentFormat;
import org.semanticweb.owlapi.formats.PrefixDocumentFormat;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.formats.TurtleDocumentFormat;
import org.semanticweb.owlapi.functional.renderer.FunctionalSyntaxStorer;
import org.semanticweb.owlapi.io.OWLOntologyDocumentTarget;
import org.semanticweb.owlapi.io.StreamDocumentTarget;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.OWLOntologyStorageException;
import org.semanticweb.owlapi.owlxml.renderer.OWLXMLStorer;
import org.semanticweb.owlapi.rdf.rdfxml.renderer.RDFXMLStorer;
import org.semanticweb.owlapi.rdf.turtle.renderer.TurtleStorer;

/** Serializes axioms in memory, in the syntax that a file extension denotes. */
public final class OntologySerializer {
  private OntologySerializer() {}

  /**
   * Returns the UTF-8 text of an anonymous ontology with {@code axioms}.
   *
   * @throws UncheckedIOException if the syntax cannot represent {@code axioms}
   */
  public static byte[] serialize(Collection<? extends OWLAxiom> axioms, String extension) {
    LoaderManager manager = new LoaderManager();
    OWLOntology ontology = manager.createAnonymousOntology();
    manager.addAxioms(ontology, new HashSet<>(axioms));
    return serialize(ontology, extension, Map.of());
  }

  /**
   * Returns the UTF-8 text of {@code ontology}, to which it may add missing declarations.
   *
   * @param prefixes each prefix, without its colon, and its namespace
   * @throws UncheckedIOException if the syntax cannot represent {@code ontology}
   */
  public static byte[] serialize(
      OWLOntology ontology, String extension, Map<String, String> prefixes) {
    try {
      if (!extension.equals(".ofn")) {
        checkNames(ontology, !extension.equals(".ttl") && !extension.equals(".omn"));
      }
      if (extension.equals(".omn")) {
        return ManchesterWriter.serialize(ontology);
      }
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      store(ontology, extension, prefixes, new StreamDocumentTarget(text));
      return text.toByteArray();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Only functional syntax keeps every malformed IRI; the XML parsers are the strictest. */
  private static void checkNames(OWLOntology ontology, boolean xml) throws IOException {
    Matcher forbidden =
        Pattern.compile(xml ? "[\\s<>\"{}|^`\\\\]|#.*#|%(?!\\p{XDigit}{2})" : "[\\s<>\"]")
            .matcher("");
    for (OWLEntity entity : ontology.getSignature()) {
      if (forbidden.reset(entity.getIRI().toString()).find()) {
        throw new IOException(
            "use .ofn, as this syntax cannot represent the malformed IRI " + entity.getIRI());
      }
    }
  }

  private static void store(
      OWLOntology ontology,
      String extension,
      Map<String, String> prefixes,
      OWLOntologyDocumentTarget target)
      throws IOException {
    try {
      switch (extension) {
        case ".ofn":
          new FunctionalSyntaxStorer()
              .storeOntology(
                  ontology, target, addPrefixes(new FunctionalSyntaxDocumentFormat(), prefixes));
          break;
        case ".owx":
          declareAll(ontology);
          new OWLXMLStorer()
              .storeOntology(ontology, target, addPrefixes(new OWLXMLDocumentFormat(), prefixes));
          break;

        case ".ttl":
          new TurtleStorer()
              .storeOntology(ontology, target, addPrefixes(new TurtleDocumentFormat(), prefixes));
          break;
        default:
          new RDFXMLStorer()
              .storeOntology(ontology, target, addPrefixes(new RDFXMLDocumentFormat(), prefixes));
      }
    } catch (OWLOntologyStorageException e) {
      throw new IOException(e);
    }
  }

  private static <F extends PrefixDocumentFormat> F addPrefixes(
      F format, Map<String, String> prefixes) {
    prefixes.forEach((prefix, namespace) -> format.setPrefix(prefix + ":", namespace));
    return format;
  }

  /** OWL API 5 would add the missing declarations in no fixed order. */
  private static void declareAll(OWLOntology ontology) {
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    Set<OWLAxiom> declarations = new HashSet<>();
    for (OWLEntity entity : ontology.getSignature()) {
      if (!entity.isBuiltIn() && !ontology.isDeclared(entity)) {
        declarations.add(manager.getOWLDataFactory().getOWLDeclarationAxiom(entity));
      }
    }
    manager.addAxioms(ontology, declarations);
  }
}
