package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.Pipeline;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/**
 * Lists the entailed assertions about the named individuals. The live engine answers for a batch of
 * subjects at a time; what it cannot certify is asked subject by subject.
 */
public final class Materializer {
  private static final int BATCH_SIZE = 256;
  private static final int BATCHES_PER_HAND_OVER = 4;

  private static final Comparator<OWLEntity> BY_IRI =
      (first, second) -> first.getIRI().compareTo(second.getIRI());

  private final KnowledgeBase knowledgeBase;
  private final IndividualQueries individuals;
  private final ObjectValueQueries objectValues;
  private final DataValueQueries dataValues;

  /**
   * Prepares one kind of assertion for a batch, and returns what reports those of a subject by its
   * index.
   */
  private interface Source {
    IntConsumer prepare(List<OWLNamedIndividual> batch, AssertionHandler handler);
  }

  public Materializer(
      KnowledgeBase knowledgeBase,
      IndividualQueries individuals,
      ObjectValueQueries objectValues,
      DataValueQueries dataValues) {
    this.knowledgeBase = knowledgeBase;
    this.individuals = individuals;
    this.objectValues = objectValues;
    this.dataValues = dataValues;
  }

  public void materialize(Set<AssertionKind> kinds, boolean onlyNew, AssertionHandler handler) {
    knowledgeBase.requireConsistent();
    Snapshot snapshot = knowledgeBase.getSnapshot();
    AssertionHandler receiver = onlyNew ? new NewAssertionFilter(snapshot, handler) : handler;
    List<Source> sources = new ArrayList<>();
    if (kinds.contains(AssertionKind.TYPE) || kinds.contains(AssertionKind.DIRECT_TYPE)) {
      sources.add(createTypeSource(!kinds.contains(AssertionKind.TYPE)));
    }
    if (kinds.contains(AssertionKind.OBJECT_VALUE)) {
      sources.add(createObjectValueSource());
    }
    if (kinds.contains(AssertionKind.DATA_VALUE) && !snapshot.getDataProperties().isEmpty()) {
      sources.add(createDataValueSource());
    }
    if (kinds.contains(AssertionKind.SAME_INDIVIDUAL)) {
      sources.add(this::prepareEqualities);
    }
    List<OWLNamedIndividual> subjects = new ArrayList<>(snapshot.getIndividuals());
    if (Set.of(AssertionKind.TYPE, AssertionKind.DIRECT_TYPE).containsAll(kinds)) {
      subjects.sort(BY_IRI);
    }
    try (Pipeline<Runnable> reports = new Pipeline<>(BATCHES_PER_HAND_OVER, Runnable::run)) {
      for (int first = 0; first < subjects.size(); first += BATCH_SIZE) {
        knowledgeBase.pollCancellation();
        reports.add(
            prepareReport(
                subjects.subList(first, Math.min(subjects.size(), first + BATCH_SIZE)),
                sources,
                receiver));
      }
      reports.flush();
    } catch (CancellationException e) {
      throw new ReasonerInterruptedException("interrupted", e);
    }
  }

  /** The result makes no use of the reasoner, so a second thread can run it. */
  private static Runnable prepareReport(
      List<OWLNamedIndividual> batch, List<Source> sources, AssertionHandler handler) {
    List<IntConsumer> reporters = new ArrayList<>();
    sources.forEach(source -> reporters.add(source.prepare(batch, handler)));
    return () -> {
      for (int index = 0; index < batch.size(); index++) {
        handler.startIndividual(batch.get(index));
        for (IntConsumer reporter : reporters) {
          reporter.accept(index);
        }
      }
    };
  }

  private Source createTypeSource(boolean isDirect) {
    individuals.realise();
    Map<IntArrayKey, List<OWLClass>> sharedLists = new HashMap<>();
    return (batch, handler) -> {
      List<List<OWLClass>> types =
          readBatch(
              batch,
              individuals.isDelegated()
                  ? null
                  : query ->
                      subject -> {
                        int term = query.toDeclaredTerm(subject);
                        return sharedLists.computeIfAbsent(
                            new IntArrayKey(query.engine.realiser.getTypes(term)),
                            unused -> listTypes(query, term, isDirect));
                      },
              subject ->
                  individuals.getTypes(subject, isDirect).stream()
                      .flatMap(List::stream)
                      .sorted(BY_IRI)
                      .collect(Collectors.toList()));
      return index -> types.get(index).forEach(type -> handler.handleType(batch.get(index), type));
    };
  }

  private static List<OWLClass> listTypes(EngineQuery query, int individual, boolean isDirect) {
    List<OWLClass> types = new ArrayList<>();
    if (isDirect) {
      query
          .toClassGroups(query.engine.realiser.getTypeGroups(individual, true))
          .forEach(types::addAll);
    } else {
      types.add(Owl.THING);
      types.addAll(query.toClasses(query.engine.realiser.getTypes(individual)));
    }
    types.sort(BY_IRI);
    return types;
  }

  private Source createObjectValueSource() {
    List<OWLObjectProperty> properties =
        new ArrayList<>(knowledgeBase.getSnapshot().getObjectProperties());
    Function<EngineQuery, Function<OWLNamedIndividual, List<OWLEntity>>> reader =
        query -> query.settleObjectValues(properties);
    boolean isLive = knowledgeBase.awaitOnAbox(ReasonerProgressMonitor.REALIZING, reader) != null;
    return (batch, handler) -> {
      List<List<OWLEntity>> pairs =
          readBatch(
              batch, isLive ? reader : null, subject -> listObjectValues(subject, properties));
      return index -> {
        List<OWLEntity> values = pairs.get(index);
        for (int i = 0; i < values.size(); i += 2) {
          handler.handleObjectValue(
              batch.get(index),
              (OWLObjectProperty) values.get(i),
              (OWLNamedIndividual) values.get(i + 1));
        }
      };
    };
  }

  private List<OWLEntity> listObjectValues(
      OWLNamedIndividual subject, List<OWLObjectProperty> properties) {
    List<OWLEntity> pairs = new ArrayList<>();
    for (OWLObjectProperty property : properties) {
      objectValues
          .getValues(subject, property)
          .forEach(value -> pairs.addAll(List.of(property, value)));
    }
    return pairs;
  }

  private Source createDataValueSource() {
    Set<OWLDataProperty> properties = knowledgeBase.getSnapshot().getDataProperties();
    List<OWLDataProperty> tested =
        properties.stream().filter(dataValues::needsCandidateTests).collect(Collectors.toList());
    return (batch, handler) -> {
      List<Map<OWLDataProperty, Set<OWLLiteral>>> values =
          readBatch(
              batch,
              query -> query.createValueReader()::readValues,
              subject -> addDataValues(subject, properties, new LinkedHashMap<>()));
      for (int index = 0; index < batch.size(); index++) {
        addDataValues(batch.get(index), tested, values.get(index));
      }
      return index -> {
        OWLNamedIndividual subject = batch.get(index);
        values
            .get(index)
            .forEach((property, literals) ->
                literals.forEach(literal -> handler.handleDataValue(subject, property, literal)));
      };
    };
  }

  private Map<OWLDataProperty, Set<OWLLiteral>> addDataValues(
      OWLNamedIndividual subject,
      Collection<OWLDataProperty> properties,
      Map<OWLDataProperty, Set<OWLLiteral>> values) {
    properties.forEach(property -> values.put(property, dataValues.getValues(subject, property)));
    return values;
  }

  private IntConsumer prepareEqualities(List<OWLNamedIndividual> batch, AssertionHandler handler) {
    List<Collection<OWLNamedIndividual>> equals =
        readBatch(batch, query -> query::lookUpEqualIndividuals, individuals::getSameIndividuals);
    return index -> {
      for (OWLNamedIndividual other : equals.get(index)) {
        if (!other.equals(batch.get(index))) {
          handler.handleSameIndividual(batch.get(index), other);
        }
      }
    };
  }

  /** The live reader may be null, and may give a subject null. */
  private <T> List<T> readBatch(
      List<OWLNamedIndividual> batch,
      Function<EngineQuery, Function<OWLNamedIndividual, T>> liveReader,
      Function<OWLNamedIndividual, T> fallback) {
    List<T> live =
        liveReader == null
            ? null
            : knowledgeBase.queryOnAbox(
                query -> batch.stream().map(liveReader.apply(query)).collect(Collectors.toList()));
    List<T> results = new ArrayList<>(batch.size());
    for (int index = 0; index < batch.size(); index++) {
      results.add(
          live != null && live.get(index) != null
              ? live.get(index)
              : fallback.apply(batch.get(index)));
    }
    return results;
  }
}
