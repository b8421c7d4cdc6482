package org.r2o2.core.engine;

import java.util.TreeSet;
import org.r2o2.Fixtures;
import org.r2o2.core.preprocess.PreparedProblem;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;

/** Builds engines from axioms in functional syntax. */
final class Engines {
  private Engines() {}

  static Engine create(String... axioms) {
    OWLOntology ontology = Fixtures.parseOntology(axioms);
    CancellationToken cancellation = new CancellationToken();
    Problem problem =
        OwlProblem.intern(
            Task.CLASSIFICATION,
            new TreeSet<>(ontology.getLogicalAxioms()),
            ontology.getClassesInSignature().stream()
                .filter(entity -> !entity.isBuiltIn())
                .sorted()
                .toList(),
            new TreeSet<>(ontology.getIndividualsInSignature()));
    return new Engine(
        PreparedProblem.prepare(problem, cancellation).getProblem(),
        false,
        new ResourceBudget(0, cancellation),
        SearchStrategy.createDefault(true));
  }

  static int getClassAtom(Engine engine, String name) {
    return engine.findAtom(engine.terms.findLeaf(Fixtures.createClass(name)));
  }

  static int getNominal(Engine engine, String name) {
    return engine.findAtom(
        engine.terms.findLeaf(
            Owl.FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, name))));
  }
}
