package org.r2o2.io.resolver;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Locations;
import org.r2o2.io.document.Messages;

/** Finds the documents that other documents refer to: imports and JSON-LD contexts. */
public final class DocumentResolver {
  public static final String ONTOLOGY_MEDIA_TYPES =
      "application/rdf+xml, text/turtle;q=0.9, application/owl+xml;q=0.8,"
          + " application/ld+json;q=0.5, */*;q=0.1";

  public static final String CONTEXT_MEDIA_TYPES = "application/ld+json, application/json;q=0.9";

  private final Path catalogFile;
  private final boolean offline;
  private final Duration timeout;
  private final Map<String, String> environment;
  private final Diagnostics diagnostics;

  /** Null until first needed, so that it is not parsed for a file without imports. */
  private Catalog catalog;

  /** The catalog file is null where there is none. */
  public DocumentResolver(
      Path catalogFile,
      boolean offline,
      Duration timeout,
      Map<String, String> environment,
      Diagnostics diagnostics) {
    this.catalogFile = catalogFile;
    this.offline = offline;
    this.timeout = timeout;
    this.environment = environment;
    this.diagnostics = diagnostics;
  }

  public Diagnostics getDiagnostics() {
    return diagnostics;
  }

  /** An offline copy whose omissions and notices are discarded, for reading unrelated files. */
  public DocumentResolver createSilentCopy() {
    return new DocumentResolver(catalogFile, true, timeout, environment, new Diagnostics(true));
  }

  /** Whether the catalog maps {@code iri}. Valid after {@link #locate} has loaded the catalog. */
  public boolean hasCatalogEntry(String iri) {
    return catalog != null && catalog.locate(iri) != null;
  }

  /** The catalog's entry for {@code iri}, or else {@code iri} resolved against {@code referrer}. */
  public URI locate(String iri, Document referrer) {
    if (catalog == null && catalogFile != null) {
      catalog = new Catalog(catalogFile);
    }
    try {
      URI catalogLocation = catalog == null ? null : catalog.locate(iri);
      if (catalogLocation != null) {
        return catalogLocation;
      }
      URI location = Locations.resolve(referrer.getLocation(), iri);
      if (Locations.isFile(location) && !Locations.isFile(referrer.getLocation())) {
        throw new DocumentException("a remote document may not refer to a local file");
      }
      return location;
    } catch (IllegalArgumentException e) {
      throw new DocumentException("its address is malformed: " + Messages.describeCause(e));
    }
  }

  public Document open(URI location, String mediaTypes) {
    if (Locations.isFile(location)) {
      Path file = Locations.toPath(location);
      if (Files.exists(file) && !Files.isRegularFile(file)) {
        throw new DocumentException(
            Messages.abbreviate(Messages.formatPath(file)) + ": not a regular file");
      }
      return Document.open(file);
    }
    if (offline) {
      throw new DocumentException(
          "Loading is offline, no file in the directory has that IRI, and "
              + (catalogFile == null
                  ? "there is no catalog-v001.xml beside the file to map it to a local copy"
                  : Messages.formatPath(catalogFile) + " does not map it to a local copy"));
    }
    Document document =
        Download.fetch(location, mediaTypes, timeout, new ProxySettings(environment));
    String source = Locations.removeCredentials(location).toString();
    String target = document.getLocation().toString();
    diagnostics.addNotice(
        "Downloaded "
            + Messages.abbreviate(source)
            + (source.equals(target) ? "" : " from " + Messages.abbreviate(target)));
    return document;
  }
}
