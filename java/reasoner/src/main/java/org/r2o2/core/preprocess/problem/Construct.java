package org.r2o2.core.preprocess.problem;

/** The features of an ontology that decide which components can be trusted with it. */
public enum Construct {
  INVERSE("inverse properties"),
  TRANSITIVITY("transitive properties"),
  CHAIN("property chains"),
  CHAIN_INTO_RANGE("a range that is reached through a property chain"),
  REFLEXIVITY("reflexive properties"),
  SELF("self restrictions or irreflexive properties"),
  COUNTED_LOOP("a maximum cardinality on a property that is reflexive or has a self restriction"),
  CHAINED_LOOP("a transitive or chained property that is reflexive or has a self restriction"),
  DISJOINT_PROPERTIES("disjoint or asymmetric properties"),
  RANGE("property ranges"),
  UNIVERSAL("universal restrictions"),
  DISJUNCTION("unions"),
  NEGATED_CONDITION("complements, universal restrictions or maximums as sufficient conditions"),
  AT_LEAST("minimum cardinalities"),
  AT_MOST("functional properties or maximum cardinalities"),
  NOMINAL("individuals in class expressions"),
  ASSERTION("assertions"),
  EQUALITY("same or different individuals"),
  ANONYMOUS_INDIVIDUAL("anonymous individuals"),
  KEY("keys"),
  RULE("rules"),
  BUILT_IN("SWRL built-ins"),
  RULE_INEQUALITY("a rule that requires two variables to differ"),
  DATA("data values that cannot be restated as classes"),
  DATA_DISJOINT("disjoint data properties"),
  MAX_INT_CARDINALITY("a cardinality of 2147483647");

  private final String description;

  Construct(String description) {
    this.description = description;
  }

  @Override
  public String toString() {
    return description;
  }
}
