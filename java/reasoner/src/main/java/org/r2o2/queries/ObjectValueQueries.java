package org.r2o2.queries;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Finds the individuals that an individual is related to. */
public final class ObjectValueQueries {
  private static final int FIRST_BATCH_SIZE = 64;
  private static final int MAX_BATCH_SIZE = 16_384;

  /**
   * Reading a simple property for all subjects costs about as much as asking for this share of
   * them.
   */
  private static final int SUBJECTS_PER_SINGLE_QUERY = 32;

  /** A caller who needs the search for this many subjects will probably ask about all. */
  private static final int MAX_SINGLE_SEARCHES = 8;

  private final KnowledgeBase knowledgeBase;

  private final Map<Slot, Set<OWLNamedIndividual>> delegatedValues = new HashMap<>();

  /** For named and for inverse properties, the undelegated slots that have a successor at all. */
  private final Map<Boolean, Set<Slot>> openSlotsByDirection = new HashMap<>();

  private final Map<OWLObjectPropertyExpression, Integer> searchCounts = new HashMap<>();
  private final Map<OWLObjectPropertyExpression, Integer> simpleQueryCounts = new HashMap<>();

  /** Whether the live engine has settled a property for all subjects; absent until it has tried. */
  private final Map<OWLObjectPropertyExpression, Boolean> settledProperties = new HashMap<>();

  private int batchSize = FIRST_BATCH_SIZE;
  private volatile boolean isPrecomputed;

  public ObjectValueQueries(KnowledgeBase knowledgeBase) {
    this.knowledgeBase = knowledgeBase;
  }

  public boolean isPrecomputed() {
    return isPrecomputed;
  }

  /** The live engine reads values off its model, so only the portfolio has work to do. */
  public void precompute() {
    if (knowledgeBase.queryOnAbox(query -> true) == null) {
      batchSize = MAX_BATCH_SIZE;
      Set<Slot> openSlots = getOpenSlots(false);
      while (!openSlots.isEmpty()) {
        delegateBatch(openSlots.iterator().next(), openSlots);
      }
    }
    isPrecomputed = true;
  }

  public Set<OWLNamedIndividual> getValues(
      OWLNamedIndividual subject, OWLObjectPropertyExpression property) {
    if (property.getNamedProperty().isOWLTopObjectProperty()) {
      knowledgeBase.requireConsistent();
      return knowledgeBase.getSnapshot().getIndividuals();
    }
    Set<OWLNamedIndividual> values = findValuesLive(subject, property);
    if (values != null) {
      return values;
    }
    Set<Slot> openSlots = getOpenSlots(property.isAnonymous());
    Slot slot = new Slot(subject, property);
    if (openSlots.contains(slot)
        || knowledgeBase.getSnapshot().isFresh(subject) && !delegatedValues.containsKey(slot)) {
      delegateBatch(slot, openSlots);
    }
    return delegatedValues.getOrDefault(slot, Set.of());
  }

  /** Returns null if the live engine cannot certify the values. */
  private Set<OWLNamedIndividual> findValuesLive(
      OWLNamedIndividual subject, OWLObjectPropertyExpression property) {
    Snapshot snapshot = knowledgeBase.getSnapshot();
    if (snapshot.getIndividuals().contains(subject)) {
      Set<OWLNamedIndividual> values =
          knowledgeBase.queryOnAbox(query -> {
            int[] terms =
                query.engine.objectValues.lookUpValues(
                    query.toDeclaredTerm(subject), query.toTerm(property));
            return terms == null ? null : query.toIndividuals(terms);
          });
      values = values != null ? values : readSettledValues(subject, property);
      if (values != null) {
        return values;
      }
    }
    return knowledgeBase.queryLive(query -> {
      long countBefore = query.engine.instances.getSearchCount();
      int[] values =
          query.engine.instances.findInstances(
              query.toQuery(
                  Owl.FACTORY.getOWLObjectHasValue(property.getInverseProperty(), subject)));
      if (query.engine.instances.getSearchCount() > countBefore) {
        searchCounts.merge(property, 1, Integer::sum);
      }
      if (query.engine.objectValues.isSimple(query.toTerm(property))) {
        simpleQueryCounts.merge(property, 1, Integer::sum);
      }
      return query.toIndividuals(values);
    });
  }

  /** Returns null unless enough subjects have been asked about to settle the property for all. */
  private Set<OWLNamedIndividual> readSettledValues(
      OWLNamedIndividual subject, OWLObjectPropertyExpression property) {
    Function<EngineQuery, Set<OWLNamedIndividual>> reader =
        query -> query.settleObjectValues(subject, property);
    int individualCount = knowledgeBase.getSnapshot().getIndividuals().size();
    if (!settledProperties.containsKey(property)
        && (searchCounts.getOrDefault(property, 0) >= MAX_SINGLE_SEARCHES
            || simpleQueryCounts.getOrDefault(property, 0)
                > MAX_SINGLE_SEARCHES + individualCount / SUBJECTS_PER_SINGLE_QUERY)) {
      settledProperties.put(
          property, knowledgeBase.awaitOnAbox(ReasonerProgressMonitor.REALIZING, reader) != null);
    }
    return settledProperties.getOrDefault(property, false)
        ? knowledgeBase.queryOnAbox(reader)
        : null;
  }

  private Set<Slot> getOpenSlots(boolean isInverse) {
    if (!openSlotsByDirection.containsKey(isInverse)) {
      QueryConcepts<OWLObjectPropertyExpression> concepts = new QueryConcepts<>();
      for (OWLObjectProperty named : knowledgeBase.getSnapshot().getObjectProperties()) {
        OWLObjectPropertyExpression property = isInverse ? named.getInverseProperty() : named;
        concepts.addSuperClass(property, Owl.some(property, Owl.THING));
      }
      Set<Slot> slots = new TreeSet<>();
      concepts
          .findInstances(knowledgeBase)
          .forEach((property, subjects) ->
              subjects.forEach(subject -> slots.add(new Slot(subject, property))));
      openSlotsByDirection.put(isInverse, slots);
    }
    return openSlotsByDirection.get(isInverse);
  }

  /**
   * Marks the values of the requested slot, and of a growing number of others that may come next.
   */
  private void delegateBatch(Slot requested, Set<Slot> openSlots) {
    Set<Slot> batch = new HashSet<>(List.of(requested));
    openSlots.stream().limit(batchSize).forEach(batch::add);
    QueryConcepts<Slot> concepts = new QueryConcepts<>();
    for (Slot slot : batch) {
      concepts.addAxiom(
          Owl.FACTORY.getOWLClassAssertionAxiom(
              Owl.only(slot.property, concepts.createClass(slot)), slot.subject));
    }
    delegatedValues.putAll(concepts.findInstances(knowledgeBase));
    delegatedValues.putIfAbsent(requested, Set.of());
    batch.forEach(openSlots::remove);
    batchSize = Math.min(MAX_BATCH_SIZE, 4 * batchSize);
  }

  /** A subject and a property. */
  private static final class Slot implements Comparable<Slot> {
    private final OWLNamedIndividual subject;
    private final OWLObjectPropertyExpression property;

    Slot(OWLNamedIndividual subject, OWLObjectPropertyExpression property) {
      this.subject = subject;
      this.property = property;
    }

    @Override
    public int compareTo(Slot other) {
      int order = subject.compareTo(other.subject);
      return order != 0 ? order : property.compareTo(other.property);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Slot && compareTo((Slot) other) == 0;
    }

    @Override
    public int hashCode() {
      return 31 * subject.hashCode() + property.hashCode();
    }
  }
}
