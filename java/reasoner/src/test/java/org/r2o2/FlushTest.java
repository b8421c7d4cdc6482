package org.r2o2;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.io.StringDocumentSource;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** A flushed reasoner answers as a new one does. */
class FlushTest {
  @Test
  void anEditThatBoundsTheObjectDomainDoesNotBoundDataValues() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            """
            EquivalentClasses(:Colour ObjectOneOf(:red :green))
            SubClassOf(:D ObjectIntersectionOf(DataHasValue(:q "3") DataHasValue(:q "4")
              DataHasValue(:q "5") DataAllValuesFrom(:q xsd:string)))
            """);
    R2O2Reasoner reasoner = Fixtures.createReasoner(ontology, R2O2Configuration.builder());
    reasoner.classify();

    ontology
        .getOWLOntologyManager()
        .addAxiom(ontology, Owl.subClassOf(Owl.THING, createClass("Colour")));
    reasoner.flush();

    assertFalse(reasoner.classify().taxonomy().isSubsumed(createClass("D"), Owl.NOTHING));
  }

  @ParameterizedTest
  @EnumSource(BufferingMode.class)
  void aFlushDetectsAnImportThatIsLoadedLater(BufferingMode buffering)
      throws OWLOntologyCreationException {
    OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
    OWLOntology root = manager.createOntology(IRI.create("urn:root"));
    OWLAxiom entailed = Owl.subClassOf(createClass("A"), createClass("B"));
    R2O2ReasonerFactory factory = new R2O2ReasonerFactory();
    OWLReasoner reasoner =
        buffering == BufferingMode.BUFFERING
            ? factory.createReasoner(root)
            : factory.createNonBufferingReasoner(root);
    manager.applyChange(
        new AddImport(root, Owl.FACTORY.getOWLImportsDeclaration(IRI.create("urn:part"))));
    reasoner.flush();
    assertFalse(reasoner.isEntailed(entailed));

    OWLOntology imported =
        manager.loadOntologyFromOntologyDocument(
            new StringDocumentSource("Ontology(<urn:part> SubClassOf(<urn:t#A> <urn:t#B>))"));
    reasoner.flush();
    assertTrue(reasoner.isEntailed(entailed));

    manager.removeOntology(imported);
    reasoner.flush();
    assertEquals(factory.createReasoner(root).isEntailed(entailed), reasoner.isEntailed(entailed));
  }
}
