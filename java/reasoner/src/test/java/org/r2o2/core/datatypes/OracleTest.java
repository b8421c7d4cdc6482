package org.r2o2.core.datatypes;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.xml.sax.SAXException;

/**
 * Compares random Boolean combinations of facets with the JDK's validator. Each family of cases has
 * a finite universe, whose enumeration also gives the expected cardinality. The system property
 * {@code trials} makes a longer run.
 */
class OracleTest {
  private static final int TRIALS = Integer.getInteger("trials", 25);
  private static final List<Facet> BOUNDS =
      List.of(Facet.MIN_INCLUSIVE, Facet.MIN_EXCLUSIVE, Facet.MAX_INCLUSIVE, Facet.MAX_EXCLUSIVE);

  private final Random random = new Random(1);

  /** A value set, with the indexes of the lexical forms that the oracle puts into it. */
  private record Sample(ValueSet set, BitSet expected, String description) {}

  @Test
  void patternsAndLengths() throws SAXException {
    List<String> texts = new ArrayList<>(List.of(""));
    for (int index = 0; texts.get(index).length() < 3; index++) {
      for (String symbol : List.of("a", "b", "É", "1", "-", " ")) {
        texts.add(texts.get(index) + symbol);
      }
    }
    ValueSet universe = restrict(Datatype.STRING, Facet.PATTERN, "[abÉ1\\- ]{0,3}");
    compare(
        Datatype.STRING,
        texts,
        universe,
        () ->
            random.nextInt(4) > 0
                ? Map.entry(Facet.PATTERN, createPattern(3))
                : Map.entry(
                    pick(List.of(Facet.LENGTH, Facet.MIN_LENGTH, Facet.MAX_LENGTH)),
                    "" + random.nextInt(4)));
  }

  private String createPattern(int depth) {
    if (depth == 0) {
      return pick(
          List.of(
              "a",
              "b",
              "É",
              ".",
              "\\d",
              "\\D",
              "\\w",
              "\\W",
              "\\s",
              "\\i",
              "\\c",
              "\\p{Lu}",
              "\\P{L}",
              "\\p{IsBasicLatin}",
              "[a-z]",
              "[^a1]",
              "[\\w-[b]]",
              "[a-[a]]",
              "[-a]",
              "\\-",
              "^",
              "()"));
    }
    String left = createPattern(random.nextInt(depth));
    return switch (random.nextInt(4)) {
      case 0 -> "(" + left + "|" + createPattern(depth - 1) + ")";
      case 1 -> left + createPattern(depth - 1);
      default ->
          "("
              + createPattern(depth - 1)
              + ")"
              + pick(List.of("*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"));
    };
  }

  @Test
  void decimals() throws SAXException {
    List<String> numbers =
        IntStream.rangeClosed(-120, 120)
            .mapToObj(n -> BigDecimal.valueOf(n, 2).toString())
            .toList();
    ValueSet universe =
        restrict(Datatype.DECIMAL, Facet.FRACTION_DIGITS, "2")
            .intersect(selectBetween(Datatype.DECIMAL, "-1.2", "1.2"));
    compare(
        Datatype.DECIMAL,
        numbers,
        universe,
        () ->
            random.nextInt(3) > 0
                ? Map.entry(pick(BOUNDS), pick(numbers) + pick(List.of("", "5")))
                : Map.entry(
                    pick(List.of(Facet.TOTAL_DIGITS, Facet.FRACTION_DIGITS)),
                    "" + (1 + random.nextInt(3))));
  }

  @Test
  void floats() throws SAXException {
    List<String> numbers =
        Stream.iterate(-1.000002f, Math::nextUp).limit(60).map(String::valueOf).toList();
    ValueSet universe = selectBetween(Datatype.FLOAT, numbers.getFirst(), numbers.getLast());
    compare(Datatype.FLOAT, numbers, universe, () -> Map.entry(pick(BOUNDS), pick(numbers)));
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 2024-02-28 2024-02-29 2024-03-01 2024-03-02",
    "G_YEAR, 1999 2000 2001",
    "G_YEAR_MONTH, 2023-12 2024-01 2024-02",
    "G_MONTH_DAY, --02-28 --02-29 --03-01",
    "G_DAY, ---14 ---15 ---16",
    "G_MONTH, --02 --03 --04",
    "DATE_TIME, 2024-02-29T00:00:00 2024-02-29T14:00:00 2024-02-29T14:00:00.5 2024-03-01T04:00:00"
  })
  void calendarValuesInSeveralZones(Datatype datatype, String localForms) throws SAXException {
    List<String> forms = new ArrayList<>();
    for (String local : localForms.split(" ")) {
      Stream.of("", "Z", "+14:00", "-14:00", "+10:00", "-10:00", "+00:01", "-09:59")
          .forEach(zone -> forms.add(local + zone));
    }
    compare(
        datatype, forms, enumerate(datatype, forms), () -> Map.entry(pick(BOUNDS), pick(forms)));
  }

  @Test
  void durations() throws SAXException {
    List<String> forms = new ArrayList<>();
    for (String magnitude :
        "1M 2M 1Y 13M 1M1D 27D 28D 30D 31D 32D 59D 62D 63D 365D 366D 367D T1S".split(" ")) {
      forms.addAll(List.of("P" + magnitude, "-P" + magnitude));
    }
    ValueSet universe = enumerate(Datatype.DURATION, forms);
    compare(Datatype.DURATION, forms, universe, () -> Map.entry(pick(BOUNDS), pick(forms)));
  }

  /**
   * Mutates well-formed literals. The samples avoid what differs between XML Schema 1.0 and 1.1.
   */
  @ParameterizedTest
  @CsvSource({
    "DECIMAL, -12.50",
    "BYTE, +127",
    "UNSIGNED_SHORT, 65535",
    "DOUBLE, -1.5E-3",
    "BOOLEAN, true",
    "DATE_TIME, 2024-02-29T13:59:59.5-13:59",
    "DATE, 2023-02-28Z",
    "TIME, 23:10:10+14:00",
    "G_MONTH_DAY, --02-29",
    "G_DAY, ---31",
    "G_YEAR_MONTH, 2024-12",
    "DURATION, -P1Y2M3DT4H5M66S",
    "HEX_BINARY, 0aF1",
    "BASE64_BINARY, Cg==",
    "LANGUAGE, abcdefgh-1",
    "NCNAME, a-1",
    "NAME, a:1",
    "NMTOKEN, 1a"
  })
  void lexicalForms(Datatype datatype, String wellFormed) throws SAXException {
    XmlSchemaOracle oracle = new XmlSchemaOracle(datatype, null, null);
    for (int trial = 0; trial < 8 * TRIALS; trial++) {
      int index = random.nextInt(wellFormed.length());
      String mutant =
          wellFormed.substring(0, index)
              + pick(List.of("", "0", "1", "3", "9", "-", "+", ":", " ", "a", "T"))
              + wellFormed.substring(index + random.nextInt(2));
      assertEquals(oracle.accepts(mutant), datatype.parse(mutant) != null, mutant);
    }
  }

  private void compare(
      Datatype datatype,
      List<String> forms,
      ValueSet universe,
      Supplier<Map.Entry<Facet, String>> facets)
      throws SAXException {
    List<Sample> samples = new ArrayList<>();
    for (int trial = 0; trial < TRIALS; trial++) {
      Map.Entry<Facet, String> facet = facets.get();
      XmlSchemaOracle oracle = new XmlSchemaOracle(datatype, facet.getKey(), facet.getValue());
      BitSet expected = new BitSet();
      IntStream.range(0, forms.size())
          .filter(i -> oracle.accepts(forms.get(i)))
          .forEach(expected::set);
      samples.add(
          new Sample(
              restrict(datatype, facet.getKey(), facet.getValue()), expected, facet.toString()));
    }
    for (int index = 0; index < 3; index++) {
      BitSet expected = new BitSet();
      random.ints(3, 0, forms.size()).forEach(expected::set);
      List<String> members = expected.stream().mapToObj(forms::get).toList();
      samples.add(new Sample(enumerate(datatype, members), expected, members.toString()));
    }
    for (int trial = 0; trial < 5 * samples.size(); trial++) {
      Sample sample =
          trial < samples.size() ? samples.get(trial) : combine(samples, 2, forms.size());
      for (int index = 0; index < forms.size(); index++) {
        assertEquals(
            sample.expected.get(index),
            sample.set.contains(datatype.parse(forms.get(index))),
            "'" + forms.get(index) + "' in " + sample.description);
      }
      int count = sample.expected.cardinality();
      ValueSet finite = sample.set.intersect(universe);
      assertEquals(Cardinality.of(count), finite.count(), sample.description);
      assertEquals(Cardinality.of(Math.min(count, 3)), finite.countUpTo(Cardinality.of(3)));
      assertEquals(count == 0, finite.isEmpty(), sample.description);
      assertEquals(count == forms.size(), universe.isSubsetOf(sample.set), sample.description);
    }
  }

  private Sample combine(List<Sample> samples, int depth, int universeSize) {
    if (depth == 0) {
      return pick(samples);
    }
    Sample left = combine(samples, depth - 1, universeSize);
    Sample right = combine(samples, random.nextInt(depth), universeSize);
    BitSet expected = (BitSet) left.expected.clone();
    String operands = "(" + left.description + ", " + right.description + ")";
    switch (random.nextInt(4)) {
      case 0 -> {
        expected.or(right.expected);
        return new Sample(left.set.union(right.set), expected, "union" + operands);
      }
      case 1 -> {
        expected.and(right.expected);
        return new Sample(left.set.intersect(right.set), expected, "intersection" + operands);
      }
      case 2 -> {
        expected.andNot(right.expected);
        return new Sample(left.set.subtract(right.set), expected, "difference" + operands);
      }
      default -> {
        expected.flip(0, universeSize);
        return new Sample(left.set.complement(), expected, "complement(" + left.description + ")");
      }
    }
  }

  private static ValueSet enumerate(Datatype datatype, List<String> forms) {
    return ValueSet.of(forms.stream().map(datatype::parse).toList());
  }

  private static ValueSet selectBetween(Datatype datatype, String minimum, String maximum) {
    return restrict(datatype, Facet.MIN_INCLUSIVE, minimum)
        .intersect(restrict(datatype, Facet.MAX_INCLUSIVE, maximum));
  }

  private static ValueSet restrict(Datatype datatype, Facet facet, String value) {
    return datatype.restrict(facet, Datatype.STRING.parse(value));
  }

  private <T> T pick(List<T> items) {
    return items.get(random.nextInt(items.size()));
  }
}
