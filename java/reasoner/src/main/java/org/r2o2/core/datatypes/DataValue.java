package org.r2o2.core.datatypes;

import java.math.BigDecimal;
import java.util.List;

/**
 * A data value. {@link #equals} is the identity of OWL 2: all spellings of a value are equal, while
 * +0 and -0, or one instant in two time zones, are not.
 */
public final class DataValue {
  private final ValueSpace space;

  /** The value in the representation that its space uses. */
  final Object payload;

  /** The cached hash code, or 0. */
  private int hash;

  DataValue(ValueSpace space, Object payload) {
    this.space = space;
    this.payload = payload;
  }

  /** A string with a language tag, or null if the text or the tag is ill-formed. */
  public static DataValue parseTaggedString(String text, String languageTag) {
    return TextSpace.parseTagged(text, languageTag);
  }

  public static DataValue of(Rational number) {
    return new DataValue(ValueSpace.REAL, number);
  }

  public static DataValue ofInteger(long number) {
    return of(Rational.of(number));
  }

  public static DataValue ofFloat(float number) {
    return new DataValue(ValueSpace.FLOAT, number);
  }

  public static DataValue ofDouble(double number) {
    return new DataValue(ValueSpace.DOUBLE, number);
  }

  public static DataValue ofBoolean(boolean value) {
    return new DataValue(ValueSpace.BOOLEAN, value);
  }

  public ValueSpace getSpace() {
    return space;
  }

  /** The lexical form of the canonical literal, without a language tag. */
  public String getLexicalForm() {
    return space.getModel().format(payload);
  }

  /** The language tag in lower case, or the empty string. */
  public String getLanguage() {
    return payload instanceof List ? (String) ((List<?>) payload).get(1) : "";
  }

  /**
   * The datatype of the canonical literal: xsd:integer, xsd:decimal or owl:rational for a real
   * number, xsd:string or rdf:langString for a string, and otherwise the primitive type.
   */
  public Datatype getDatatype() {
    switch (space) {
      case REAL:
        int scale = toRational().getDecimalScale();
        if (scale < 0) {
          return Datatype.RATIONAL;
        }
        return scale == 0 ? Datatype.INTEGER : Datatype.DECIMAL;
      case PLAIN_LITERAL:
        return payload instanceof String ? Datatype.STRING : Datatype.LANG_STRING;
      default:
        // Every other space has the name of its primitive type.
        return Datatype.valueOf(space.name());
    }
  }

  /** Whether this is a real number, a float or a double. */
  public boolean isNumber() {
    return payload instanceof Rational || payload instanceof Number;
  }

  /** The nearest double. The value must be a number. */
  public double toDouble() {
    return payload instanceof Rational ? toRational().toDouble() : ((Number) payload).doubleValue();
  }

  /** A value of owl:real, or else null. */
  public Rational toRational() {
    return payload instanceof Rational ? (Rational) payload : null;
  }

  /** A value of a date or time type, or else null. */
  public Moment toMoment() {
    return payload instanceof Moment ? (Moment) payload : null;
  }

  /** A value of xsd:duration, or else null. */
  public Duration toDuration() {
    return payload instanceof Duration ? (Duration) payload : null;
  }

  /**
   * A finite number of any numeric space in decimal notation, or else null. A float or double gets
   * its shortest spelling, and a rational without a decimal expansion is rounded to 34 digits.
   */
  public BigDecimal toDecimal() {
    if (payload instanceof Rational) {
      return ((Rational) payload).toBigDecimal();
    }
    return payload instanceof Number && Double.isFinite(((Number) payload).doubleValue())
        ? new BigDecimal(payload.toString())
        : null;
  }

  /** The text of a string without a language tag, or else null. */
  public String toText() {
    return space == ValueSpace.PLAIN_LITERAL && payload instanceof String ? (String) payload : null;
  }

  /** A number by which values can be indexed. It follows the order of an ordered space. */
  public double getSortKey() {
    SpaceModel model = space.getModel();
    return model instanceof OrderedSpace
        ? ((OrderedSpace) model).getPosition(payload).toBigDecimal().doubleValue()
        : hashCode();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof DataValue
        && space == ((DataValue) other).space
        && payload.equals(((DataValue) other).payload);
  }

  @Override
  public int hashCode() {
    if (hash == 0) {
      hash = 31 * payload.hashCode() + space.ordinal();
    }
    return hash;
  }

  @Override
  public String toString() {
    return space + "(" + payload + ")";
  }
}
