package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.explain.Justifier;
import org.r2o2.owlapi.Owl;
import org.r2o2.release.ChangeAttribution;
import org.r2o2.release.HierarchyDifference;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;

/**
 * What one version of an ontology entails and another does not, as JSON with the former's labels.
 */
public final class DiffQueries {
  private final ReasonerSession session;
  private final ReasonerSession otherSession;

  /** The session whose workspace the caller interrupts. */
  private final ReasonerSession activeSession;

  private ChangeAttribution attribution;

  /** Both versions must be classified. {@code active} is one of them, and cancels the work. */
  public DiffQueries(Workspace version, Workspace other, Workspace active) {
    session = version.getSession();
    otherSession = other.getSession();
    activeSession = active.getSession();
  }

  /**
   * Returns the number of changed axioms, and the sections "inconsistency", "unsatisfiable" and
   * "subsumptions", each with a count and at most {@code limit} items. The last two are empty
   * unless both versions are consistent.
   */
  public String findDifferences(boolean isDirect, boolean includesCauses, int limit) {
    return activeSession.executor.run(() -> {
      attribution =
          new ChangeAttribution(
              session.ontology, otherSession.ontology, activeSession::createAuxiliaryReasoner);
      Taxonomy<OWLClass> taxonomy = session.reasoner.classify().taxonomy();
      Taxonomy<OWLClass> other = otherSession.reasoner.classify().taxonomy();
      List<OWLAxiom> inconsistency = new ArrayList<>();
      List<OWLAxiom> unsatisfiable = new ArrayList<>();
      List<OWLAxiom> subsumptions = new ArrayList<>();
      if (taxonomy.isConsistent() && other.isConsistent()) {
        HierarchyDifference difference = new HierarchyDifference(taxonomy, other);
        difference
            .findUnsatisfiableClasses()
            .forEach(each -> unsatisfiable.add(Owl.subClassOf(each, Owl.NOTHING)));
        subsumptions.addAll(difference.findSubsumptions(isDirect));
      } else if (other.isConsistent()) {
        inconsistency.add(Justifier.INCONSISTENCY);
      }
      return session.toJson(
          Map.of(
              "changed_axioms", attribution.getChangedAxiomCount(),
              "inconsistency", describeSection(inconsistency, includesCauses, limit),
              "unsatisfiable", describeSection(unsatisfiable, includesCauses, limit),
              "subsumptions", describeSection(subsumptions, includesCauses, limit)));
    });
  }

  private Map<String, Object> describeSection(
      List<OWLAxiom> entailments, boolean includesCauses, int limit) {
    return Map.of(
        "count",
        entailments.size(),
        "items",
        entailments.stream()
            .limit(limit)
            .map(entailment -> describeEntailment((OWLSubClassOfAxiom) entailment, includesCauses))
            .toList());
  }

  private Map<String, Object> describeEntailment(
      OWLSubClassOfAxiom entailment, boolean includesCauses) {
    Map<String, Object> item = new LinkedHashMap<>();
    item.put("subclass", entailment.getSubClass());
    item.put("superclass", entailment.getSuperClass());
    item.put("statement", session.editor.renderAxiom(entailment));
    if (includesCauses) {
      List<OWLAxiom> justification = attribution.findJustification(entailment);
      item.put("causes", renderAxioms(attribution.selectCauses(justification)));
      item.put("justification", renderAxioms(justification));
    }
    return item;
  }

  private List<String> renderAxioms(List<OWLAxiom> axioms) {
    return axioms.stream().map(session.editor::renderAxiom).toList();
  }
}
