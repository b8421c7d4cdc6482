package org.r2o2.core.datatypes;

import java.util.Arrays;

/** The constraining facets. */
public enum Facet {
  MIN_INCLUSIVE(Datatype.XSD, "minInclusive"),
  MIN_EXCLUSIVE(Datatype.XSD, "minExclusive"),
  MAX_INCLUSIVE(Datatype.XSD, "maxInclusive"),
  MAX_EXCLUSIVE(Datatype.XSD, "maxExclusive"),
  LENGTH(Datatype.XSD, "length"),
  MIN_LENGTH(Datatype.XSD, "minLength"),
  MAX_LENGTH(Datatype.XSD, "maxLength"),
  PATTERN(Datatype.XSD, "pattern"),
  LANG_RANGE(Datatype.RDF, "langRange"),
  TOTAL_DIGITS(Datatype.XSD, "totalDigits"),
  FRACTION_DIGITS(Datatype.XSD, "fractionDigits");

  private final String iri;
  private final String localName;

  Facet(String namespace, String localName) {
    this.iri = namespace + localName;
    this.localName = localName;
  }

  /** The facet with this IRI, or null. */
  public static Facet findByIri(String iri) {
    return Arrays.stream(values()).filter(facet -> facet.iri.equals(iri)).findFirst().orElse(null);
  }

  public String getIri() {
    return iri;
  }

  boolean isOrderBound() {
    return compareTo(MAX_EXCLUSIVE) <= 0;
  }

  boolean isLengthBound() {
    return this == LENGTH || this == MIN_LENGTH || this == MAX_LENGTH;
  }

  boolean isLowerBound() {
    return this == MIN_INCLUSIVE || this == MIN_EXCLUSIVE || this == MIN_LENGTH;
  }

  boolean isInclusive() {
    return this != MIN_EXCLUSIVE && this != MAX_EXCLUSIVE;
  }

  /** The characteristic function of a comparison with the bound. */
  <T> StepFunction<T> compareWith(Rational bound, T inside, T outside) {
    return compareWith(bound, isInclusive(), inside, outside);
  }

  <T> StepFunction<T> compareWith(Rational bound, boolean inclusive, T inside, T outside) {
    return StepFunction.createStep(
        bound,
        isLowerBound() || this == LENGTH ? outside : inside,
        inclusive ? inside : outside,
        isLowerBound() ? inside : outside);
  }

  @Override
  public String toString() {
    return localName;
  }
}
