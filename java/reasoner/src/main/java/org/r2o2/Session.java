package org.r2o2;

import java.util.List;
import java.util.Map;
import org.r2o2.owlapi.Owl;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.Ranker;
import org.r2o2.portfolio.Scheduler;
import org.r2o2.portfolio.Solver;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.queries.ClassQueries;
import org.r2o2.queries.DataPropertyQueries;
import org.r2o2.queries.DataValueQueries;
import org.r2o2.queries.Entailments;
import org.r2o2.queries.IndividualQueries;
import org.r2o2.queries.KnowledgeBase;
import org.r2o2.queries.LiveEngine;
import org.r2o2.queries.Materializer;
import org.r2o2.queries.ObjectPropertyQueries;
import org.r2o2.queries.ObjectValueQueries;
import org.r2o2.queries.Snapshot;
import org.semanticweb.owlapi.reasoner.InferenceType;

/** The queries on one snapshot of a reasoner's ontology, with their caches. A flush replaces it. */
final class Session {
  final Ranker ranker;
  final KnowledgeBase knowledgeBase;
  final ClassQueries classes;
  final ClassNodes classNodes;
  final ObjectPropertyQueries objectProperties;
  final DataPropertyQueries dataProperties;
  final IndividualQueries individuals;
  final ObjectValueQueries objectValues;
  final DataValueQueries dataValues;
  final Entailments entailments;
  final Materializer materializer;

  Session(
      Snapshot snapshot,
      R2O2Configuration configuration,
      List<Component> components,
      QueryExecutor executor,
      LiveEngine liveEngine) {
    Resources resources = configuration.createResources(liveEngine);
    ranker = new Ranker(snapshot::getAllAxioms, configuration.models().orElse(null), resources);
    Scheduler scheduler =
        new Scheduler(
            components,
            configuration.mode().toSchedulingMode(),
            configuration.component().map(Components::getByName).orElse(null),
            resources,
            ranker,
            executor.getActiveComponents());
    knowledgeBase =
        new KnowledgeBase(
            snapshot,
            new Solver(scheduler),
            executor,
            scheduler.startsWithSaturation() ? liveEngine : null);
    classes = new ClassQueries(knowledgeBase);
    classNodes = new ClassNodes(classes);
    individuals = new IndividualQueries(knowledgeBase, classes);
    entailments = new Entailments(knowledgeBase, classes, individuals);
    objectProperties = new ObjectPropertyQueries(knowledgeBase, entailments);
    dataProperties = new DataPropertyQueries(knowledgeBase);
    objectValues = new ObjectValueQueries(knowledgeBase);
    dataValues = new DataValueQueries(knowledgeBase, dataProperties, individuals);
    materializer = new Materializer(knowledgeBase, individuals, objectValues, dataValues);
  }

  void precompute(InferenceType type) {
    switch (type) {
      case CLASS_HIERARCHY:
        knowledgeBase.precomputeClassHierarchy();
        break;
      case OBJECT_PROPERTY_HIERARCHY:
        objectProperties.getPosition(Owl.FACTORY.getOWLTopObjectProperty());
        break;
      case DATA_PROPERTY_HIERARCHY:
        dataProperties.getPosition(Owl.FACTORY.getOWLTopDataProperty());
        break;
      case CLASS_ASSERTIONS:
        // In this order, a delegated classification need not check the assertions again.
        individuals.realise();
        knowledgeBase.precomputeClassHierarchy();
        break;
      case OBJECT_PROPERTY_ASSERTIONS:
        objectValues.precompute();
        break;
      case SAME_INDIVIDUAL:
        individuals.precomputeEqualities();
        break;
      default:
        // The interface lets a reasoner ignore what it does not list as precomputable.
    }
  }

  /** Whether each precomputable kind of inference has been computed. */
  Map<InferenceType, Boolean> getProgress() {
    return Map.of(
        InferenceType.CLASS_HIERARCHY, knowledgeBase.isClassified(),
        InferenceType.OBJECT_PROPERTY_HIERARCHY, objectProperties.isClassified(),
        InferenceType.DATA_PROPERTY_HIERARCHY, dataProperties.isClassified(),
        InferenceType.CLASS_ASSERTIONS, individuals.isRealised(),
        InferenceType.OBJECT_PROPERTY_ASSERTIONS, objectValues.isPrecomputed(),
        InferenceType.SAME_INDIVIDUAL, individuals.hasEqualities());
  }
}
