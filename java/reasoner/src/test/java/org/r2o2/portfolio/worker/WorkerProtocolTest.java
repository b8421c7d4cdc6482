package org.r2o2.portfolio.worker;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.portfolio.hermit.Hermit;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

class WorkerProtocolTest {
  private static final Problem PROBLEM =
      OwlProblem.intern(
          Task.CLASSIFICATION,
          List.of(Fixtures.parseAxiom("SubClassOf(:A :B)")),
          List.of(Fixtures.createClass("A"), Fixtures.createClass("B")),
          List.of());

  @Test
  void rejectsTruncatedAndCorruptedReplies() throws IOException {
    CancellationToken cancellation = new CancellationToken();
    String reply =
        WorkerProtocol.executeJob(
            WorkerProtocol.encodeJob("hermit", List.of(), PROBLEM, cancellation),
            (component, launchArguments, problem, document, token) ->
                new Hermit().solveInProcess(problem, token),
            cancellation);
    assertTrue(
        WorkerProtocol.decodeReply(reply, new OwlProblem(PROBLEM))
            .getTaxonomy()
            .isSubsumed(Fixtures.createClass("A"), Fixtures.createClass("B")));

    for (int i = WorkerProtocol.REPLY.length(); i < reply.length(); i++) {
      String truncated = reply.substring(0, i);
      String corrupted = truncated + "x" + reply.substring(i + 1);
      assertThrows(
          ComponentException.class,
          () -> WorkerProtocol.decodeReply(truncated, new OwlProblem(PROBLEM)));
      assertThrows(
          ComponentException.class,
          () -> WorkerProtocol.decodeReply(corrupted, new OwlProblem(PROBLEM)));
    }
  }

  @Test
  void transfersEveryConstructToAWorker() {
    OWLOntology ontology =
        Fixtures.parseOntology(
            "HasKey(:A (:r) (:p)) IrreflexiveObjectProperty(:r) DisjointDataProperties(:p :q)",
            "DataPropertyAssertion(:p _:x \"a \\\"b\\\"\\\\\n\u00e9\"@fr) ClassAssertion(:A _:x) DifferentIndividuals(:a :b)",
            "EquivalentClasses(:B DataSomeValuesFrom(:p DataUnionOf(:unknown DataComplementOf(xsd:int)",
            "DatatypeRestriction(xsd:string xsd:pattern \"a.*\")))) SubClassOf(:C DataHasValue(:p \"ab\"))",
            "DLSafeRule(Body(DataPropertyAtom(:p Variable(:x) Variable(:v)) DataRangeAtom(xsd:string Variable(:v))",
            "DifferentIndividualsAtom(Variable(:x) :b)) Head(ClassAtom(:D Variable(:x)) ObjectPropertyAtom(:s Variable(:x) :b)))",
            "ClassAssertion(:C :a)");
    OWLReasoner reasoner = Fixtures.createReasoner(ontology, R2O2Configuration.builder());
    OWLNamedIndividual a = Owl.FACTORY.getOWLNamedIndividual(IRI.create(Fixtures.NAMESPACE, "a"));

    assertEquals("B C D Thing", Fixtures.formatNames(reasoner.getTypes(a, false)));
  }
}
