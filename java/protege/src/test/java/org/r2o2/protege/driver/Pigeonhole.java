package org.r2o2.protege.driver;

import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The pigeonhole problem, at a size that no component can solve. */
final class Pigeonhole {
  static final int HOLE_COUNT = 20;
  static final int PIGEON_COUNT = HOLE_COUNT + 1;

  private Pigeonhole() {}

  /** Returns axioms that make the intersection of the classes {@code subclass} unsatisfiable. */
  static String createAxioms(IntFunction<String> subclass) {
    String unions =
        joinRange(
            PIGEON_COUNT,
            pigeon ->
                String.format(
                    "SubClassOf(%s ObjectUnionOf(%s))",
                    subclass.apply(pigeon),
                    joinRange(HOLE_COUNT, hole -> ":P" + pigeon + "H" + hole, " ")),
            "\n");
    String disjointness =
        joinRange(
            HOLE_COUNT,
            hole ->
                "DisjointClasses("
                    + joinRange(PIGEON_COUNT, pigeon -> ":P" + pigeon + "H" + hole, " ")
                    + ")",
            "\n");
    return unions + "\n" + disjointness;
  }

  static String joinRange(int count, IntFunction<String> element, String separator) {
    return IntStream.range(0, count).mapToObj(element).collect(Collectors.joining(separator));
  }
}
