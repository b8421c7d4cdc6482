package org.r2o2.io.output;

import java.util.regex.Pattern;

/**
 * Formats the cells of a CSV or TSV file. Text that a spreadsheet would take for a formula, a
 * number, a date or a Boolean gets a leading apostrophe. So does text that starts with one, so that
 * removing one leading apostrophe restores every cell.
 */
public final class TableCells {
  /** Spreadsheets in East Asian locales also evaluate the full-width forms. */
  private static final String GUARDED_STARTS = "=+-@'\uFF1D\uFF0B\uFF0D\uFF20";

  /** No longer text is converted to a number or a date. */
  private static final int MAX_CONVERTED_LENGTH = 310;

  private static final Pattern CONVERTED_TEXT =
      Pattern.compile(
          "(?i)(?:true|false|#[a-z/0]+[!?]?)\\s*+|(?=\\D*+\\d)(?:[\\d\\s.,:/%+()\\p{Sc}-]++|[ap]m"
              + "|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+|(?<=[\\d.])[etz])++");
  private static final Pattern SIGNED_NUMBER =
      Pattern.compile("[+-](?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

  private TableCells() {}

  public static String formatText(String text) {
    return quote(hasGuardedStart(text) || isConverted(text) ? "'" + text : text);
  }

  /** For a number, a date or a Boolean, which may be converted but not evaluated. */
  public static String formatValue(String lexicalForm) {
    boolean isGuarded =
        hasGuardedStart(lexicalForm) && !SIGNED_NUMBER.matcher(lexicalForm).matches();
    return quote(isGuarded ? "'" + lexicalForm : lexicalForm);
  }

  /** Leading space and control characters count, because some importers strip them. */
  private static boolean hasGuardedStart(String text) {
    if (text.isEmpty()) {
      return false;
    }
    char first = text.charAt(0);
    return first <= ' '
        || GUARDED_STARTS.indexOf(first) >= 0
        || Character.isSpaceChar(first)
        || Character.getType(first) == Character.FORMAT;
  }

  private static boolean isConverted(String text) {
    return !text.startsWith("http")
        && text.length() <= MAX_CONVERTED_LENGTH
        && CONVERTED_TEXT.matcher(text).matches();
  }

  /** Quotes a cell with any of the separators that an importer may guess. */
  private static String quote(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c <= ' ' || c == ',' || c == ';' || c == '"') {
        return "\"" + text.replace("\"", "\"\"") + "\"";
      }
    }
    return text;
  }
}
