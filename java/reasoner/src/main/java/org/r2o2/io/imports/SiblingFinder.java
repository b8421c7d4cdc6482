package org.r2o2.io.imports;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Locations;
import org.r2o2.io.document.Messages;
import org.r2o2.io.resolver.DocumentResolver;

/** Finds an import among the files of a directory, by its ontology IRI or version IRI. */
final class SiblingFinder {
  /** Of a file whose name does not resemble the import, only this much is searched. */
  private static final int HEAD_BYTES = 1 << 20;

  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)\\.(owl|rdfs?|xml|owx|ttl|n3|nt|nq|trig|ofn|fss|omn|obo|json|jsonld)(\\.gz|\\.xz)?$");

  private final DocumentResolver resolver;
  private final DocumentResolver offlineResolver;
  private final Map<Path, List<Path>> listings = new HashMap<>();
  private final Map<Path, OntologyHeader> wholeFileNames = new HashMap<>();
  private final Map<Path, OntologyHeader> headNames = new HashMap<>();

  SiblingFinder(DocumentResolver resolver) {
    this.resolver = resolver;
    offlineResolver = resolver.createSilentCopy();
  }

  /**
   * The file in the directory of {@code importer} or {@code main} that has the ontology, else
   * {@code fallback}.
   */
  URI locate(String iri, Document importer, Document main, URI fallback) {
    if (!Locations.isFile(fallback) && resolver.hasCatalogEntry(iri)) {
      return fallback;
    }
    for (Document document : List.of(importer, main)) {
      Path file =
          Locations.isFile(document.getLocation())
              ? findFile(iri, Locations.toPath(document.getLocation()).getParent())
              : null;
      if (file != null) {
        resolver
            .getDiagnostics()
            .addNotice(
                "Found the import <"
                    + Messages.abbreviate(iri)
                    + "> in "
                    + Messages.abbreviate(Messages.formatPath(file)));
        return file.toUri();
      }
    }
    return fallback;
  }

  /** The file in {@code directory} that has the ontology, or null. */
  private Path findFile(String iri, Path directory) {
    String fileName = iri.replaceFirst("[#/]+$", "").replaceFirst(".*[/:]", "");
    List<Path> files = listings.computeIfAbsent(directory, SiblingFinder::listFiles);
    List<Path> sameStemFiles =
        filter(files, file -> getStem(file.getFileName()).equalsIgnoreCase(getStem(fileName)));
    List<Path> matches = filter(sameStemFiles, file -> readWholeFile(file).matches(iri));
    if (matches.isEmpty()) {
      matches = filter(files, file -> readHead(file).matches(iri));
    }
    if (matches.isEmpty()) {
      // A file path from another machine, or a file that has no ontology IRI to contradict this.
      matches =
          filter(
              sameStemFiles,
              file ->
                  file.getFileName().toString().equals(fileName)
                      && (iri.startsWith("file:") || readWholeFile(file).isAnonymous()));
    }
    return matches.isEmpty() ? null : chooseFile(matches, fileName);
  }

  private Path chooseFile(List<Path> files, String fileName) {
    List<Path> exact = filter(files, file -> file.getFileName().toString().equals(fileName));
    if (files.size() == 1 || exact.size() == 1) {
      return exact.isEmpty() ? files.get(0) : exact.get(0);
    }
    throw new DocumentException(
        "several files have that IRI; choose one in a catalog: "
            + Messages.abbreviate(
                files.stream().map(Path::getFileName).collect(Collectors.toList())));
  }

  private OntologyHeader readWholeFile(Path file) {
    return wholeFileNames.computeIfAbsent(
        file, key -> OntologyHeader.read(() -> Document.open(file), offlineResolver));
  }

  private OntologyHeader readHead(Path file) {
    return headNames.computeIfAbsent(
        file,
        key -> OntologyHeader.read(() -> Document.openHead(file, HEAD_BYTES), offlineResolver));
  }

  private static String getStem(Object fileName) {
    return EXTENSION.matcher(fileName.toString()).replaceFirst("");
  }

  private static List<Path> filter(List<Path> files, Predicate<Path> condition) {
    List<Path> selected = new ArrayList<>(files);
    selected.removeIf(condition.negate());
    return selected;
  }

  private static List<Path> listFiles(Path directory) {
    try (Stream<Path> entries = Files.list(directory)) {
      return entries
          .filter(file -> EXTENSION.matcher(file.getFileName().toString()).find())
          .filter(Files::isRegularFile)
          .sorted()
          .collect(Collectors.toList());
    } catch (IOException | UncheckedIOException e) {
      // A directory may allow opening a file but not listing.
      return List.of();
    }
  }
}
