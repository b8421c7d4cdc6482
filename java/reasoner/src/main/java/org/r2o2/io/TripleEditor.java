package org.r2o2.io;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.r2o2.io.imports.TripleBatchTranslator;
import org.r2o2.io.imports.TripleBatchTranslator.Translation;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.RemoveAxiom;

/**
 * Adds triples to an ontology and removes them, through the mapping that loads a file. A blank node
 * label denotes the same individual in every batch.
 */
public final class TripleEditor {
  /**
   * A text up to this length is translated on the calling thread, because it cannot nest deeply.
   */
  public static final int MAX_INLINE_LENGTH = 1000;

  private final OWLOntology ontology;
  private final TripleBatchTranslator translator;

  public TripleEditor(OWLOntology ontology) {
    this.ontology = ontology;
    translator = new TripleBatchTranslator(ontology);
  }

  /**
   * Adds all triples of {@code text}, in N-Triples or Turtle, or none.
   *
   * @return the number of axioms that were new
   * @throws BadInputException if the triples are malformed or not valid OWL
   */
  public int addTriples(String text) {
    Translation translation = translate(text);
    Set<OWLOntology> closure = ontology.getImportsClosure();
    List<OWLOntologyChange> changes = new ArrayList<>();
    for (OWLAxiom axiom : translation.axioms) {
      if (closure.stream().noneMatch(member -> member.containsAxiom(axiom))) {
        changes.add(new AddAxiom(ontology, axiom));
      }
    }
    int newAxiomCount = changes.size();
    for (OWLAxiom axiom : translation.contextAxioms) {
      if (closure.stream().allMatch(member -> member.getAxiomsIgnoreAnnotations(axiom).isEmpty())) {
        changes.add(new AddAxiom(ontology, axiom));
      }
    }
    for (OWLAxiom axiom : translation.obsoleteAxioms) {
      closure.forEach(member -> changes.add(new RemoveAxiom(member, axiom)));
    }
    ontology.getOWLOntologyManager().applyChanges(changes);
    return newAxiomCount;
  }

  /**
   * Removes the axioms of the triples from every import, with any annotations. A triple that is not
   * stated is ignored.
   *
   * @return the number of axioms that were removed
   * @throws BadInputException if the triples are malformed or not valid OWL
   */
  public int removeTriples(String text) {
    List<OWLOntologyChange> changes = new ArrayList<>();
    for (OWLAxiom axiom : translate(text).getAllReadings()) {
      for (OWLOntology member : ontology.getImportsClosure()) {
        member
            .getAxiomsIgnoreAnnotations(axiom)
            .forEach(stated -> changes.add(new RemoveAxiom(member, stated)));
      }
    }
    ontology.getOWLOntologyManager().applyChanges(changes);
    return changes.size();
  }

  private Translation translate(String text) {
    Supplier<Translation> action = () -> translator.translate(text);
    return text.length() <= MAX_INLINE_LENGTH
        ? LargeStack.callInline(action)
        : LargeStack.call(action);
  }
}
