package org.r2o2.queries;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLSameIndividualAxiom;

/** Passes on the assertions that an ontology does not state. */
final class NewAssertionFilter implements AssertionHandler {
  private final Snapshot snapshot;
  private final AssertionHandler handler;
  private final Map<OWLIndividual, List<OWLSameIndividualAxiom>> equalities = new HashMap<>();

  NewAssertionFilter(Snapshot snapshot, AssertionHandler handler) {
    this.snapshot = snapshot;
    this.handler = handler;
    for (OWLSameIndividualAxiom axiom : snapshot.getAxioms(AxiomType.SAME_INDIVIDUAL)) {
      for (OWLIndividual member : axiom.getIndividuals()) {
        equalities.computeIfAbsent(member, unused -> new ArrayList<>()).add(axiom);
      }
    }
  }

  @Override
  public void startIndividual(OWLNamedIndividual subject) {
    handler.startIndividual(subject);
  }

  @Override
  public void handleType(OWLNamedIndividual subject, OWLClass type) {
    if (isNew(Owl.FACTORY.getOWLClassAssertionAxiom(type, subject))) {
      handler.handleType(subject, type);
    }
  }

  @Override
  public void handleObjectValue(
      OWLNamedIndividual subject, OWLObjectProperty property, OWLNamedIndividual value) {
    if (isNew(Owl.FACTORY.getOWLObjectPropertyAssertionAxiom(property, subject, value))) {
      handler.handleObjectValue(subject, property, value);
    }
  }

  @Override
  public void handleDataValue(
      OWLNamedIndividual subject, OWLDataProperty property, OWLLiteral value) {
    if (isNew(Owl.FACTORY.getOWLDataPropertyAssertionAxiom(property, subject, value))) {
      handler.handleDataValue(subject, property, value);
    }
  }

  @Override
  public void handleSameIndividual(OWLNamedIndividual subject, OWLNamedIndividual other) {
    List<OWLSameIndividualAxiom> ofOther = equalities.getOrDefault(other, List.of());
    if (equalities.getOrDefault(subject, List.of()).stream().noneMatch(ofOther::contains)) {
      handler.handleSameIndividual(subject, other);
    }
  }

  private boolean isNew(OWLAxiom axiom) {
    return !snapshot.containsAxiom(axiom);
  }
}
