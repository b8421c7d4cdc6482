package org.r2o2;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.owlapi.SourceAxioms;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.race.UnansweredProblemException;
import org.r2o2.queries.LiveEngine;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.FreshEntitiesException;
import org.semanticweb.owlapi.reasoner.FreshEntityPolicy;
import org.semanticweb.owlapi.reasoner.IndividualNodeSetPolicy;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.util.Version;

/** The settings, changes and life cycle of a reasoner, and the execution of its queries. */
abstract class AbstractReasoner implements OWLReasoner {
  private static final Version VERSION = new Version(0, 1, 0, 0);

  private final OWLOntology ontology;
  private final R2O2Configuration configuration;
  private final BufferingMode buffering;
  final QueryExecutor executor;
  private final LiveEngine liveEngine;
  final ChangeTracker changes;

  AbstractReasoner(
      OWLOntology ontology,
      R2O2Configuration configuration,
      BufferingMode buffering,
      List<Component> components) {
    this.ontology = ontology;
    this.configuration = configuration;
    this.buffering = buffering;
    executor = new QueryExecutor(configuration);
    liveEngine = new LiveEngine(configuration.getMemoryMegabytes(), configuration.usesModels());
    changes =
        new ChangeTracker(
            ontology,
            buffering,
            snapshot -> new Session(snapshot, configuration, components, executor, liveEngine));
  }

  @Override
  public String getReasonerName() {
    return R2O2ReasonerFactory.NAME;
  }

  @Override
  public Version getReasonerVersion() {
    return VERSION;
  }

  @Override
  public OWLOntology getRootOntology() {
    return ontology;
  }

  @Override
  public long getTimeOut() {
    return configuration.getTimeOut();
  }

  @Override
  public FreshEntityPolicy getFreshEntityPolicy() {
    return configuration.getFreshEntityPolicy();
  }

  @Override
  public IndividualNodeSetPolicy getIndividualNodeSetPolicy() {
    return configuration.getIndividualNodeSetPolicy();
  }

  @Override
  public BufferingMode getBufferingMode() {
    return buffering;
  }

  @Override
  public void flush() {
    changes.flush();
  }

  @Override
  public List<OWLOntologyChange> getPendingChanges() {
    return changes.getPendingChanges();
  }

  @Override
  public Set<OWLAxiom> getPendingAxiomAdditions() {
    return changes.getPendingAxioms(true);
  }

  @Override
  public Set<OWLAxiom> getPendingAxiomRemovals() {
    return changes.getPendingAxioms(false);
  }

  @Override
  public void interrupt() {
    executor.interrupt();
  }

  @Override
  public void dispose() {
    changes.dispose();
    liveEngine.clear();
    executor.interrupt();
  }

  @Override
  public void precomputeInferences(InferenceType... types) {
    executeQuery(session -> {
      Arrays.stream(types).forEach(session::precompute);
      return null;
    });
  }

  @Override
  public boolean isPrecomputed(InferenceType type) {
    return changes.getSession().getProgress().getOrDefault(type, false);
  }

  @Override
  public Set<InferenceType> getPrecomputableInferenceTypes() {
    return EnumSet.copyOf(changes.getSession().getProgress().keySet());
  }

  <T> T executeQuery(Function<Session, T> query, OWLObject... arguments) {
    return executor.call(() -> {
      Session session = changes.getSession();
      if (getFreshEntityPolicy() == FreshEntityPolicy.DISALLOW) {
        Set<OWLEntity> freshEntities = new HashSet<>();
        Arrays.stream(arguments).forEach(argument -> freshEntities.addAll(argument.getSignature()));
        freshEntities.removeIf(entity -> !session.knowledgeBase.getSnapshot().isFresh(entity));
        if (!freshEntities.isEmpty()) {
          throw new FreshEntitiesException(freshEntities);
        }
      }
      try {
        return query.apply(session);
      } catch (UnsupportedAxiomsException e) {
        throw new UnsupportedOntologyException(
            e.getMessage(),
            SourceAxioms.find(
                e.getTerms(),
                e.getSourceAxioms(),
                session
                    .knowledgeBase
                    .getSnapshot()
                    .findCandidateAxioms(e.getTerms(), e.getSourceAxioms())));
      } catch (UnansweredProblemException e) {
        throw new NoAnswerException(e.getMessage());
      }
    });
  }
}
