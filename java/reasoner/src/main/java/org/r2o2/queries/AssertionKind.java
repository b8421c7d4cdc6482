package org.r2o2.queries;

/** The kinds of assertion about named individuals that a materialisation can list. */
public enum AssertionKind {
  /** The named classes of an individual, owl:Thing among them. */
  TYPE,
  /** Only the most specific of those. It has no effect beside {@link #TYPE}. */
  DIRECT_TYPE,
  /** The named values of the named object properties, except owl:topObjectProperty. */
  OBJECT_VALUE,
  /** The values of the data properties, except owl:topDataProperty. */
  DATA_VALUE,
  /** The other names of an individual. */
  SAME_INDIVIDUAL
}
