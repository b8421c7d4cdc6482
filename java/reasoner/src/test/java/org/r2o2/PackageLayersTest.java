package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The compiled classes keep to the layers of docs/architecture.md. */
class PackageLayersTest {
  private static final String ROOT = "org.r2o2";

  /** A package may use its own layer and earlier ones. The top-level package follows these. */
  private static final List<String> LAYERS =
      List.of(
          "core.util",
          "core.ir",
          "core.datatypes",
          "core.builtins",
          "core.preprocess",
          "core.data",
          "core.rules",
          "core.clauses",
          "core.saturation",
          "core.tracing",
          "core.model",
          "core.search",
          "core.modelcheck",
          "core.abox",
          "core.paths",
          "core.engine",
          "owlapi",
          "taxonomy",
          "qtableau",
          "metrics",
          "ranking",
          "portfolio",
          "queries",
          "io",
          "syntax",
          "explain");

  private static final Map<String, Set<String>> DEPENDENCIES = new TreeMap<>();

  @BeforeAll
  static void readDependencies() throws URISyntaxException {
    Path classes =
        Path.of(R2O2Reasoner.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    StringWriter output = new StringWriter();
    PrintWriter writer = new PrintWriter(output);
    assertEquals(
        0,
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(writer, writer, "-verbose:package", classes.toString()));
    Matcher line =
        Pattern.compile("(?m)^\\s+(org\\.r2o2\\S*)\\s+-> (\\S+)").matcher(output.toString());
    while (line.find()) {
      DEPENDENCIES.computeIfAbsent(line.group(1), _ -> new TreeSet<>()).add(line.group(2));
    }
    assertTrue(DEPENDENCIES.size() > LAYERS.size(), output::toString);
  }

  @Test
  void noPackageUsesALaterLayer() {
    DEPENDENCIES.forEach((source, targets) ->
        targets.stream()
            .filter(DEPENDENCIES::containsKey)
            .forEach(target ->
                assertTrue(getLayer(target) <= getLayer(source), source + " uses " + target)));
  }

  @Test
  void packagesHaveNoCycle() {
    Set<String> remaining = new TreeSet<>(DEPENDENCIES.keySet());
    for (int round = 0; round < DEPENDENCIES.size(); round++) {
      remaining.removeIf(source -> Collections.disjoint(DEPENDENCIES.get(source), remaining));
    }
    assertEquals(Set.of(), remaining, "these packages are on a cycle or depend on one");
  }

  @Test
  void theCoreUsesNoReasonerLibrary() {
    List<String> allowed =
        List.of(
            "java.",
            ROOT + ".core.",
            "org.slf4j",
            "org.apache.lucene.",
            "javax.xml.",
            "org.w3c.dom",
            "org.xml.sax");
    DEPENDENCIES.forEach((source, targets) -> {
      if (source.startsWith(ROOT + ".core.")) {
        targets.forEach(target ->
            assertTrue(allowed.stream().anyMatch(target::startsWith), source + " uses " + target));
      }
    });
  }

  @Test
  void eachPackageHasAComment() {
    // Both builds run in a directory beside the sources' module.
    for (String name : DEPENDENCIES.keySet()) {
      assertTrue(
          Files.exists(
              Path.of("../reasoner/src/main/java", name.replace('.', '/'), "package-info.java")),
          name);
    }
  }

  private static int getLayer(String name) {
    if (name.equals(ROOT + ".release")) {
      // It is a client of the reasoner.
      return LAYERS.size() + 1;
    }
    return name.equals(ROOT)
        ? LAYERS.size()
        : IntStream.range(0, LAYERS.size())
            .filter(index -> (name + ".").startsWith(ROOT + "." + LAYERS.get(index) + "."))
            .findFirst()
            .orElseThrow(() -> new AssertionError(name + " is in no layer"));
  }
}
