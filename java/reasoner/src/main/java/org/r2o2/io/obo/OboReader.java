package org.r2o2.io.obo;

import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.obolibrary.oboformat.model.Clause;
import org.obolibrary.oboformat.model.Frame;
import org.obolibrary.oboformat.model.OBODoc;
import org.obolibrary.oboformat.parser.OBOFormatParser;
import org.obolibrary.oboformat.parser.OBOFormatParserException;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Locations;
import org.r2o2.io.document.Messages;
import org.semanticweb.owlapi.model.OWLOntology;

/** Reads OBO with the OWL API's translation, and rejects what that would silently ignore. */
public final class OboReader {
  /** Each skipped line costs another parse. */
  private static final int MAX_SKIPPED_LINES = 100;

  private OboReader() {}

  public static void read(Document document, OWLOntology ontology, Diagnostics diagnostics)
      throws IOException {
    Set<Integer> skippedLines = new HashSet<>();
    while (true) {
      OBODoc frames = new OBODoc();
      OBODoc instances = new OBODoc();
      try {
        parse(document, skippedLines, frames, instances);
      } catch (OBOFormatParserException e) {
        String cause = e.getMessage().replaceAll("(?s)^LINENO: \\d+ - |\\s*LINE: .*", "");
        String line = String.valueOf(e.getLine());
        DocumentException error =
            document.createError(
                e.getLineNo(),
                "not valid OBO: "
                    + Messages.abbreviate(cause)
                    + "\nThe line: "
                    + Messages.abbreviate(line));
        // Without its header or ID, a stanza's other lines would describe the wrong term.
        if (line.matches("\\s*(\\[|id:).*")
            || cause.contains("id:")
            || !skippedLines.add(e.getLineNo())
            || skippedLines.size() > MAX_SKIPPED_LINES) {
          throw error;
        }
        diagnostics.omitOrThrow(error);
        continue;
      }
      if (instances.getTermFrames().isEmpty()) {
        checkComplete(document, frames);
      }
      translate(document, frames, instances, ontology, diagnostics);
      return;
    }
  }

  private static void parse(
      Document document, Set<Integer> skippedLines, OBODoc frames, OBODoc instances)
      throws IOException {
    try (OboLineReader lines = new OboLineReader(document, skippedLines)) {
      OBOFormatParser parser =
          new OBOFormatParser() {
            @Override
            public void parseTermFrame(OBODoc target) {
              super.parseTermFrame(lines.isInInstance() ? instances : target);
            }
          };
      parser.setReader(lines);
      parser.parseOBODoc(frames);
    }
  }

  private static void checkTags(
      Document document,
      Frame frame,
      String stanza,
      Collection<String> tags,
      Diagnostics diagnostics) {
    for (String tag : tags) {
      if (!frame.getClauses(tag).isEmpty()) {
        diagnostics.omitOrThrow(
            document.createError(
                "OWL cannot express "
                    + tag
                    + " in the "
                    + stanza
                    + " "
                    + Messages.abbreviate(frame.getId())));
      }
    }
  }

  private static void translate(
      Document document,
      OBODoc frames,
      OBODoc instances,
      OWLOntology ontology,
      Diagnostics diagnostics) {
    for (Frame relation : frames.getTypedefFrames()) {
      checkTags(
          document, relation, "[Typedef]", List.of("intersection_of", "union_of"), diagnostics);
    }
    for (Clause clause : frames.getHeaderFrame().getClauses("import")) {
      // The translation would look for a relative name in the working directory.
      String target = clause.getValue(String.class);
      if (!target.matches("https?://.*")) {
        clause.setValue(Locations.resolve(document.getLocation(), target).toString());
      }
    }
    OboTranslator translator = new OboTranslator(ontology);
    translator.convert(frames, ontology);
    for (Frame instance : instances.getTermFrames()) {
      checkTags(document, instance, "[Instance]", OboTranslator.CLASS_TAGS, diagnostics);
      translator.translateInstance(instance);
    }
  }

  /** OBO has no end marker, so missing stanzas are the only sign of truncation. */
  private static void checkComplete(Document document, OBODoc frames) throws IOException {
    Frame header = frames.getHeaderFrame();
    if (!header.getClauses("import").isEmpty()) {
      return;
    }
    if (frames.getTermFrames().isEmpty()
        && frames.getTypedefFrames().isEmpty()
        && header.getClauses("owl-axioms").isEmpty()) {
      throw document.createError(
          "it has no [Term] or [Typedef] stanza: it is truncated, or not OBO");
    }
    String missing = findUndefinedReference(frames);
    if (missing != null && !document.endsWithLineBreak()) {
      throw document.createError(
          "it ends in mid-line and never defines "
              + Messages.abbreviate(missing)
              + ", so it is probably truncated\nIf it is complete, end it with a line break");
    }
  }

  /** A relation, or a parent from the term's own ID space, that has no stanza; or null. */
  private static String findUndefinedReference(OBODoc frames) {
    for (Frame term : frames.getTermFrames()) {
      String idSpace = term.getId().substring(0, term.getId().indexOf(':') + 1);
      for (String parent : term.getTagValues("is_a", String.class)) {
        if (frames.getTermFrame(parent) == null
            && (parent.startsWith(idSpace) || idSpace.startsWith(parent))) {
          return parent;
        }
      }
      for (String relation : term.getTagValues("relationship", String.class)) {
        if (frames.getTypedefFrame(relation) == null) {
          return relation;
        }
      }
    }
    return null;
  }
}
