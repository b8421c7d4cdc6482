package org.r2o2.core.datatypes;

/** The primitive value spaces, which are pairwise disjoint and together form the data domain. */
public enum ValueSpace {
  REAL,
  FLOAT,
  DOUBLE,
  BOOLEAN,
  PLAIN_LITERAL,
  ANY_URI,
  HEX_BINARY,
  BASE64_BINARY,
  XML_LITERAL,
  DATE_TIME,
  DATE,
  TIME,
  G_YEAR,
  G_YEAR_MONTH,
  G_MONTH,
  G_MONTH_DAY,
  G_DAY,
  DURATION,
  /** The infinitely many values that belong to no built-in datatype but rdfs:Literal. */
  OTHER;

  /** Built on first use, so that a cold start loads only the spaces that an ontology has. */
  private volatile SpaceModel model;

  SpaceModel getModel() {
    if (model == null) {
      model = createModel();
    }
    return model;
  }

  private SpaceModel createModel() {
    switch (this) {
      case REAL:
        return new RealSpace();
      case FLOAT:
      case DOUBLE:
        return new FloatingPointSpace(this == FLOAT);
      case PLAIN_LITERAL:
      case ANY_URI:
        return new TextSpace(this == PLAIN_LITERAL);
      case HEX_BINARY:
      case BASE64_BINARY:
        return new BinarySpace(this == HEX_BINARY);
      case DURATION:
        return new DurationSpace();
      case BOOLEAN:
      case XML_LITERAL:
      case OTHER:
        return new UnorderedSpace(this);
      default:
        return new CalendarSpace(this);
    }
  }
}
