package org.r2o2.core.datatypes;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** A rational number in lowest terms. */
public final class Rational implements Comparable<Rational> {
  public static final Rational ZERO = of(0);
  private static final int DOUBLE_PRECISION_BITS = 53;
  private static final BigInteger FIVE = BigInteger.valueOf(5);

  private final BigInteger numerator;
  private final BigInteger denominator;

  private Rational(BigInteger numerator, BigInteger denominator) {
    this.numerator = numerator;
    this.denominator = denominator;
  }

  public static Rational of(long value) {
    return of(BigInteger.valueOf(value));
  }

  public static Rational of(BigInteger value) {
    return new Rational(value, BigInteger.ONE);
  }

  public static Rational of(BigDecimal value) {
    return value.scale() <= 0
        ? of(value.toBigIntegerExact())
        : of(value.unscaledValue(), BigInteger.TEN.pow(value.scale()));
  }

  /** The denominator must be positive. */
  public static Rational of(BigInteger numerator, BigInteger denominator) {
    if (denominator.equals(BigInteger.ONE)) {
      return of(numerator);
    }
    BigInteger divisor = numerator.gcd(denominator);
    return new Rational(numerator.divide(divisor), denominator.divide(divisor));
  }

  public Rational add(Rational other) {
    if (denominator.equals(other.denominator)) {
      return of(numerator.add(other.numerator), denominator);
    }
    return of(
        numerator.multiply(other.denominator).add(other.numerator.multiply(denominator)),
        denominator.multiply(other.denominator));
  }

  public Rational add(long other) {
    return add(of(other));
  }

  public Rational subtract(Rational other) {
    return add(other.negate());
  }

  public Rational multiply(BigInteger factor) {
    return of(numerator.multiply(factor), denominator);
  }

  /** The divisor must be positive. */
  public Rational divide(long divisor) {
    return of(numerator, denominator.multiply(BigInteger.valueOf(divisor)));
  }

  public Rational multiply(Rational other) {
    return of(numerator.multiply(other.numerator), denominator.multiply(other.denominator));
  }

  /** The divisor must not be zero. */
  public Rational divide(Rational divisor) {
    BigInteger scaled = numerator.multiply(divisor.denominator);
    return of(
        divisor.signum() < 0 ? scaled.negate() : scaled,
        denominator.multiply(divisor.numerator.abs()));
  }

  /** The exponent must not be negative. */
  public Rational pow(int exponent) {
    return new Rational(numerator.pow(exponent), denominator.pow(exponent));
  }

  public Rational abs() {
    return signum() < 0 ? negate() : this;
  }

  /** The number of bits in the longer of numerator and denominator. */
  public int getBitLength() {
    return Math.max(numerator.abs().bitLength(), denominator.bitLength());
  }

  /** Rounds toward zero. */
  public BigInteger truncate() {
    return numerator.divide(denominator);
  }

  public double toDouble() {
    if (getBitLength() <= DOUBLE_PRECISION_BITS) {
      return numerator.doubleValue() / denominator.doubleValue();
    }
    return toBigDecimal().doubleValue();
  }

  public Rational negate() {
    return new Rational(numerator.negate(), denominator);
  }

  public int signum() {
    return numerator.signum();
  }

  public boolean isInteger() {
    return denominator.equals(BigInteger.ONE);
  }

  public BigInteger floor() {
    return isInteger()
        ? numerator
        : numerator.subtract(numerator.mod(denominator)).divide(denominator);
  }

  public BigInteger ceiling() {
    return isInteger() ? numerator : floor().add(BigInteger.ONE);
  }

  /** The least number of fraction digits that writes the number exactly, or -1 if none does. */
  public int getDecimalScale() {
    if (isInteger()) {
      return 0;
    }
    int twos = denominator.getLowestSetBit();
    BigInteger oddPart = denominator.shiftRight(twos);
    // Only one power of five has this bit length.
    int fives = (int) Math.ceil((oddPart.bitLength() - 1) * Math.log(2) / Math.log(5));
    return FIVE.pow(fives).equals(oddPart) ? Math.max(twos, fives) : -1;
  }

  /** Exact for a decimal number, and otherwise more precise than a double. */
  public BigDecimal toBigDecimal() {
    MathContext precision = getDecimalScale() < 0 ? MathContext.DECIMAL128 : MathContext.UNLIMITED;
    return new BigDecimal(numerator).divide(new BigDecimal(denominator), precision);
  }

  /** Decimal notation if the number has one, and otherwise a fraction. */
  String format() {
    return isInteger() || getDecimalScale() < 0 ? toString() : toBigDecimal().toPlainString();
  }

  @Override
  public int compareTo(Rational other) {
    return denominator.equals(other.denominator)
        ? numerator.compareTo(other.numerator)
        : numerator.multiply(other.denominator).compareTo(other.numerator.multiply(denominator));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Rational
        && numerator.equals(((Rational) other).numerator)
        && denominator.equals(((Rational) other).denominator);
  }

  @Override
  public int hashCode() {
    return numerator.hashCode() + 1_000_003 * denominator.hashCode();
  }

  @Override
  public String toString() {
    if (isInteger() && numerator.bitLength() < Long.SIZE) {
      return Long.toString(numerator.longValue());
    }
    return isInteger() ? numerator.toString() : numerator + "/" + denominator;
  }
}
