package org.r2o2.io.resolver;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Locations;
import org.r2o2.io.document.Messages;
import org.r2o2.io.xml.XmlParser;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/** An OASIS XML catalog, with the entries that Protégé honours. The first match wins. */
final class Catalog {
  private final List<Function<String, URI>> entries = new ArrayList<>();

  /** This catalog and all that it refers to, by real path. They may form cycles. */
  private final Map<Path, Catalog> catalogs;

  /** Whether the current lookup has reached this catalog. */
  private boolean visited;

  Catalog(Path file) {
    this(file, new HashMap<>());
  }

  private Catalog(Path file, Map<Path, Catalog> catalogs) {
    this.catalogs = catalogs;
    catalogs.put(getRealPath(file), this);
    read(file);
  }

  /** The location that the catalog maps {@code iri} to, or null. */
  URI locate(String iri) {
    catalogs.values().forEach(catalog -> catalog.visited = false);
    return search(iri);
  }

  private URI search(String iri) {
    if (visited) {
      return null;
    }
    visited = true;
    for (Function<String, URI> entry : entries) {
      URI location = entry.apply(iri);
      if (location != null) {
        return location;
      }
    }
    return null;
  }

  private Catalog openCatalog(Path file) {
    Catalog cached = catalogs.get(getRealPath(file));
    return cached == null ? new Catalog(file, catalogs) : cached;
  }

  private static Path getRealPath(Path file) {
    try {
      return file.toRealPath();
    } catch (IOException e) {
      throw new DocumentException(Messages.formatPath(file) + ": " + Messages.describeCause(e), e);
    }
  }

  private void read(Path file) {
    Document document = Document.open(file);
    try {
      XmlParser.parse(
          document,
          root -> {
            if (!root.name.equals("catalog")) {
              throw document.createError("it is not an XML catalog");
            }
            return new Entries(document.getLocation());
          });
    } catch (IOException | IllegalArgumentException e) {
      throw document.createError(Messages.describeCause(e), e);
    }
  }

  private final class Entries extends DefaultHandler {
    private final Deque<URI> bases = new ArrayDeque<>();

    Entries(URI location) {
      bases.push(location);
    }

    @Override
    public void startElement(
        String namespace, String element, String qualifiedName, Attributes attributes) {
      URI base = Locations.resolve(bases.peek(), getAttribute(attributes, "xml:base"));
      bases.push(base);
      if (element.equals("uri")) {
        String name = getAttribute(attributes, "name");
        String target = getAttribute(attributes, "uri");
        entries.add(iri -> iri.equals(name) ? Locations.resolve(base, target) : null);
      } else if (element.equals("rewriteURI")) {
        String start = getAttribute(attributes, "uriStartString");
        String prefix = getAttribute(attributes, "rewritePrefix");
        entries.add(iri ->
            iri.startsWith(start)
                ? Locations.resolve(base, prefix + iri.substring(start.length()))
                : null);
      } else if (element.equals("uriSuffix")) {
        String suffix = getAttribute(attributes, "uriSuffix");
        String target = getAttribute(attributes, "uri");
        entries.add(iri -> iri.endsWith(suffix) ? Locations.resolve(base, target) : null);
      } else if (element.equals("nextCatalog") || element.equals("delegateURI")) {
        String start = getAttribute(attributes, "uriStartString");
        URI next = Locations.resolve(base, getAttribute(attributes, "catalog"));
        // The catalog standard ignores a missing catalog.
        if (Locations.isFile(next) && Files.exists(Locations.toPath(next))) {
          Catalog delegate = openCatalog(Locations.toPath(next));
          entries.add(iri -> iri.startsWith(start) ? delegate.search(iri) : null);
        }
      }
    }

    @Override
    public void endElement(String namespace, String element, String qualifiedName) {
      bases.pop();
    }

    private String getAttribute(Attributes attributes, String name) {
      return Objects.requireNonNullElse(attributes.getValue(name), "");
    }
  }
}
