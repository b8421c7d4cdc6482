package org.r2o2.io.imports;

import java.io.IOException;
import java.io.Reader;
import java.util.regex.Pattern;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.Messages;

/** The syntaxes that can be read. Detection uses only the content, since ".owl" may be any. */
enum DocumentSyntax {
  /** RDF/XML or OWL/XML: the root element distinguishes them. */
  XML("XML"),
  FUNCTIONAL("functional syntax"),
  MANCHESTER("Manchester syntax"),
  /** Also N-Triples, TriG and N-Quads. */
  TURTLE("Turtle"),
  /** JSON-LD or OBO Graphs. */
  JSON("JSON"),
  OBO("OBO");

  private static final int HEAD_LENGTH = 1 << 16;

  private final String displayName;

  DocumentSyntax(String displayName) {
    this.displayName = displayName;
  }

  @Override
  public String toString() {
    return displayName;
  }

  /** The document's syntax; a document in none of them is refused. */
  static DocumentSyntax detect(Document document) throws IOException {
    String head = readHead(document);
    if (matchesPrefix(head, "(Prefix|Ontology)\\s*\\(")) {
      return FUNCTIONAL;
    }
    if (matchesPrefix(head, "Prefix:\\s*[^\\s:]*:\\s*<|Ontology:")) {
      return MANCHESTER;
    }
    if (matchesPrefix(head, "(?i)<!doctype\\s+html|<html[\\s>]|<head>|<body[\\s>]")) {
      throw document.createError("it is an HTML page, not an ontology");
    }
    if (matchesPrefix(
        head, "<[?!]|<[\\w.:-]+(\\s|/>)|<[\\w.-]+>(?!\\s+a\\s|\\s+<\\S+>\\s+\\S+\\s*[.;,])")) {
      return XML;
    }
    if (matchesPrefix(
        head,
        "@prefix|@base|(?i:prefix\\s+\\S*:|base)\\s*<|<\\S*>|_:\\S|\\[\\s*(]\\s*)?(a\\s|<)"
            + "|((?i:graph)|\\{)\\s*(<|_:|\\[)")) {
      return TURTLE;
    }
    if (matchesPrefix(head, "\\{|\\[\\s*[{\\]]")) {
      return JSON;
    }
    if (matchesPrefix(head, "[\\w-]+:|\\[")
        && Pattern.compile("(?m)^\\s{0,80}(format-version:|\\[(Term|Typedef|Instance)])")
            .matcher(head)
            .find()) {
      return OBO;
    }
    throw document.createError(describeUnknownFormat(head));
  }

  private static String describeUnknownFormat(String head) {
    if (head.isEmpty()) {
      return "it is empty, or holds only comments";
    }
    if (head.startsWith("version https://git-lfs")) {
      return "it is a Git LFS pointer; fetch the ontology with 'git lfs pull'";
    }
    if (head.startsWith("PK\3\4")) {
      return "it is a ZIP archive; unpack it first";
    }
    if (head.indexOf('\0') >= 0) {
      return "it is binary data, not an ontology";
    }
    String start = head.substring(0, Math.min(head.length(), 60)).lines().findFirst().orElse("");
    return "it is not an ontology in RDF/XML, Turtle, TriG, N-Quads, OWL/XML, functional syntax,"
        + " Manchester syntax, OBO, OBO Graphs or JSON-LD\nIt begins: "
        + Messages.abbreviate(start);
  }

  /** The start of the text, after any leading white space and comments. */
  private static String readHead(Document document) throws IOException {
    try (Reader text = document.openLenientReader()) {
      boolean inComment = false;
      for (int c = text.read(); c >= 0; c = text.read()) {
        inComment = inComment ? c != '\n' && c != '\r' : c == '#' || c == '!';
        if (!inComment && !Character.isWhitespace(c)) {
          char[] head = new char[HEAD_LENGTH];
          head[0] = (char) c;
          return new String(head, 0, 1 + Math.max(0, text.read(head, 1, HEAD_LENGTH - 1)));
        }
      }
      return "";
    }
  }

  private static boolean matchesPrefix(String head, String pattern) {
    return Pattern.compile(pattern).matcher(head).lookingAt();
  }
}
