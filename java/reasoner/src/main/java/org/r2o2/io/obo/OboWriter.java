package org.r2o2.io.obo;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.obolibrary.obo2owl.OWLAPIOwl2Obo;
import org.obolibrary.oboformat.model.Clause;
import org.obolibrary.oboformat.model.Frame;
import org.obolibrary.oboformat.model.OBODoc;
import org.obolibrary.oboformat.writer.OBOFormatWriter;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.manager.OntologyCopies;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.util.SimpleRenderer;

/**
 * Serializes an ontology as OBO. The OWL API's translation drops or alters some axioms without
 * notice, so its stanzas are parsed again, and what they lack goes into the owl-axioms header tag.
 */
public final class OboWriter {
  /** A stanza may have each of these once. */
  private static final List<String> SINGLE_VALUED_TAGS =
      List.of(
          "name", "def", "comment", "namespace", "created_by", "creation_date", "domain", "range");

  private static final Pattern OWL_AXIOMS_LINE = Pattern.compile("(?md)^owl-axioms: .*");

  private OboWriter() {}

  /**
   * Returns UTF-8 text. The caller must compare it with {@code ontology}, because even the
   * owl-axioms tag cannot hold everything.
   *
   * @param getLabel selects the label that becomes a stanza's name
   * @param functionalSerializer returns a document in functional syntax with the given axioms
   */
  public static byte[] serialize(
      OWLOntology ontology,
      Map<String, String> prefixes,
      Function<OWLEntity, String> getLabel,
      Function<Collection<OWLAxiom>, byte[]> functionalSerializer)
      throws IOException {
    Set<OWLAxiom> axioms = new HashSet<>(ontology.getAxioms());
    Set<OWLAxiom> stanzaAxioms = new HashSet<>(axioms);
    for (OWLAnnotationAssertionAxiom axiom : ontology.getAxioms(AxiomType.ANNOTATION_ASSERTION)) {
      if (isSecondaryLabel(axiom, getLabel)) {
        stanzaAxioms.remove(axiom);
      }
    }
    // No stanza can express an inverse property, and the translation throws on some.
    SimpleRenderer renderer = new SimpleRenderer();
    stanzaAxioms.removeIf(
        axiom -> axiom.isLogicalAxiom() && renderer.render(axiom).contains("InverseOf("));
    Map<String, String> idSpaces = IdSpaces.choose(ontology, prefixes);
    while (true) {
      OBODoc frames = translate(ontology, stanzaAxioms, idSpaces);
      // The reader takes a document without stanzas or this tag for a truncated one.
      OWLOntology parsed = parse(render(frames, "Ontology()"));
      Set<OWLAxiom> parsedLogic = AxiomSets.stripAnnotations(parsed.getLogicalAxioms());
      Set<OWLAxiom> stanzaLogic = AxiomSets.stripAnnotations(stanzaAxioms);
      Set<OWLAxiom> lostLogic = new HashSet<>(AxiomSets.findMissing(stanzaLogic, parsedLogic));
      // An altered axiom would say something else, so the stanzas are written again without it.
      if (!AxiomSets.findMissing(parsedLogic, stanzaLogic).isEmpty()
          && stanzaAxioms.removeIf(each -> lostLogic.contains(each.getAxiomWithoutAnnotations()))) {
        continue;
      }
      List<OWLAxiom> lost = AxiomSets.findMissing(axioms, new HashSet<>(parsed.getAxioms()));
      if (!ontology.isAnonymous()) {
        IRI iri = ontology.getOntologyID().getOntologyIRI().get();
        lost.addAll(
            AxiomSets.findMissing(
                AxiomSets.convertHeader(ontology, iri), AxiomSets.convertHeader(parsed, iri)));
      }
      return render(
          frames,
          lost.isEmpty() && !axioms.isEmpty()
              ? null
              : new String(functionalSerializer.apply(lost), StandardCharsets.UTF_8));
    }
  }

  private static boolean isSecondaryLabel(
      OWLAnnotationAssertionAxiom axiom, Function<OWLEntity, String> getLabel) {
    return axiom.getProperty().isLabel()
        && axiom.getSubject() instanceof IRI
        && axiom.getValue() instanceof OWLLiteral
        && !getLabel
            .apply(Owl.FACTORY.getOWLClass((IRI) axiom.getSubject()))
            .equals(((OWLLiteral) axiom.getValue()).getLiteral());
  }

  /** Parses OBO text without loading its imports. */
  public static OWLOntology parse(byte[] text) throws IOException {
    OWLOntology parsed = new LoaderManager().createAnonymousOntology();
    OboReader.read(
        Document.open(URI.create("urn:r2o2:output"), text), parsed, new Diagnostics(false));
    return parsed;
  }

  private static OBODoc translate(
      OWLOntology header, Set<OWLAxiom> axioms, Map<String, String> idSpaces) {
    OWLOntology copy = OntologyCopies.copyHeader(header, true, axioms);
    OWLAPIOwl2Obo translator = new OWLAPIOwl2Obo(copy.getOWLOntologyManager());
    OboCompatibility.setIdSpaces(translator, idSpaces);
    translator.setDiscardUntranslatable(true);
    translator.setMuteUntranslatableAxioms(true);
    OBODoc frames = translator.convert(copy);
    frames.getTermFrames().forEach(OboWriter::removeInvalidClauses);
    frames.getTypedefFrames().forEach(OboWriter::removeInvalidClauses);
    return frames;
  }

  /** The translation gives a null value for an expression, and repeats single-valued tags. */
  private static void removeInvalidClauses(Frame frame) {
    List<Clause> clauses = new ArrayList<>(frame.getClauses());
    clauses.removeIf(clause -> clause.getValues().stream().anyMatch(Objects::isNull));
    for (String tag : SINGLE_VALUED_TAGS) {
      Clause first =
          clauses.stream()
              .filter(clause -> tag.equals(clause.getTag()))
              .min(Comparator.comparing(Clause::toString))
              .orElse(null);
      clauses.removeIf(clause -> tag.equals(clause.getTag()) && clause != first);
    }
    frame.setClauses(clauses);
  }

  /** {@code owlAxioms} is a document in functional syntax, or null. */
  private static byte[] render(OBODoc frames, String owlAxioms) throws IOException {
    Frame header = frames.getHeaderFrame();
    List<Clause> clauses = new ArrayList<>(header.getClauses());
    // The parser gives the IRI with TEMP to a document that has no ontology tag.
    clauses.removeIf(clause ->
        clause.getTag().equals("owl-axioms")
            || clause.getTag().equals("ontology") && "TEMP".equals(clause.getValue()));
    if (owlAxioms != null) {
      clauses.add(new Clause("owl-axioms", owlAxioms));
    }
    header.setClauses(clauses);
    StringWriter text = new StringWriter();
    try (BufferedWriter output = new BufferedWriter(text)) {
      OBOFormatWriter writer = new OBOFormatWriter();
      writer.setCheckStructure(false);
      writer.write(frames, output);
    }
    // The writer does not escape "!", at which the parser would start a comment.
    return OWL_AXIOMS_LINE
        .matcher(text.toString())
        .replaceFirst(line -> Matcher.quoteReplacement(line.group().replace("!", "\\!")))
        .getBytes(StandardCharsets.UTF_8);
  }
}
