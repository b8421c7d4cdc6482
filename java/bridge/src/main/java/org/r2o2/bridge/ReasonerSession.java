package org.r2o2.bridge;

import java.util.function.Supplier;
import java.util.stream.Stream;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.io.BadInputException;
import org.r2o2.io.Labels;
import org.r2o2.io.TripleEditor;
import org.r2o2.owlapi.InterruptibleExecutor;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;

/** The state that all queries on a loaded ontology share. */
final class ReasonerSession {
  final OWLOntology ontology;
  final R2O2Reasoner reasoner;
  final Labels labels;
  final AxiomEditor editor;
  final OmissionTracker omissionTracker;
  final InterruptibleExecutor executor;

  private final R2O2Configuration configuration;
  private TripleEditor tripleEditor;

  /** The latest reasoner that an explanation or an embedding has created, or null. */
  private volatile R2O2Reasoner auxiliaryReasoner;

  /** {@code onEdit} runs whenever the user or lenient reasoning changes the ontology. */
  ReasonerSession(
      OWLOntology ontology,
      R2O2Configuration configuration,
      boolean lenient,
      InterruptibleExecutor executor,
      Runnable onEdit) {
    this.ontology = ontology;
    this.configuration = configuration;
    this.executor = executor;
    omissionTracker = new OmissionTracker(ontology, lenient, onEdit);
    labels = new Labels(ontology);
    editor = new AxiomEditor(ontology, onEdit);
    reasoner = new R2O2ReasonerFactory().createNonBufferingReasoner(ontology, configuration);
  }

  /** See {@link OmissionTracker#runQuery}. */
  <T> T runQuery(Supplier<T> query) {
    return omissionTracker.runQuery(query);
  }

  TripleEditor getTripleEditor() {
    if (tripleEditor == null) {
      tripleEditor = new TripleEditor(ontology);
    }
    return tripleEditor;
  }

  String toJson(Object value) {
    return Json.of(value, labels);
  }

  /** Parses an axiom whose entailment the reasoner can check. */
  OWLAxiom parseEntailmentQuery(String text) {
    OWLAxiom axiom = editor.parseAxiom(text);
    if (!axiom.isLogicalAxiom() || !reasoner.isEntailmentCheckingSupported(axiom.getAxiomType())) {
      throw new BadInputException(
          "cannot check the entailment of a declaration or a rule: " + text);
    }
    return axiom;
  }

  R2O2Reasoner createAuxiliaryReasoner(OWLOntology subset) {
    auxiliaryReasoner = new R2O2ReasonerFactory().createReasoner(subset, configuration);
    return auxiliaryReasoner;
  }

  void interruptReasoners() {
    reasoner.interrupt();
    Stream.ofNullable(auxiliaryReasoner).forEach(R2O2Reasoner::interrupt);
  }
}
