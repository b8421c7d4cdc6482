package org.r2o2.core.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/** Inputs that exceed the search's step limit unless one mechanism of the search works. */
class SearchLimitTest {
  private static Taxonomy<OWLClass> classify(String... axioms) {
    return Fixtures.createReasoner(
            Fixtures.parseOntology(axioms), R2O2Configuration.builder().component("saturation"))
        .classify()
        .taxonomy();
  }

  /** Repeats the template with each number from 0 in place of #. */
  private static String repeat(int count, String template) {
    return IntStream.range(0, count)
        .mapToObj(i -> template.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(" "));
  }

  @Test
  void aMinimalNogoodStillAppliesAfterTheIndividualsChange() {
    Engine engine =
        Engines.create(
            "ClassAssertion(ObjectSomeValuesFrom(:r :C) :c) ObjectPropertyRange(:r ObjectOneOf(:b :c))",
            "SubClassOf(:C ObjectSomeValuesFrom(:t :A)) SubClassOf(:A ObjectOneOf(:c))");
    assertTrue(engine.isConsistent());
  }

  @Test
  void theFillersOfAPredecessorAreNotEnumerated() {
    Taxonomy<OWLClass> taxonomy =
        classify(
            "SubClassOf(:A ObjectSomeValuesFrom(:r :B)) SubClassOf(:A :F7)",
            repeat(
                30,
                "SubClassOf(:B ObjectMaxCardinality(1 ObjectInverseOf(:r) :F#))"
                    + " SubClassOf(:B ObjectSomeValuesFrom(ObjectInverseOf(:r) :G#))"
                    + " SubClassOf(:G# :F#)"));
    assertTrue(taxonomy.isSubsumed(createClass("A"), createClass("G7")));
    assertFalse(taxonomy.isSubsumed(createClass("A"), createClass("G8")));
  }

  @Test
  void definitionsOnAFunctionalPropertyCostNoConflictEach() {
    Taxonomy<OWLClass> taxonomy =
        classify(
            "FunctionalObjectProperty(:r) SubClassOf(:C1 :C0) DisjointClasses(:C2 :C3)",
            "SubClassOf(:Empty ObjectIntersectionOf(:D2 :D3))",
            repeat(
                60, "EquivalentClasses(:D# ObjectIntersectionOf(:B ObjectAllValuesFrom(:r :C#)))"),
            repeat(60, "SubClassOf(:E# ObjectIntersectionOf(:B ObjectSomeValuesFrom(:r :C#)))"));
    assertTrue(taxonomy.isSubsumed(createClass("E1"), createClass("D0")));
    assertFalse(taxonomy.isSubsumed(createClass("E0"), createClass("D1")));
    assertTrue(taxonomy.isSubsumed(createClass("Empty"), createClass("D59")));
  }

  @Test
  void aLargeDeckIsCountedByArithmetic() {
    Taxonomy<OWLClass> taxonomy =
        classify(
            "DisjointUnion(:Card :Suit0 :Suit1 :Suit2 :Suit3)",
            "SubClassOf(:Deck ObjectMinCardinality(4000 :holds :Card))",
            repeat(4, "SubClassOf(:Deck ObjectMaxCardinality(1000 :holds :Suit#))"),
            "SubClassOf(ObjectMinCardinality(2000 :holds ObjectUnionOf(:Suit0 :Suit1)) :Half)",
            "SubClassOf(ObjectMinCardinality(2001 :holds ObjectUnionOf(:Suit0 :Suit1)) :More)");
    assertTrue(taxonomy.isSubsumed(createClass("Deck"), createClass("Half")));
    assertFalse(taxonomy.isSubsumed(createClass("Deck"), createClass("More")));
  }

  @Test
  void largeCountsWithTooManyProfilesAreGuessedInLargeSteps() {
    Taxonomy<OWLClass> taxonomy =
        classify(
            "SubClassOf(:B ObjectUnionOf(" + repeat(12, ":F#") + "))",
            repeat(12, "SubClassOf(:A ObjectMaxCardinality(100000 :r :F#))"),
            "SubClassOf(:Full ObjectIntersectionOf(:A ObjectMinCardinality(1200000 :r :B)))",
            "SubClassOf(:Over ObjectIntersectionOf(:A ObjectMinCardinality(1200001 :r :B)))");
    assertEquals(Set.of(createClass("Over")), taxonomy.unsatisfiable());
  }

  /** Inkala's puzzle of 2012, whose only solution has a 1 in the second cell. */
  @Test
  void aSudokuIsSolvedByLearningAndRestarts() {
    String digits =
        "800000000003600000070090200050007000000045700000100030001000068008500010090000400";
    StringBuilder axioms = new StringBuilder("DifferentIndividuals(" + repeat(9, ":d#") + ")");
    for (int cell = 0; cell < digits.length(); cell++) {
      int digit = digits.charAt(cell) - '1';
      axioms.append(
          "ClassAssertion(ObjectOneOf(%s) :c%d)"
              .formatted(digit < 0 ? repeat(9, ":d#") : ":d" + digit, cell));
      for (int other = 0; other < cell; other++) {
        boolean sharesBox = cell / 27 == other / 27 && cell % 9 / 3 == other % 9 / 3;
        if (sharesBox || cell / 9 == other / 9 || cell % 9 == other % 9) {
          axioms.append("DifferentIndividuals(:c%d :c%d)".formatted(cell, other));
        }
      }
    }
    Taxonomy<OWLClass> taxonomy =
        classify(
            axioms.toString(),
            "EquivalentClasses(:Second ObjectOneOf(:c1)) EquivalentClasses(:One ObjectOneOf(:d0))");
    assertEquals(Set.of(), taxonomy.unsatisfiable());
    assertTrue(taxonomy.isSubsumed(createClass("Second"), createClass("One")));
  }
}
