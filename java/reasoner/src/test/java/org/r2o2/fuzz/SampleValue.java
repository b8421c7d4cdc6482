package org.r2o2.fuzz;

import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The oracle's own data values. They share no code with the datatype library. */
sealed interface SampleValue {
  /** Whether this value is less (-1), equal (0) or greater (1); null if it is incomparable. */
  default Integer compareWith(SampleValue bound) {
    return null;
  }

  /** A number that is not a decimal is slightly greater than its approximation. */
  record Real(BigDecimal approximation, Kind kind) implements SampleValue {
    public Real {
      approximation = approximation.stripTrailingZeros();
    }

    boolean isInteger() {
      return kind == Kind.DECIMAL && approximation.scale() <= 0;
    }

    @Override
    public Integer compareWith(SampleValue bound) {
      Real other =
          bound instanceof Ieee ieee
              ? new Real(new BigDecimal(ieee.number().toString()), Kind.DECIMAL)
              : (Real) bound;
      int order = approximation.compareTo(other.approximation);
      return Integer.signum(order != 0 ? order : kind.compareTo(other.kind));
    }
  }

  /** The narrowest kind of a real number. */
  enum Kind {
    DECIMAL,
    RATIONAL,
    IRRATIONAL
  }

  /** A Float or a Double. */
  record Ieee(Number number) implements SampleValue {
    @Override
    public Integer compareWith(SampleValue bound) {
      double left = number.doubleValue();
      double right =
          (bound instanceof Real real ? real.approximation() : ((Ieee) bound).number).doubleValue();
      if (left == right) {
        return 0;
      }
      return Double.isNaN(left) || Double.isNaN(right) ? null : Double.compare(left, right);
    }
  }

  /** The tag is empty for a string without one, and for a URI. */
  record Text(String text, String tag, boolean isUri) implements SampleValue {}

  /** A value of a type that has at most a length: Boolean, binary or XML. */
  record Opaque(String type, int length, String content) implements SampleValue {}

  /** A date or time by its local start. The offset is null without a time zone. */
  record Calendar(String type, LocalDateTime start, ZoneOffset offset) implements SampleValue {
    @Override
    public Integer compareWith(SampleValue bound) {
      Calendar other = (Calendar) bound;
      if ((offset == null) == (other.offset == null)) {
        return compareAt(ZoneOffset.UTC, other);
      }
      int earliest = compareAt(ZoneOffset.ofHours(14), other);
      return earliest == compareAt(ZoneOffset.ofHours(-14), other) ? earliest : null;
    }

    private int compareAt(ZoneOffset imputed, Calendar other) {
      return Integer.signum(
          start
              .toInstant(Objects.requireNonNullElse(offset, imputed))
              .compareTo(other.start.toInstant(Objects.requireNonNullElse(other.offset, imputed))));
    }
  }

  /** A duration. */
  record Span(long months, long milliseconds) implements SampleValue {
    @Override
    public Integer compareWith(SampleValue bound) {
      List<Integer> orders =
          Stream.of("1696-09", "1697-02", "1903-03", "1903-07")
              .map(month -> YearMonth.parse(month).atDay(1).atStartOfDay())
              .map(start -> Integer.signum(addTo(start).compareTo(((Span) bound).addTo(start))))
              .distinct()
              .toList();
      return orders.size() == 1 ? orders.getFirst() : null;
    }

    private LocalDateTime addTo(LocalDateTime start) {
      return start.plusMonths(months).plus(milliseconds, ChronoUnit.MILLIS);
    }
  }
}
