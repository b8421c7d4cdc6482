package org.r2o2.io.rdf;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.eclipse.rdf4j.model.Statement;
import org.eclipse.rdf4j.rio.RDFParseException;
import org.eclipse.rdf4j.rio.helpers.AbstractRDFHandler;
import org.eclipse.rdf4j.rio.turtle.TurtleParser;
import org.junit.jupiter.api.Test;

/** The buffered parser gives the triples and errors of RDF4J's own. */
class BufferedTurtleParserTest {
  private static final String DOCUMENT =
      """
      @prefix : <urn:x:> . PREFIX p: <http://x/p#> # comment
      <http://x/a> a :A ; <http://x/p> <relative>, <http://x/\\u00e9>, <http://x/😀>, _:b .
      :a p:q "plain", 'single', "a\\"b\\n", "é😀"@fr-CA, "1"^^<http://x/t>, "x"^^rdf:langString, "" .
      [ :p ( 1 2.5 true ) ] :q \"""two
      lines\""" .
      """;
  private static final List<String> FRAGMENTS =
      List.of(
          "<", ">", "\"", "'", "\\", "\n", "\r", "\t", " ", ".", "#", "@", "^^", ":", "[", "😀");

  private static List<String> parse(TurtleParser parser, String text, Random chunks)
      throws IOException {
    List<String> events = new ArrayList<>();
    TurtleReader.configure(parser);
    parser.setRDFHandler(
        new AbstractRDFHandler() {
          @Override
          public void handleStatement(Statement statement) {
            events.add(statement.toString().replaceAll("_:[\\w-]+", "_:"));
            // RDF4J loops on a full stop in a list, which TurtleReader refuses.
            if (events.size() > 100) {
              throw new IllegalArgumentException("too many triples");
            }
          }
        });
    Reader reader =
        new StringReader(text) {
          @Override
          public int read(char[] buffer, int offset, int length) throws IOException {
            return super.read(buffer, offset, Math.min(length, 1 + chunks.nextInt(200)));
          }
        };
    try {
      parser.parse(reader, "http://x/base");
    } catch (RDFParseException | IllegalArgumentException e) {
      events.add(e.getMessage());
    }
    return events;
  }

  @Test
  void readsMutatedDocumentsAsRdf4jDoes() throws IOException {
    Random random = new Random(1);
    assertEquals(20, parse(new BufferedTurtleParser(), DOCUMENT, random).size());
    for (int trial = 0; trial < Integer.getInteger("trials", 500); trial++) {
      int index = DOCUMENT.offsetByCodePoints(0, random.nextInt(DOCUMENT.length() - 3));
      String rest = trial % 10 == 0 ? "" : DOCUMENT.substring(index);
      String text =
          DOCUMENT.substring(0, index) + FRAGMENTS.get(random.nextInt(FRAGMENTS.size())) + rest;
      assertEquals(
          parse(new TurtleParser(), text, random),
          parse(new BufferedTurtleParser(), text, random),
          text);
    }
  }
}
