package org.r2o2.core.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Generates small ontologies that consist mostly of assertions, in functional syntax. */
final class RandomAssertions {
  static final List<String> INDIVIDUALS = List.of("a", "b", "c", "d", "e");
  static final List<String> ROLES = List.of("r", "s", "t");

  private static final String[] PLAIN_ASSERTIONS = {
    "ClassAssertion(@c @i)",
    "ObjectPropertyAssertion(:r @i @i)",
    "ObjectPropertyAssertion(:s @i @i)",
    "ObjectPropertyAssertion(:t @i @i)"
  };

  private static final String[] PROPERTY_AXIOMS = {
    "FunctionalObjectProperty(@s)",
    "FunctionalObjectProperty(@s)",
    "SubObjectPropertyOf(@s @r)",
    "TransitiveObjectProperty(:t)",
    "SubObjectPropertyOf(ObjectPropertyChain(@s @s) :t)",
    "SubObjectPropertyOf(ObjectPropertyChain(@s @s @s) :t)",
    "SubObjectPropertyOf(ObjectPropertyChain(:t @s) :t)",
    "DisjointObjectProperties(:r :s)",
    "AsymmetricObjectProperty(@s)",
    "IrreflexiveObjectProperty(@s)",
    "ReflexiveObjectProperty(@s)",
    "DifferentIndividuals(:a :b :c)",
    "SameIndividual(:d :e)"
  };

  private static final String[] DATA_AXIOMS = {
    "DataPropertyAssertion(@p @i @v)",
    "DataPropertyAssertion(@p @i @v)",
    "DataPropertyAssertion(@p @i @v)",
    "FunctionalDataProperty(@p)",
    "SubDataPropertyOf(:p :q)",
    "SubClassOf(@c @d)",
    "SubClassOf(@d @c)",
    "HasKey(@c () (@p))"
  };

  private static final String[] RULES = {
    "HasKey(@c (@s) ())",
    "DLSafeRule(Body(ObjectPropertyAtom(@s ?x ?y) ObjectPropertyAtom(@s ?y ?z)) Head(@h))",
    "DLSafeRule(Body(ObjectPropertyAtom(@s ?x ?y) ClassAtom(@c ?z)) Head(@h))",
    "DLSafeRule(Body(ObjectPropertyAtom(@s ?x ?y) ObjectPropertyAtom(@s ?z ?y)"
        + " DifferentIndividualsAtom(?x ?z)) Head(@h))",
    "DLSafeRule(Body(ObjectPropertyAtom(@s ?x @i) ObjectPropertyAtom(@s ?y ?z)) Head(@h))",
    "DLSafeRule(Body(DataPropertyAtom(@p ?x ?v) DataPropertyAtom(@p ?y ?v) ClassAtom(@c ?z))"
        + " Head(@h))",
    "DLSafeRule(Body(DataPropertyAtom(@p ?x ?v) ObjectPropertyAtom(@s ?x ?y))"
        + " Head(DataPropertyAtom(@p ?y ?v)))"
  };

  private final Random random;
  private final boolean hasNominals;

  RandomAssertions(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    hasNominals = random.nextInt(3) == 0;
  }

  /** Each class and individual occurs in an axiom. */
  String generateAxioms() {
    List<String> axioms = new ArrayList<>();
    INDIVIDUALS.forEach(name -> axioms.add("ClassAssertion(owl:Thing :" + name + ")"));
    axioms.add("SubClassOf(ObjectIntersectionOf(:A :B :C :D) :A)");
    addAxioms(axioms, 1 + random.nextInt(5), 2, "SubClassOf(@e @e)", "SubClassOf(@c @e)");
    addAxioms(axioms, random.nextInt(4) / 3, 0, "SubClassOf(ObjectMinCardinality(2 @s @c) @c)");
    addAxioms(axioms, random.nextInt(4), 0, PROPERTY_AXIOMS);
    addAxioms(axioms, random.nextInt(3), 2, "ClassAssertion(@e @i)");
    addAxioms(axioms, 2 + random.nextInt(6), 0, PLAIN_ASSERTIONS);
    addAxioms(axioms, random.nextInt(3) == 0 ? 6 : 0, 0, DATA_AXIOMS);
    addAxioms(axioms, random.nextInt(3) == 0 ? 2 : 0, 0, RULES);
    return String.join("\n", axioms).replaceAll("\\?(\\w)", "Variable(:$1)");
  }

  /** Assertions that are in the core language. */
  String generateEdit() {
    List<String> axioms = new ArrayList<>();
    addAxioms(axioms, 1 + random.nextInt(3), 0, PLAIN_ASSERTIONS);
    addAxioms(axioms, random.nextInt(2), 0, "SameIndividual(:a :e)", "SameIndividual(:b :d)");
    return String.join("\n", axioms);
  }

  String generateQuery() {
    return fillIn(choose("@e", "ObjectIntersectionOf(@e @e)", "ObjectHasValue(@r @i)"), 2);
  }

  private void addAxioms(List<String> axioms, int count, int depth, String... templates) {
    IntStream.range(0, count).forEach(_ -> axioms.add(fillIn(choose(templates), depth)));
  }

  /** Replaces each placeholder, which is @ and a letter. */
  private String fillIn(String template, int depth) {
    int index = template.indexOf('@');
    if (index < 0) {
      return template;
    }
    String value =
        switch (template.charAt(index + 1)) {
          case 'e' -> generateExpression(depth);
          case 'c' -> generateExpression(0);
          case 'r' -> choose(":r", ":s", ":t", "ObjectInverseOf(:t)");
          case 's' -> choose(":r", ":r", ":s", "ObjectInverseOf(:r)", "ObjectInverseOf(:s)");
          case 'p' -> choose(":p", ":q");
          case 'v' -> "\"" + random.nextInt(3) + "\"^^xsd:integer";
          case 'd' ->
              fillIn(
                  choose(
                      "DataHasValue(@p @v)",
                      "DataSomeValuesFrom(@p xsd:integer)",
                      "DataSomeValuesFrom(@p DataOneOf(@v @v))",
                      "DataAllValuesFrom(@p DataOneOf(@v @v))"),
                  0);
          case 'h' ->
              fillIn(
                  choose(
                      "ClassAtom(@e ?x)",
                      "ObjectPropertyAtom(@s ?x ?z)",
                      "ObjectPropertyAtom(@s ?z ?y)",
                      "SameIndividualAtom(?x ?z)"),
                  1);
          default -> ":" + INDIVIDUALS.get(random.nextInt(INDIVIDUALS.size()));
        };
    return template.substring(0, index) + value + fillIn(template.substring(index + 2), depth);
  }

  private String generateExpression(int depth) {
    if (depth == 0 || random.nextInt(3) == 0) {
      return choose(":A", ":B", ":C", ":D", ":A", ":B", ":C", ":D", "owl:Thing");
    }
    if (hasNominals && random.nextInt(3) == 0) {
      return fillIn(
          choose("ObjectHasValue(@r @i)", "ObjectHasValue(@s @i)", "ObjectOneOf(@i @i)"), 0);
    }
    return fillIn(
        choose(
            "ObjectComplementOf(@e)",
            "ObjectIntersectionOf(@e @e)",
            "ObjectUnionOf(@e @e)",
            "ObjectSomeValuesFrom(@r @e)",
            "ObjectSomeValuesFrom(@s @e)",
            "ObjectAllValuesFrom(@r @e)",
            "ObjectHasSelf(@s)",
            "ObjectMinCardinality(2 @s @e)",
            "ObjectMaxCardinality(1 @s @e)",
            "ObjectExactCardinality(2 @s @e)"),
        depth - 1);
  }

  private String choose(String... options) {
    return options[random.nextInt(options.length)];
  }
}
