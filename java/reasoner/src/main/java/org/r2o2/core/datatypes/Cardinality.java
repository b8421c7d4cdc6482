package org.r2o2.core.datatypes;

import java.math.BigInteger;
import java.util.Objects;

/** The size of a set: a natural number of any magnitude, or infinity. */
public final class Cardinality implements Comparable<Cardinality> {
  public static final Cardinality ZERO = of(0);
  public static final Cardinality ONE = of(1);
  public static final Cardinality INFINITE = new Cardinality(null);

  /** Null for infinity. */
  private final BigInteger value;

  private Cardinality(BigInteger value) {
    this.value = value;
  }

  public static Cardinality of(long value) {
    return of(BigInteger.valueOf(value));
  }

  public static Cardinality of(BigInteger value) {
    if (value.signum() < 0) {
      throw new IllegalArgumentException("a cardinality cannot be negative: " + value);
    }
    return new Cardinality(value);
  }

  public boolean isZero() {
    return value != null && value.signum() == 0;
  }

  public boolean isInfinite() {
    return value == null;
  }

  public boolean isAtLeast(Cardinality other) {
    return compareTo(other) >= 0;
  }

  /** The number; throws {@link ArithmeticException} for infinity. */
  public BigInteger toBigInteger() {
    if (value == null) {
      throw new ArithmeticException("the cardinality is infinite");
    }
    return value;
  }

  public Cardinality add(Cardinality other) {
    return value == null || other.value == null ? INFINITE : of(value.add(other.value));
  }

  /** Removes a finite number of elements. */
  public Cardinality subtract(long count) {
    return value == null ? INFINITE : of(value.subtract(BigInteger.valueOf(count)));
  }

  public Cardinality multiply(Cardinality other) {
    if (isZero() || other.isZero()) {
      return ZERO;
    }
    return value == null || other.value == null ? INFINITE : of(value.multiply(other.value));
  }

  public Cardinality min(Cardinality other) {
    return isAtLeast(other) ? other : this;
  }

  @Override
  public int compareTo(Cardinality other) {
    return value == null || other.value == null
        ? Boolean.compare(value == null, other.value == null)
        : value.compareTo(other.value);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Cardinality && Objects.equals(value, ((Cardinality) other).value);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(value);
  }

  @Override
  public String toString() {
    return value == null ? "infinite" : value.toString();
  }
}
