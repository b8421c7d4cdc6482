package org.r2o2.core.datatypes;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes and corner cases that follow from the specifications and that no enumeration reaches. */
class ValueSetTest {
  private static ValueSet restrict(Datatype datatype, String facets) {
    ValueSet values = datatype.getValues();
    for (String facet : facets == null ? new String[0] : facets.split(" ")) {
      String[] parts = facet.split("=", 2);
      values =
          values.intersect(
              datatype.restrict(
                  Facet.findByIri(
                      (parts[0].equals("langRange") ? Datatype.RDF : Datatype.XSD) + parts[0]),
                  Datatype.STRING.parse(parts[1])));
    }
    return values;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          BOOLEAN; ; 2
          BYTE; ; 256
          UNSIGNED_LONG; ; 18446744073709551616
          INTEGER; minExclusive=-0.5 maxInclusive=5/2; 3
          INTEGER; maxExclusive=-2147483648; infinite
          RATIONAL; minInclusive=1/3 maxInclusive=2/6; 1
          DECIMAL; minInclusive=1/3 maxInclusive=2/6; 0
          DECIMAL; minExclusive=0 maxExclusive=0.0000001; infinite
          DECIMAL; totalDigits=1; 37
          DECIMAL; totalDigits=2 fractionDigits=0; 199
          FLOAT; ; 4278190083
          DOUBLE; ; 18437736874454810627
          DOUBLE; minInclusive=0 maxInclusive=-0; 2
          DOUBLE; minExclusive=-0 maxExclusive=4.9E-324; 0
          FLOAT; minInclusive=INF; 1
          FLOAT; maxInclusive=NaN; 0
          STRING; length=0; 1
          STRING; maxLength=1; 1112062
          STRING; pattern=. ; 1112059
          STRING; pattern=a* minLength=3000000000 maxLength=5000000000; 2000000001
          STRING; pattern=(aa)* length=2147483647; 0
          STRING; pattern=a*b* length=1000000000; 1000000001
          STRING; pattern=[01]{64}; 18446744073709551616
          STRING; pattern=a{2,3} minLength=4; 0
          STRING; pattern=a+ minLength=4; infinite
          STRING; langRange=*; 0
          PLAIN_LITERAL; length=0 langRange=en; infinite
          PLAIN_LITERAL; langRange=en langRange=de; 0
          LANGUAGE; maxLength=2; 2756
          ANY_URI; pattern=a|b; 2
          HEX_BINARY; maxLength=2; 65793
          BASE64_BINARY; minLength=9; infinite
          DATE_TIME; minInclusive=2024-01-01T00:00:00Z maxInclusive=2024-01-01T00:00:00Z; 1681
          DATE_TIME; minInclusive=2024-01-01T00:00:00 maxInclusive=2024-01-01T00:00:00; 1
          DATE_TIME_STAMP; minInclusive=2024-01-01T00:00:00 maxInclusive=2024-01-02T04:00:00; 0
          DATE; minInclusive=2024-01-01 maxInclusive=2024-01-02; 2
          DATE; minInclusive=2024-01-01Z maxInclusive=2024-01-01Z; 1
          DATE; minInclusive=2024-01-01+12:00 maxInclusive=2024-01-01+12:00; 2
          G_YEAR; minExclusive=-0001 maxExclusive=0001; 1682
          G_MONTH; ; 20184
          G_MONTH_DAY; ; 615612
          G_DAY; minExclusive=---31; 0
          TIME; maxExclusive=00:00:00; 0
          TIME; maxInclusive=00:00:00+14:00; 1
          YEAR_MONTH_DURATION; minInclusive=P1Y maxExclusive=P2Y; 12
          DURATION; minInclusive=P1M maxInclusive=P1M; 1
          DAY_TIME_DURATION; minInclusive=P1M maxInclusive=P31D; 0
          """)
  void countsExactly(Datatype datatype, String facets, String expected) {
    ValueSet values = restrict(datatype, facets);

    assertEquals(expected, values.count().toString());
    assertEquals(expected.equals("0"), values.isEmpty());
  }

  @Test
  void comparesAHugeCardinalityWithoutComputingIt() {
    assertTrue(restrict(Datatype.STRING, "maxLength=2147483647").hasAtLeast(Long.MAX_VALUE));
    assertTrue(restrict(Datatype.TOKEN, "length=2147483647").hasAtLeast(Long.MAX_VALUE));
  }

  @ParameterizedTest
  @CsvSource({
    "BYTE, SHORT",
    "INTEGER, DECIMAL",
    "DECIMAL, RATIONAL",
    "RATIONAL, REAL",
    "LANGUAGE, NCNAME",
    "NCNAME, NAME",
    "NAME, NMTOKEN",
    "NMTOKEN, TOKEN",
    "TOKEN, NORMALIZED_STRING",
    "NORMALIZED_STRING, STRING",
    "STRING, PLAIN_LITERAL",
    "LANG_STRING, PLAIN_LITERAL",
    "DATE_TIME_STAMP, DATE_TIME",
    "DAY_TIME_DURATION, DURATION"
  })
  void aSubtypeIsAProperSubset(Datatype sub, Datatype sup) {
    assertTrue(sub.getValues().isSubsetOf(sup.getValues()));
    assertFalse(sup.getValues().isSubsetOf(sub.getValues()));
  }

  @ParameterizedTest
  @CsvSource({
    "DOUBLE, +INF, DOUBLE, 1e999, true",
    "DOUBLE, NaN, DOUBLE, NaN, true",
    "DOUBLE, 0.0, DOUBLE, -0.0, false",
    "DOUBLE, 1, FLOAT, 1, false",
    "RATIONAL, 6/4, DECIMAL, 1.50, true",
    "TOKEN, ' a  b ', STRING, a b, true",
    "ANY_URI, a, STRING, a, false",
    "HEX_BINARY, '', BASE64_BINARY, '', false",
    "DATE_TIME, 2023-12-31T24:00:00Z, DATE_TIME, 2024-01-01T00:00:00.000-00:00, true",
    "DATE_TIME, 2024-01-01T01:00:00+01:00, DATE_TIME, 2024-01-01T00:00:00Z, false",
    "DATE_TIME, 2024-01-01T00:00:00.0000000001, DATE_TIME, 2024-01-01T00:00:00, false",
    "DURATION, P1D, DAY_TIME_DURATION, PT24H, true",
    "XML_LITERAL, <a x=\"1\" y=\"2\"/>, XML_LITERAL, <a y=\"2\" x=\"&#49;\"></a>, true",
    "XML_LITERAL, <a>b</a>, XML_LITERAL, <a/>b, false"
  })
  void identifiesValues(
      Datatype leftType, String left, Datatype rightType, String right, boolean expected) {
    assertEquals(expected, leftType.parse(left).equals(rightType.parse(right)));
  }

  @ParameterizedTest
  @CsvSource({
    "FLOAT, MIN_INCLUSIVE, INTEGER, 38, 38, true",
    "FLOAT, MAX_INCLUSIVE, DECIMAL, 0.1, 0.1, true",
    "DECIMAL, MIN_INCLUSIVE, DOUBLE, 0.1, 0.1, true",
    "INTEGER, MAX_EXCLUSIVE, DOUBLE, INF, 7, true",
    "INTEGER, MIN_EXCLUSIVE, FLOAT, NaN, 7, false",
    "DATE_TIME, MIN_INCLUSIVE, DATE, 2024-01-01, 2024-01-01T00:00:00, true",
    "DATE, MIN_INCLUSIVE, DATE_TIME, 2024-01-01T00:00:01, 2024-01-01, false",
    "DATE, MAX_EXCLUSIVE, G_YEAR, -1000000000000, -1000000000001-12-31, true",
    "STRING, MAX_LENGTH, DECIMAL, 1.0, 😀, true"
  })
  void readsABoundOfANeighbouringTypeByItsValue(
      Datatype datatype,
      Facet facet,
      Datatype boundType,
      String bound,
      String value,
      boolean expected) {
    assertEquals(
        expected, datatype.restrict(facet, boundType.parse(bound)).contains(datatype.parse(value)));
  }

  @ParameterizedTest
  @CsvSource({
    "en, EN-us, true",
    "en, eng, false",
    "de-DE, de-Latn-DE, true",
    "de-DE, de-x-DE, false",
    "*-CH, fr-CH, true",
    "*, x-test, true"
  })
  void filtersLanguageTags(String range, String tag, boolean expected) {
    ValueSet values = restrict(Datatype.PLAIN_LITERAL, "langRange=" + range);

    assertEquals(expected, values.contains(DataValue.parseTaggedString("a", tag)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          STRING; pattern=(a; expected ')'
          STRING; pattern=a**; nothing to repeat
          STRING; pattern=\\bword; no escape \\b
          STRING; pattern=\\p{Foo}; unknown Unicode category
          STRING; pattern=[b-a]; ends before it starts
          STRING; pattern=[ab]*a[ab]{40}; too large an automaton
          STRING; pattern=a{2000000000}; too large an automaton
          STRING; maxLength=-1; does not apply
          STRING; minInclusive=a; does not apply
          BOOLEAN; length=1; does not apply
          DECIMAL; totalDigits=1001; the limit is 1000
          DURATION; minInclusive=P20000Y; 10000 years
          PLAIN_LITERAL; langRange=en_US; not a language range
          """)
  void refusesABadFacetWithItsCause(Datatype datatype, String facet, String expected) {
    String message =
        assertThrows(DatatypeException.class, () -> restrict(datatype, facet)).getMessage();

    assertTrue(message.contains(expected), message);
  }

  @Test
  void findsTheDecimalScaleOfEveryPowerOfFive() {
    for (int exponent = 1; exponent < 3000; exponent++) {
      BigInteger power = BigInteger.valueOf(5).pow(exponent);
      assertEquals(exponent, Rational.of(BigInteger.ONE, power).getDecimalScale());
      assertEquals(-1, Rational.of(BigInteger.ONE, power.add(BigInteger.TWO)).getDecimalScale());
    }
  }
}
