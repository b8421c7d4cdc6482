package org.r2o2.robot;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.obolibrary.robot.OntologyHelper;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owl.explanation.api.Explanation;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Justifications in ROBOT's representation, whose axioms have their annotations. */
final class Explanations {
  final OWLOntology ontology;

  /** A hash set, because its order is that of ROBOT's output. */
  final Set<Explanation<OWLAxiom>> members = new HashSet<>();

  Explanations(OWLOntology ontology) {
    this.ontology = ontology;
  }

  void addAll(OWLAxiom entailment, List<List<OWLAxiom>> justifications) {
    for (List<OWLAxiom> axioms : justifications) {
      members.add(
          new Explanation<>(
              entailment, axioms.stream().map(this::findAsserted).collect(Collectors.toSet())));
    }
  }

  /** An ontology of all axioms of the justifications, with the labels of their entities. */
  OWLOntology createOntology() throws OWLOntologyCreationException {
    Set<OWLAxiom> axioms = new HashSet<>();
    members.forEach(explanation -> axioms.addAll(explanation.getAxioms()));
    Set<IRI> iris = new HashSet<>();
    axioms.forEach(axiom -> axiom.getSignature().forEach(entity -> iris.add(entity.getIRI())));
    axioms.addAll(
        OntologyHelper.getAnnotationAxioms(ontology, Set.of(Owl.FACTORY.getRDFSLabel()), iris));
    return ontology.getOWLOntologyManager().createOntology(axioms);
  }

  private OWLAxiom findAsserted(OWLAxiom axiom) {
    return ontology.getImportsClosure().stream().anyMatch(member -> member.containsAxiom(axiom))
        ? axiom
        : ontology.getAxiomsIgnoreAnnotations(axiom, Imports.INCLUDED).stream()
            .sorted()
            .findFirst()
            .orElse(axiom);
  }
}
