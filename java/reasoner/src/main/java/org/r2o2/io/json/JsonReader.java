package org.r2o2.io.json;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonParser;
import jakarta.json.stream.JsonParsingException;
import java.io.IOException;
import java.io.Reader;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.eclipse.parsson.JsonProviderImpl;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Messages;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.resolver.DocumentResolver;

/** Reads the two JSON syntaxes. No JSON library is loaded before this class is. */
public final class JsonReader {
  /** One level of an expression takes up to four levels of JSON. */
  private static final int MAX_DEPTH = 5 * NestingLimit.MAX_DEPTH;

  private JsonReader() {}

  public static RdfGraph read(RdfGraph graph, DocumentResolver resolver) throws IOException {
    JsonStructure json = parse(graph.getDocument());
    if (isOboGraphs(json)) {
      OboGraphsReader.read(json.asJsonObject(), graph, resolver.getDiagnostics());
    } else {
      JsonLdReader.read(json, graph, resolver);
    }
    if (graph.getTriples().isEmpty()) {
      throw graph
          .getDocument()
          .createError(
              "it is JSON, but no ontology in JSON-LD or OBO Graphs: it states no triples");
    }
    return graph;
  }

  /** Some OBO Graphs files have a context, and JSON-LD may have a term called "graphs". */
  private static boolean isOboGraphs(JsonStructure json) {
    JsonValue graphs = json instanceof JsonObject ? json.asJsonObject().get("graphs") : null;
    if (graphs == null || !json.asJsonObject().containsKey("@context")) {
      return graphs != null;
    }
    return graphs instanceof JsonArray
        && graphs.asJsonArray().stream()
            .anyMatch(graph ->
                graph instanceof JsonObject
                    && (graph.asJsonObject().containsKey("nodes")
                        || graph.asJsonObject().containsKey("edges")));
  }

  public static JsonStructure parse(Document document) throws IOException {
    // Otherwise the last of two equal keys silently replaces the first.
    Map<String, Object> settings =
        Map.of(
            "org.eclipse.parsson.rejectDuplicateKeys",
            true,
            "org.eclipse.parsson.maxDepth",
            MAX_DEPTH);
    try (Reader text = document.openReader();
        JsonParser parser =
            new JsonProviderImpl().createParserFactory(settings).createParser(text)) {
      try {
        parser.next();
        JsonValue value = parser.getValue();
        if (parser.hasNext() || !(value instanceof JsonStructure)) {
          throw document.createError("it is not one JSON object or array");
        }
        return (JsonStructure) value;
      } catch (DocumentException | CancellationException e) {
        throw e;
      } catch (RuntimeException e) {
        throw describeError(document, e, parser.getLocation().getLineNumber());
      }
    }
  }

  private static DocumentException describeError(
      Document document, RuntimeException error, long line) {
    String cause = String.valueOf(error.getMessage()).replaceFirst(" at \\(line no=[^)]*\\)", "");
    if (cause.contains("too deeply nested")) {
      return document.createError(NestingLimit.ERROR_MESSAGE);
    }
    boolean truncated =
        error instanceof JsonParsingException && cause.matches("(?s).*(token=EOF|char -1).*");
    return document.createError(
        line,
        truncated
            ? "the JSON ends too early, so the file is probably truncated"
            : "not valid JSON: " + Messages.abbreviate(cause));
  }
}
