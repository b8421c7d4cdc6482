package org.r2o2.io.obo;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.r2o2.io.document.Document;

/**
 * The lines of an OBO file, rewritten where the OWL API's parser rejects common syntax variants.
 */
final class OboLineReader extends BufferedReader {
  private static final Pattern FREE_TEXT = Pattern.compile("\\s*(name|comment|remark|created_by):");
  private static final Pattern QUALIFIER_BLOCK =
      Pattern.compile(
          "\\{(\\s*+[^\\s={},]++\\s*+=\\s*+(\"([^\"\\\\]|\\\\.)*+\"|[^\\s\",{}]++)\\s*+,?+)++}\\s*(!.*)?");
  private static final Pattern UNTYPED_VALUE =
      Pattern.compile("(property_value:\\s*\\S+\\s+\"([^\"\\\\]|\\\\.)*+\")(\\s*([!{].*)?)");

  private final Set<Integer> skippedLines;
  private int lineNumber;
  private boolean inInstance;

  OboLineReader(Document document, Set<Integer> skippedLines) throws IOException {
    super(document.openReader());
    this.skippedLines = skippedLines;
  }

  /** Whether the latest stanza header was [Instance], which the parser sees as [Term]. */
  boolean isInInstance() {
    return inInstance;
  }

  @Override
  public String readLine() throws IOException {
    String line = super.readLine();
    lineNumber++;
    if (line == null) {
      return null;
    }
    if (!skippedLines.isEmpty() && skippedLines.contains(lineNumber)) {
      return "";
    }
    if (line.stripLeading().startsWith("[")) {
      inInstance = line.contains("[Instance]");
      return line.replace("[Instance]", "[Term]");
    }
    if (line.startsWith("property_value:")) {
      Matcher untyped = UNTYPED_VALUE.matcher(line);
      return untyped.matches() ? untyped.group(1) + " xsd:string" + untyped.group(3) : line;
    }
    return line.indexOf('{') >= 0 && FREE_TEXT.matcher(line).lookingAt()
        ? escapeBraces(line)
        : line;
  }

  /** Escapes each opening brace that does not start the trailing qualifier block. */
  private static String escapeBraces(String line) {
    StringBuilder escaped = new StringBuilder();
    Matcher block = QUALIFIER_BLOCK.matcher(line);
    boolean afterBackslash = false;
    for (int i = 0; i < line.length(); i++) {
      char c = line.charAt(i);
      if (c == '{' && !afterBackslash) {
        if (block.region(i, line.length()).matches()) {
          return escaped.append(line, i, line.length()).toString();
        }
        escaped.append('\\');
      }
      escaped.append(c);
      afterBackslash = c == '\\' && !afterBackslash;
    }
    return escaped.toString();
  }
}
