package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.r2o2.explain.AxiomSources;
import org.r2o2.explain.DatatypeClashes;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.Proof;
import org.r2o2.syntax.Renderer;
import org.semanticweb.owlapi.model.OWLAxiom;

/** Converts explanations into the maps and lists of a reply, with axioms in Manchester syntax. */
final class ProofRenderer {
  private static final Pattern ELEMENT_NAME =
      Pattern.compile("<" + Pattern.quote(Justifier.ELEMENT_NAMESPACE) + "(\\w+)>");

  private final ReasonerSession session;

  ProofRenderer(ReasonerSession session) {
    this.session = session;
  }

  List<String> renderAxioms(List<OWLAxiom> axioms) {
    return axioms.stream().map(session.editor::renderAxiom).toList();
  }

  List<String> describeClashes(List<OWLAxiom> axioms) {
    return DatatypeClashes.describe(
        axioms, object -> Renderer.render(object, session.editor.vocabulary));
  }

  /** The root has the notes on {@code justification}. */
  Map<String, Object> renderProof(Proof proof, List<OWLAxiom> justification) {
    Map<String, Object> node = new LinkedHashMap<>();
    node.put("conclusion", session.editor.renderAxiom(proof.getConclusion()));
    node.put(
        "premises",
        proof.getPremises().stream().map(premise -> renderProof(premise, List.of())).toList());
    node.put("sources", proof.isAsserted() ? listSources(proof.getConclusion()) : List.of());
    node.put("notes", describeClashes(justification));
    return node;
  }

  List<String> renderCounterexample(List<OWLAxiom> assertions) {
    return renderAxioms(assertions).stream()
        .map(text -> ELEMENT_NAME.matcher(text).replaceAll("_:$1"))
        .toList();
  }

  List<Map<String, Object>> renderRepairs(Map<OWLAxiom, Integer> countsByAxiom) {
    List<Map<String, Object>> repairs = new ArrayList<>();
    countsByAxiom.forEach((axiom, count) -> {
      Map<String, Object> repair = new LinkedHashMap<>();
      repair.put("axiom", session.editor.renderAxiom(axiom));
      repair.put("sources", listSources(axiom));
      repair.put("repaired_count", count);
      repairs.add(repair);
    });
    return repairs;
  }

  /** A local document is given by its path, and any other by its IRI. */
  private List<String> listSources(OWLAxiom axiom) {
    return AxiomSources.findDocuments(session.ontology, axiom).stream()
        .map(iri ->
            "file".equals(iri.getScheme()) ? Path.of(iri.toURI()).toString() : iri.toString())
        .toList();
  }
}
