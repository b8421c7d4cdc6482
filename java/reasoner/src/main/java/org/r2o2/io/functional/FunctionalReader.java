package org.r2o2.io.functional;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.FunctionalLexer;
import org.r2o2.io.document.Messages;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.manager.ParserCompatibility;
import org.semanticweb.owlapi.functional.parser.OWLFunctionalSyntaxOWLParser;
import org.semanticweb.owlapi.io.OWLOntologyDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;

/**
 * Reads functional syntax: the bulk with {@link AxiomExtractor}, and the remainder with the OWL
 * API's parser, which reports all errors. A lenient load skips the axioms that fail.
 */
public final class FunctionalReader {
  private final Document document;
  private final Diagnostics diagnostics;
  private final StringBuilder text;

  /** The offsets between the members of Ontology(...), from the first's start to the last's end. */
  private final List<Integer> boundaries = new ArrayList<>();

  private int lineNumber = 1;
  private int lineCountOffset;

  private FunctionalReader(Document document, Diagnostics diagnostics) throws IOException {
    this.document = document;
    this.diagnostics = diagnostics;
    StringWriter content = new StringWriter();
    try (Reader reader = document.openFunctionalReader()) {
      reader.transferTo(content);
    }
    text = new StringBuilder(content.getBuffer());
  }

  public static void read(Document document, OWLOntology ontology, Diagnostics diagnostics)
      throws IOException {
    read(document, ontology, diagnostics, AxiomExtractor.WINDOW_BYTES);
  }

  static void read(
      Document document, OWLOntology ontology, Diagnostics diagnostics, int windowBytes)
      throws IOException {
    LoaderManager manager = (LoaderManager) ontology.getOWLOntologyManager();
    AxiomExtractor extractor =
        AxiomExtractor.extract(document, manager.getOWLDataFactory(), windowBytes);
    manager.addStore(ontology, extractor.getStore());
    readWithOwlApi(extractor.getRemainder(), ontology, diagnostics);
  }

  static void readWithOwlApi(Document document, OWLOntology ontology, Diagnostics diagnostics)
      throws IOException {
    try (Reader text =
        diagnostics.isLenient()
            ? new FunctionalReader(document, diagnostics).openValidMembers()
            : document.openFunctionalReader()) {
      parse(document, text, ontology);
    } catch (DocumentException | CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      throw describeError(document, e);
    }
  }

  /** The text stays as it is if the error is not within members. */
  private Reader openValidMembers() throws IOException {
    if (findBoundaries() && findError(0, 0) == null) {
      eraseFailingMembers(0, boundaries.size() - 1);
    }
    return new StringReader(text.toString());
  }

  private static void parse(Document document, Reader text, OWLOntology ontology)
      throws IOException {
    OWLOntologyDocumentSource source =
        ParserCompatibility.createSource(IRI.create(document.getLocation()), text);
    OWLOntologyManager manager = ontology.getOWLOntologyManager();
    manager.setOntologyFormat(
        ontology,
        new OWLFunctionalSyntaxOWLParser()
            .parse(source, ontology, manager.getOntologyLoaderConfiguration()));
  }

  private static RuntimeException describeError(Document document, RuntimeException error) {
    Matcher matcher =
        Pattern.compile("(?s)Encountered (.*?)\\s+at line (\\d+), column")
            .matcher(String.valueOf(error.getMessage()));
    if (!matcher.lookingAt()) {
      return error;
    }
    // OWL API 4 puts the token's kind before its quoted text, and 5 after it.
    String token =
        matcher
            .group(1)
            .replaceFirst("(?s)^\" \\S+ \"(.*) \"\"$", "$1")
            .replaceFirst("(?s)^unexpected token: \"(.*)\" \\S+$", "$1");
    return document.createError(
        Long.parseLong(matcher.group(2)),
        token.contains("<EOF>")
            ? "the text ends inside Ontology(...), so the file is probably truncated"
            : "not valid functional syntax: unexpected " + Messages.abbreviate(token));
  }

  /** Returns false if the parentheses do not balance, or Ontology(...) has no member. */
  private boolean findBoundaries() {
    FunctionalLexer lexer = new FunctionalLexer();
    int depth = 0;
    int wordStart = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      lexer.advance(c);
      if (!lexer.isInCode()) {
        continue;
      }
      if (Character.isLetter(c) && (i == 0 || !Character.isLetter(text.charAt(i - 1)))) {
        wordStart = i;
      } else if (c == '(' && ++depth == 2) {
        boundaries.add(wordStart);
      } else if (c == ')' && --depth == 0 && !boundaries.isEmpty()) {
        boundaries.add(i);
        return text.substring(i + 1).matches("(\\s++|#.*+)*+");
      }
    }
    return false;
  }

  /** Bisects, so that the time grows with the number of errors and not with its square. */
  private void eraseFailingMembers(int from, int to) throws IOException {
    if (findError(from, to) == null) {
      return;
    }
    if (to - from > 1) {
      eraseFailingMembers(from, (from + to) / 2);
      eraseFailingMembers((from + to) / 2, to);
      return;
    }
    int start = boundaries.get(from);
    int end = boundaries.get(to);
    for (; lineCountOffset < start; lineCountOffset++) {
      lineNumber += text.charAt(lineCountOffset) == '\n' ? 1 : 0;
    }
    String member = text.substring(start, end);
    diagnostics.addOmission(
        document.createError(
            lineNumber, "not valid functional syntax: " + Messages.abbreviate(member)));
    text.replace(start, end, member.replaceAll("[^\\n]", " "));
  }

  private RuntimeException findError(int from, int to) throws IOException {
    String part =
        text.substring(0, boundaries.get(0))
            + text.substring(boundaries.get(from), boundaries.get(to))
            + ")";
    LoaderManager temporaryManager = new LoaderManager();
    temporaryManager.setImportCallback(
        (iri, optional) -> temporaryManager.createAnonymousOntology());
    try {
      parse(document, new StringReader(part), temporaryManager.createAnonymousOntology());
      return null;
    } catch (CancellationException e) {
      throw e;
    } catch (RuntimeException e) {
      return e;
    }
  }
}
