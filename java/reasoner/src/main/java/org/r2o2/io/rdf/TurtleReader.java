package org.r2o2.io.rdf;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import org.eclipse.rdf4j.model.BNode;
import org.eclipse.rdf4j.model.IRI;
import org.eclipse.rdf4j.model.Literal;
import org.eclipse.rdf4j.model.Statement;
import org.eclipse.rdf4j.model.Value;
import org.eclipse.rdf4j.model.impl.SimpleValueFactory;
import org.eclipse.rdf4j.rio.RDFParseException;
import org.eclipse.rdf4j.rio.RDFParser;
import org.eclipse.rdf4j.rio.helpers.AbstractRDFHandler;
import org.eclipse.rdf4j.rio.helpers.BasicParserSettings;
import org.eclipse.rdf4j.rio.helpers.TurtleParserSettings;
import org.eclipse.rdf4j.rio.nquads.NQuadsParser;
import org.eclipse.rdf4j.rio.trig.TriGParser;
import org.r2o2.core.util.Pipeline;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.Messages;

/** Reads Turtle, N-Triples, TriG and N-Quads with RDF4J. Named graphs are merged. */
public final class TurtleReader extends AbstractRDFHandler {
  private static final String NODE = "(<[^>]*+>|_:[^\\s<\"]+)\\s*+";
  private static final String QUAD =
      "\\s*" + NODE + NODE + "(" + NODE + "|\".*\"(@[\\w-]++|\\^\\^<[^>]*>)?\\s*)" + NODE + "\\..*";

  private static final int STATEMENTS_PER_BATCH = 8192;

  private final RdfGraph graph;
  private final Pipeline<Statement> statements =
      new Pipeline<>(STATEMENTS_PER_BATCH, this::addStatement);

  private TurtleReader(RdfGraph graph) {
    this.graph = graph;
  }

  /** A dataset looks like Turtle up to its first graph name, which may come anywhere. */
  public static RdfGraph read(RdfGraph graph) throws IOException {
    Document document = graph.getDocument();
    String syntax = "Turtle";
    try {
      try {
        parse(createTurtleParser(), graph);
      } catch (RDFParseException e) {
        String line = readLine(document, e.getLineNumber());
        boolean quads = line.matches("(?s)" + QUAD);
        if (!quads && !line.matches("(?is).*\\{.*|\\s*graph\\b.*")) {
          throw e;
        }
        syntax = quads ? "N-Quads" : "TriG";
        graph.clear();
        parse(quads ? new NQuadsParser() : createTrigParser(), graph);
      }
    } catch (RDFParseException e) {
      String cause = e.getMessage().replaceFirst(" \\[line [^\\[]*]$", "");
      throw document.createError(
          e.getLineNumber(),
          cause.contains("Unexpected end of file")
              ? "the " + syntax + " ends inside a statement, so the file is probably truncated"
              : "not valid " + syntax + ": " + Messages.abbreviate(cause));
    }
    return graph;
  }

  static void configure(RDFParser parser) {
    parser.set(BasicParserSettings.VERIFY_LANGUAGE_TAGS, false);
    parser.set(BasicParserSettings.VERIFY_URI_SYNTAX, false);
    parser.set(BasicParserSettings.PROCESS_ENCODED_RDF_STAR, false);
    parser.set(TurtleParserSettings.ACCEPT_TURTLESTAR, false);
    parser.setValueFactory(new LangStringMasker());
  }

  private static void parse(RDFParser parser, RdfGraph graph) throws IOException {
    configure(parser);
    parser.set(BasicParserSettings.PRESERVE_BNODE_IDS, graph.sharesBlankNodes());
    TurtleReader handler = new TurtleReader(graph);
    parser.setRDFHandler(handler);
    try (handler.statements;
        Reader text = graph.getDocument().openReader()) {
      parser.parse(text, graph.getDocument().getLocation().toString());
      handler.statements.flush();
    }
  }

  private static String readLine(Document document, long number) throws IOException {
    try (BufferedReader text = document.openLenientReader()) {
      return number < 1 ? "" : text.lines().skip(number - 1).findFirst().orElse("");
    }
  }

  private static RDFParser createTurtleParser() {
    return new BufferedTurtleParser() {
      @Override
      protected Literal parseNumber() throws IOException {
        return checkNumber(super.parseNumber(), getLineNumber());
      }
    };
  }

  private static RDFParser createTrigParser() {
    return new TriGParser() {
      private int lastCodePoint;

      @Override
      protected int readCodePoint() throws IOException {
        lastCodePoint = super.readCodePoint();
        return lastCodePoint;
      }

      /** RDF4J takes any character, or none, for the end of a statement outside a graph. */
      @Override
      protected void parseGraph() throws IOException {
        super.parseGraph();
        verifyCharacterOrFail(lastCodePoint, ".}");
      }

      @Override
      protected Literal parseNumber() throws IOException {
        return checkNumber(super.parseNumber(), getLineNumber());
      }
    };
  }

  /** RDF4J reads the full stop after a missing object as a number without digits. */
  private static Literal checkNumber(Literal number, long line) {
    if (number.getLabel().chars().noneMatch(Character::isDigit)) {
      throw new RDFParseException("a value is missing", line, -1);
    }
    return number;
  }

  @Override
  public void handleNamespace(String prefix, String namespace) {
    graph.addPrefix(prefix, namespace);
  }

  @Override
  public void handleStatement(Statement statement) {
    statements.add(statement);
  }

  private void addStatement(Statement statement) {
    String subject = getNodeName(statement.getSubject());
    String predicate = getNodeName(statement.getPredicate());
    if (statement.getObject() instanceof Literal) {
      Literal literal = (Literal) statement.getObject();
      graph.add(
          subject,
          predicate,
          literal.getLabel(),
          literal.getLanguage().orElse(null),
          getNodeName(literal.getDatatype()));
    } else {
      graph.add(subject, predicate, getNodeName(statement.getObject()));
    }
    if (statement.getContext() != null) {
      graph.markLastTripleAsQuad(getNodeName(statement.getContext()));
    }
  }

  private static String getNodeName(Value node) {
    if (node == LangStringMasker.MASK) {
      return RdfGraph.LANG_STRING;
    }
    return node instanceof BNode ? "_:" + node.stringValue() : node.stringValue();
  }

  /** RDF4J would turn an ill-formed rdf:langString, which has no tag, into an xsd:string. */
  private static final class LangStringMasker extends SimpleValueFactory {
    static final IRI MASK = SimpleValueFactory.getInstance().createIRI("urn:r2o2:langString");

    @Override
    public IRI createIRI(String iri) {
      return iri.equals(RdfGraph.LANG_STRING) ? MASK : super.createIRI(iri);
    }
  }
}
