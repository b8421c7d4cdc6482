package org.r2o2.metrics;

/** The label of an edge that is not labelled with a property. */
enum EdgeLabel {
  SUB_CLASS,
  EQUIVALENT_CLASS,
  DISJOINT_CLASS,
  OPERAND,
  KEY,
  SUB_PROPERTY,
  EQUIVALENT_PROPERTY,
  DISJOINT_PROPERTY,
  INVERSE,
  DOMAIN,
  RANGE,
  CHAIN_MEMBER,
  TYPE,
  SAME_INDIVIDUAL,
  DIFFERENT_INDIVIDUAL
}
