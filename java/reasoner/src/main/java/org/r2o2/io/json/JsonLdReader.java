package org.r2o2.io.json;

import com.apicatalog.jsonld.JsonLdError;
import com.apicatalog.jsonld.JsonLdOptions;
import com.apicatalog.jsonld.document.JsonDocument;
import com.apicatalog.jsonld.lang.LanguageTag;
import com.apicatalog.jsonld.loader.DocumentLoader;
import com.apicatalog.jsonld.loader.DocumentLoaderOptions;
import com.apicatalog.jsonld.processor.ExpansionProcessor;
import com.apicatalog.jsonld.processor.ToRdfProcessor;
import com.apicatalog.jsonld.uri.UriValidationPolicy;
import com.apicatalog.rdf.api.RdfQuadConsumer;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Messages;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.resolver.DocumentResolver;

/**
 * Reads JSON-LD 1.1 with Titanium. Contexts are found like imports: through the catalog, and never
 * over the network when offline.
 */
final class JsonLdReader implements DocumentLoader, RdfQuadConsumer {
  private final RdfGraph graph;
  private final DocumentResolver resolver;
  private final Map<URI, JsonDocument> contexts = new HashMap<>();

  private JsonLdReader(RdfGraph graph, DocumentResolver resolver) {
    this.graph = graph;
    this.resolver = resolver;
  }

  static void read(JsonStructure json, RdfGraph graph, DocumentResolver resolver) {
    JsonLdReader reader = new JsonLdReader(graph, resolver);
    JsonLdOptions options = new JsonLdOptions(reader);
    options.setBase(graph.getDocument().getLocation());
    // Full validation silently drops the statements with an IRI that java.net.URI rejects.
    options.setUriValidation(UriValidationPolicy.SchemeOnly);
    try {
      JsonArray expanded = ExpansionProcessor.expand(JsonDocument.of(json), options, false);
      reader.checkValues(expanded);
      ToRdfProcessor.toRdf(reader, expanded, options);
    } catch (JsonLdError e) {
      throw graph.getDocument().createError("not valid JSON-LD: " + Messages.describeCause(e), e);
    }
  }

  /** The conversion to RDF silently drops a value with a malformed language tag. */
  private void checkValues(JsonValue json) {
    if (json instanceof JsonArray) {
      json.asJsonArray().forEach(this::checkValues);
    } else if (json instanceof JsonObject) {
      JsonObject object = json.asJsonObject();
      JsonValue language = object.get("@language");
      if (!object.containsKey("@value")) {
        object.values().forEach(this::checkValues);
      } else if (language instanceof JsonString
          && !LanguageTag.isWellFormed(((JsonString) language).getString())) {
        resolver
            .getDiagnostics()
            .omitOrThrow(
                graph
                    .getDocument()
                    .createError("a language tag is malformed: " + Messages.abbreviate(object)));
      }
    }
  }

  @Override
  public RdfQuadConsumer quad(
      String subject,
      String predicate,
      String object,
      String datatype,
      String language,
      String direction,
      String graphName) {
    if (datatype == null) {
      graph.add(subject, predicate, object);
    } else {
      graph.add(subject, predicate, object, language, language == null ? datatype : null);
    }
    if (graphName != null) {
      graph.markLastTripleAsQuad(graphName);
    }
    return this;
  }

  @Override
  public JsonDocument loadDocument(URI url, DocumentLoaderOptions options) {
    return contexts.computeIfAbsent(url, this::loadContext);
  }

  private JsonDocument loadContext(URI url) {
    try {
      Document source =
          resolver.open(
              resolver.locate(url.toString(), graph.getDocument()),
              DocumentResolver.CONTEXT_MEDIA_TYPES);
      JsonDocument context = JsonDocument.of(JsonReader.parse(source));
      context.setDocumentUrl(url);
      return context;
    } catch (DocumentException | IOException e) {
      throw graph
          .getDocument()
          .createError(
              "cannot load the JSON-LD context <"
                  + Messages.abbreviate(url)
                  + ">\n"
                  + e.getMessage(),
              e);
    }
  }
}
