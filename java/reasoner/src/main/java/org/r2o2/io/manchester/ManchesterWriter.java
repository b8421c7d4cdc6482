package org.r2o2.io.manchester;

import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.manager.LoaderManager;
import org.semanticweb.owlapi.formats.ManchesterSyntaxDocumentFormat;
import org.semanticweb.owlapi.io.OWLRendererException;
import org.semanticweb.owlapi.manchestersyntax.renderer.ManchesterOWLSyntaxFrameRenderer;
import org.semanticweb.owlapi.manchestersyntax.renderer.ManchesterOWLSyntaxPrefixNameShortFormProvider;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.SWRLBuiltInAtom;
import org.semanticweb.owlapi.model.SWRLVariable;

/** Serializes an ontology with the OWL API's renderer, and verifies that no axiom is lost. */
public final class ManchesterWriter extends ManchesterOWLSyntaxFrameRenderer {
  private ManchesterWriter(OWLOntology ontology, Writer writer) {
    super(
        ontology,
        writer,
        new ManchesterOWLSyntaxPrefixNameShortFormProvider(new ManchesterSyntaxDocumentFormat()));
  }

  /** Returns UTF-8 text, or throws if Manchester syntax cannot represent a logical axiom. */
  public static byte[] serialize(OWLOntology ontology) throws IOException {
    StringWriter text = new StringWriter();
    try {
      new ManchesterWriter(ontology, text).writeOntology();
    } catch (OWLRendererException e) {
      throw new IOException(e);
    }
    byte[] content = text.toString().getBytes(StandardCharsets.UTF_8);
    if (!ontology.getLogicalAxioms().stream().allMatch(ManchesterWriter::isAtomicSubsumption)) {
      checkRoundTrip(ontology, content);
    }
    return content;
  }

  @Override
  public void visit(OWLLiteral literal) {
    if (RendererCorrections.requiresQuotes(literal)) {
      RendererCorrections.writeTypedLiteral(literal, this, this::write);
    } else {
      super.visit(literal);
    }
  }

  @Override
  public void visit(SWRLBuiltInAtom atom) {
    RendererCorrections.writeBuiltInAtom(atom, this, this::write);
  }

  /** The superclass abbreviates two namespaces alike, which would rename variables. */
  @Override
  public void visit(SWRLVariable variable) {
    if (variable.getIRI().getNamespace().equals(RuleParser.VARIABLE_NAMESPACE)) {
      super.visit(variable);
    } else {
      write("?" + variable.getIRI().toQuotedString());
    }
  }

  /** The superclass silently omits some axioms. */
  private static void checkRoundTrip(OWLOntology ontology, byte[] content) throws IOException {
    OWLOntology parsed = new LoaderManager().createAnonymousOntology();
    try {
      ManchesterReader.read(
          Document.open(URI.create("urn:r2o2:output"), content), parsed, new Diagnostics(false));
    } catch (DocumentException e) {
      throw new IOException("use .ofn, as Manchester syntax cannot represent these axioms");
    }
    for (OWLAxiom axiom : ontology.getLogicalAxioms()) {
      // The reader renames anonymous individuals.
      if (axiom.getAnonymousIndividuals().isEmpty()
          && !parsed.containsAxiom(axiom)
          && !parsed.containsAxiom(axiom.getAxiomWithoutAnnotations())) {
        throw new IOException("use .ofn, as Manchester syntax cannot represent " + axiom);
      }
    }
  }

  private static boolean isAtomicSubsumption(OWLAxiom axiom) {
    return axiom instanceof OWLSubClassOfAxiom
        && !((OWLSubClassOfAxiom) axiom).getSubClass().isAnonymous()
        && !((OWLSubClassOfAxiom) axiom).getSuperClass().isAnonymous();
  }
}
