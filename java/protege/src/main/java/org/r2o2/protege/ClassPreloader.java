package org.r2o2.protege;

import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.core.util.Threads;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.slf4j.LoggerFactory;

/** Loads the engine's Java classes from the bundle before the first start needs them. */
final class ClassPreloader {
  private static final AtomicBoolean IS_STARTED = new AtomicBoolean();

  private ClassPreloader() {}

  /** The first call classifies a tiny ontology in the background; later calls do nothing. */
  static void startPreloading() {
    if (IS_STARTED.compareAndSet(false, true)) {
      Threads.start(() -> {
        try {
          classifyExample();
        } catch (OWLOntologyCreationException | RuntimeException e) {
          LoggerFactory.getLogger(ClassPreloader.class).warn("Preloading R2O2 failed", e);
        }
      });
    }
  }

  private static void classifyExample() throws OWLOntologyCreationException {
    OWLOntologyManager manager = OWLManager.createOWLOntologyManager();
    OWLDataFactory factory = manager.getOWLDataFactory();
    OWLClass first = factory.getOWLClass(IRI.create("urn:r2o2#A"));
    OWLClass second = factory.getOWLClass(IRI.create("urn:r2o2#B"));
    OWLObjectProperty property = factory.getOWLObjectProperty(IRI.create("urn:r2o2#r"));
    OWLIndividual individual = factory.getOWLNamedIndividual(IRI.create("urn:r2o2#a"));
    Set<OWLAxiom> axioms =
        Set.of(
            factory.getOWLEquivalentClassesAxiom(
                first, factory.getOWLObjectSomeValuesFrom(property, second)),
            factory.getOWLObjectPropertyRangeAxiom(
                property, factory.getOWLObjectUnionOf(first, second)),
            factory.getOWLFunctionalObjectPropertyAxiom(property),
            factory.getOWLObjectPropertyAssertionAxiom(property, individual, individual));
    R2O2Reasoner reasoner =
        new R2O2ReasonerFactory()
            .createReasoner(
                manager.createOntology(axioms),
                R2O2Configuration.builder().component("saturation").build());
    try {
      reasoner.classify();
    } finally {
      reasoner.dispose();
    }
  }
}
