package org.r2o2.portfolio.external;

import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.formats.FunctionalSyntaxDocumentFormat;
import org.semanticweb.owlapi.io.StreamDocumentSource;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.OWLReasonerFactory;

/**
 * Queries an external reasoner on that reasoner's class path. It therefore uses no other class of
 * R2O2, has no nested class, and makes only calls that are binary compatible between OWL API 4 and
 * 5.
 */
public final class ExternalReasonerDriver {
  private static final String THING = "http://www.w3.org/2002/07/owl#Thing";
  private static final String NOTHING = "http://www.w3.org/2002/07/owl#Nothing";

  private ExternalReasonerDriver() {}

  /**
   * The IRIs of the classes above each class or individual, or null for an inconsistent ontology.
   *
   * @param onCancel registers the action to run on cancellation
   */
  public static Map<String, List<String>> solve(
      String factory, String task, InputStream text, Function<Runnable, AutoCloseable> onCancel)
      throws Exception {
    OWLReasonerFactory reasoners = instantiate(factory);
    OWLOntology ontology =
        OWLManager.createOWLOntologyManager()
            .loadOntologyFromOntologyDocument(
                new StreamDocumentSource(
                    text, IRI.create("urn:r2o2"), new FunctionalSyntaxDocumentFormat(), null));
    OWLReasoner reasoner = reasoners.createReasoner(ontology);
    try (AutoCloseable ignored = onCancel.apply(reasoner::interrupt)) {
      if (!reasoner.isConsistent()) {
        return null;
      }
      if (task.equals("CONSISTENCY")) {
        return Map.of();
      }
      reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
      return task.equals("REALISATION")
          ? computeTypes(reasoner, ontology)
          : computeTaxonomy(reasoner, ontology);
    } finally {
      reasoner.dispose();
    }
  }

  private static OWLReasonerFactory instantiate(String factory)
      throws ReflectiveOperationException {
    Class<?> type = Class.forName(factory);
    if (!OWLReasonerFactory.class.isAssignableFrom(type)) {
      throw new IllegalArgumentException(factory + " is not an OWLReasonerFactory");
    }
    try {
      return (OWLReasonerFactory) type.getConstructor().newInstance();
    } catch (NoSuchMethodException e) {
      return (OWLReasonerFactory) type.getMethod("getInstance").invoke(null);
    }
  }

  private static Map<String, List<String>> computeTaxonomy(
      OWLReasoner reasoner, OWLOntology ontology) {
    Map<String, List<String>> superclassesByIri = new HashMap<>();
    for (String unsatisfiable : listIris(reasoner.getUnsatisfiableClasses())) {
      superclassesByIri.put(unsatisfiable, List.of(NOTHING));
    }
    for (OWLClass entity : ontology.getClassesInSignature()) {
      String iri = entity.getIRI().toString();
      if (superclassesByIri.containsKey(iri) || iri.equals(THING) || iri.equals(NOTHING)) {
        continue;
      }
      List<String> superclasses = listIris(reasoner.getEquivalentClasses(entity));
      superclasses.forEach(equivalent -> superclassesByIri.put(equivalent, List.of(iri)));
      List<String> parents = listIris(reasoner.getSuperClasses(entity, true).getFlattened());
      if (parents.isEmpty() && !superclasses.contains(THING)) {
        throw new IllegalStateException("its answer leaves out a class");
      }
      superclasses.addAll(parents);
      superclassesByIri.put(iri, superclasses);
    }
    return superclassesByIri;
  }

  private static Map<String, List<String>> computeTypes(
      OWLReasoner reasoner, OWLOntology ontology) {
    reasoner.precomputeInferences(InferenceType.CLASS_ASSERTIONS);
    Map<String, List<String>> superclassesByIri = new HashMap<>();
    for (OWLNamedIndividual individual : ontology.getIndividualsInSignature()) {
      List<String> types = listIris(reasoner.getTypes(individual, false).getFlattened());
      if (types.isEmpty()) {
        throw new IllegalStateException("its answer leaves out an individual");
      }
      superclassesByIri.put(individual.getIRI().toString(), types);
    }
    return superclassesByIri;
  }

  private static List<String> listIris(Iterable<OWLClass> classes) {
    List<String> iris = new ArrayList<>();
    for (OWLClass entity : classes) {
      iris.add(entity.getIRI().toString());
    }
    return iris;
  }
}
