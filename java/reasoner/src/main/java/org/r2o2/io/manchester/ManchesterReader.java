package org.r2o2.io.manchester;

import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.Messages;
import org.r2o2.io.manchester.FrameParser.ParseError;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.formats.ManchesterSyntaxDocumentFormat;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/** Reads a document in Manchester syntax into an ontology. */
public final class ManchesterReader {
  private static final String TRUNCATION_MESSAGE =
      "the text ends inside a frame, so the file is probably truncated";

  /** A document with a frame for every name takes one pass; most others take two. */
  private static final int MAX_PASS_COUNT = 20;

  /** How many names without a frame a generated file may have gained through editing. */
  private static final int MAX_MISSING_FRAME_COUNT = 5;

  private ManchesterReader() {}

  public static void read(Document document, OWLOntology ontology, Diagnostics diagnostics)
      throws IOException {
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    TokenStream tokens = TokenStream.ofDocument(readText(document));
    if (tokens.hasUnterminatedQuote()) {
      throw document.createError(
          tokens.getLineNumber(Integer.MAX_VALUE),
          "a quotation is not closed, so the file is probably truncated");
    }
    SymbolTable symbols = new SymbolTable(manager.getOWLDataFactory());
    HeaderParser header = new HeaderParser(tokens, symbols);
    DeclarationScanner scanner = new DeclarationScanner(tokens, symbols, header);
    scanner.scan();
    if (!scanner.hasContent()) {
      throw document.createError("it has only prefixes, so it is probably truncated");
    }
    // A cyclic import needs the declarations before this document has been parsed.
    manager.addAxioms(ontology, scanner.getDeclarations());
    header.applyTo(ontology);
    for (OWLOntology imported : ontology.getImportsClosure()) {
      if (imported != ontology) {
        symbols.addKnownEntities(imported.getSignature());
      }
    }

    FrameParser frames;
    int passCount = 0;
    do {
      if (++passCount > MAX_PASS_COUNT) {
        throw document.createError(
            "the types of its undeclared names are unresolved after "
                + MAX_PASS_COUNT
                + " passes; declare them in frames");
      }
      frames = new FrameParser(tokens, symbols, header);
      frames.parseDocument();
    } while (symbols.hasInferenceChanged());
    reportErrors(document, frames.getErrors(), diagnostics);
    checkTruncation(document, symbols, diagnostics);

    Set<OWLAxiom> axioms = new LinkedHashSet<>(frames.getAxioms());
    symbols
        .getEntitiesWithoutFrame()
        .forEach(entity -> axioms.add(Owl.FACTORY.getOWLDeclarationAxiom(entity)));
    manager.addAxioms(ontology, axioms);
    frames
        .getOntologyAnnotations()
        .forEach(
            annotation -> manager.applyChange(new AddOntologyAnnotation(ontology, annotation)));
    ManchesterSyntaxDocumentFormat format = new ManchesterSyntaxDocumentFormat();
    symbols.getPrefixes().forEach(format::setPrefix);
    manager.setOntologyFormat(ontology, format);
  }

  /** CRLF inside a literal is data, unless the file's first line also ends with it. */
  private static String readText(Document document) throws IOException {
    StringWriter content = new StringWriter();
    try (Reader reader = document.openReader()) {
      reader.transferTo(content);
    }
    String text = content.toString();
    return text.startsWith("\r\n", text.indexOf('\n') - 1) ? text.replace("\r\n", "\n") : text;
  }

  private static void reportErrors(
      Document document, List<ParseError> errors, Diagnostics diagnostics) {
    for (ParseError error : errors) {
      if (error.atEndOfInput) {
        throw document.createError(
            error.lineNumber,
            TRUNCATION_MESSAGE + "\nThe parser reports: " + Messages.abbreviate(error.message));
      }
      String message =
          error.message.lines().map(Messages::abbreviate).collect(Collectors.joining("\n"));
      diagnostics.omitOrThrow(
          document.createError(
              error.lineNumber,
              "not valid Manchester syntax: "
                  + message
                  + "\nIn: "
                  + Messages.abbreviate(error.skippedText)));
    }
  }

  /** Manchester syntax has no end marker, so missing frames are the only sign of truncation. */
  private static void checkTruncation(
      Document document, SymbolTable symbols, Diagnostics diagnostics) throws IOException {
    Set<OWLEntity> entities = symbols.getEntitiesWithoutFrame();
    boolean generated = symbols.isGeneratedDocument() && entities.size() > MAX_MISSING_FRAME_COUNT;
    if (generated || !entities.isEmpty() && !document.endsWithLineBreak()) {
      diagnostics.omitOrThrow(
          document.createError(
              "it has no frame for <"
                  + Messages.abbreviate(entities.iterator().next().getIRI())
                  + (generated
                      ? "> and lacks "
                          + (entities.size() - 1)
                          + " more, so it is probably truncated"
                      : "> and ends in mid-line, so it is probably truncated\nIf it is complete, end it with a line break")));
    }
  }
}
