package org.r2o2.queries;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;

/**
 * Queries about classes and class expressions. In a list of groups, one that starts with
 * owl:Nothing may omit the other unsatisfiable classes.
 */
public final class ClassQueries {
  /**
   * One test costs less than classifying, but a caller who asks more will probably ask about all.
   */
  private static final int MAX_TESTS_BEFORE_CLASSIFYING = 3;

  /** After an edit, this many lookups of named classes cost about as much as a new taxonomy. */
  private static final int MAX_LOOKUPS_BEFORE_TAXONOMY = 64;

  private final KnowledgeBase knowledgeBase;
  private final Map<OWLClassExpression, TaxonomyPosition<OWLClass>> delegatedDomains =
      new HashMap<>();

  /** Callers usually ask for the equivalents, parents and children of one expression in turn. */
  private Map<OWLClassExpression, TaxonomyPosition<OWLClass>> lastDelegated = Map.of();

  /** The strict superclasses of owl:Nothing, by whether they are direct. */
  private final Map<Boolean, List<List<OWLClass>>> satisfiableClasses = new HashMap<>();

  private int testCount;
  private int lookupCount;

  public ClassQueries(KnowledgeBase knowledgeBase) {
    this.knowledgeBase = knowledgeBase;
  }

  public List<OWLClass> getEquivalentClasses(OWLClassExpression expression) {
    List<OWLClass> found =
        queryLive(
            expression,
            expression.isOWLNothing(),
            query ->
                query.toClasses(
                    query.engine.classes.findEquivalentClasses(query.toQuery(expression))));
    return found != null ? found : getPosition(expression).getEquivalents();
  }

  public List<List<OWLClass>> getSuperClasses(OWLClassExpression expression, boolean isDirect) {
    List<List<OWLClass>> found = findSuperClassesLive(expression, isDirect, true);
    return found != null ? found : getPosition(expression).getAncestors(isDirect, true);
  }

  /** The subclasses; unless {@code isStrict}, with the equivalent ones. */
  public List<List<OWLClass>> getSubClasses(
      OWLClassExpression expression, boolean isDirect, boolean isStrict) {
    List<List<OWLClass>> found =
        queryLive(
            expression,
            true,
            query ->
                query.toClassGroups(
                    query.engine.classes.findSubClasses(
                        query.toQuery(expression), isDirect, isStrict)));
    return found != null ? found : getPosition(expression).getDescendants(isDirect, isStrict);
  }

  /** The classes that contain everything with a value for the property. */
  public List<List<OWLClass>> getDomains(OWLPropertyExpression property, boolean isDirect) {
    OWLClassExpression subjects = toSubjects(property);
    List<List<OWLClass>> found = findSuperClassesLive(subjects, isDirect, false);
    if (found != null) {
      return found;
    }
    if (delegatedDomains.isEmpty()) {
      // One classification serves all properties.
      List<OWLClassExpression> all = new ArrayList<>();
      for (OWLObjectProperty named : knowledgeBase.getSnapshot().getObjectProperties()) {
        all.add(toSubjects(named));
        all.add(toSubjects(named.getInverseProperty()));
      }
      knowledgeBase.getSnapshot().getDataProperties().forEach(named -> all.add(toSubjects(named)));
      delegatedDomains.putAll(delegate(all));
    }
    return getPosition(subjects).getAncestors(isDirect, false);
  }

  public boolean isSatisfiable(OWLClassExpression expression) {
    return !isSubsumed(expression, Owl.NOTHING);
  }

  /** Whether later queries may return this same list. */
  public boolean isCached(List<List<OWLClass>> groups) {
    return groups == satisfiableClasses.get(true) || groups == satisfiableClasses.get(false);
  }

  boolean isSubsumed(OWLClassExpression subClass, OWLClassExpression superClass) {
    if (!subClass.isAnonymous()
        && !superClass.isAnonymous()
        && (knowledgeBase.hasTaxonomy()
            || ++testCount > MAX_TESTS_BEFORE_CLASSIFYING && prefersTaxonomy())) {
      Taxonomy<OWLClass> taxonomy = knowledgeBase.getTaxonomy();
      // A class that the ontology lacks may be anything between bottom and top.
      OWLClass from = taxonomy.contains(subClass) ? subClass.asOWLClass() : Owl.THING;
      OWLClass to = taxonomy.contains(superClass) ? superClass.asOWLClass() : Owl.NOTHING;
      return subClass.equals(superClass) || taxonomy.isSubsumed(from, to);
    }
    OWLClassExpression counterexample = Owl.and(subClass, Owl.not(superClass));
    Boolean isSatisfiable =
        knowledgeBase.queryLive(
            query -> query.engine.classes.isSatisfiable(query.toQuery(counterexample)));
    return isSatisfiable != null
        ? !isSatisfiable
        : knowledgeBase.refutes(
            List.of(
                Owl.FACTORY.getOWLClassAssertionAxiom(
                    counterexample, FreshEntities.createAnonymousIndividual())));
  }

  private List<List<OWLClass>> findSuperClassesLive(
      OWLClassExpression expression, boolean isDirect, boolean isStrict) {
    Optional<List<List<OWLClass>>> found =
        queryLive(
            expression,
            false,
            query ->
                Optional.ofNullable(
                        query.engine.classes.findSuperClasses(
                            query.toQuery(expression), isDirect, isStrict))
                    .map(query::toClassGroups));
    if (found == null || found.isPresent()) {
      return found == null ? null : found.get();
    }
    if (isStrict) {
      return getSatisfiableClasses(isDirect);
    }
    List<List<OWLClass>> groups =
        new ArrayList<>(isDirect ? List.of() : getSatisfiableClasses(false));
    groups.add(List.of(Owl.NOTHING));
    return groups;
  }

  private List<List<OWLClass>> getSatisfiableClasses(boolean isDirect) {
    if (!satisfiableClasses.containsKey(isDirect)) {
      List<List<OWLClass>> found =
          queryLive(
              Owl.NOTHING,
              true,
              query -> query.toClassGroups(query.engine.classes.findSatisfiableClasses(isDirect)));
      satisfiableClasses.put(
          isDirect, found != null ? found : getPosition(Owl.NOTHING).getAncestors(isDirect, true));
    }
    return satisfiableClasses.get(isDirect);
  }

  /** Returns null if the taxonomy or the portfolio has to answer. */
  private <T> T queryLive(
      OWLClassExpression expression, boolean needsAllClasses, Function<EngineQuery, T> query) {
    boolean isLookup =
        !expression.isAnonymous()
            && (prefersTaxonomy() || knowledgeBase.getSnapshot().isFresh(expression.asOWLClass()));
    if (isLookup
        || findDelegated(expression) != null
        || needsAllClasses && !knowledgeBase.canClassifyLive()) {
      return null;
    }
    return knowledgeBase.queryLive(query);
  }

  private boolean prefersTaxonomy() {
    return knowledgeBase.hasTaxonomy()
        || !knowledgeBase.followsEdits()
        || ++lookupCount > MAX_LOOKUPS_BEFORE_TAXONOMY;
  }

  private TaxonomyPosition<OWLClass> getPosition(OWLClassExpression expression) {
    if (!expression.isAnonymous()) {
      return TaxonomyPosition.of(knowledgeBase.getTaxonomy(), expression.asOWLClass());
    }
    if (findDelegated(expression) == null) {
      lastDelegated = delegate(List.of(expression));
    }
    return findDelegated(expression);
  }

  private TaxonomyPosition<OWLClass> findDelegated(OWLClassExpression expression) {
    return delegatedDomains.getOrDefault(expression, lastDelegated.get(expression));
  }

  private Map<OWLClassExpression, TaxonomyPosition<OWLClass>> delegate(
      List<OWLClassExpression> expressions) {
    QueryConcepts<OWLClassExpression> concepts = new QueryConcepts<>();
    expressions.forEach(expression -> concepts.addEquivalentClass(expression, expression));
    List<OWLClass> classes = new ArrayList<>(knowledgeBase.getSnapshot().getClasses());
    classes.addAll(concepts.getClasses());
    Taxonomy<OWLClass> taxonomy = knowledgeBase.classifyWith(concepts.getAxioms(), classes);
    Map<OWLClassExpression, TaxonomyPosition<OWLClass>> positions = new HashMap<>();
    concepts
        .getClasses()
        .forEach(concept ->
            positions.put(
                concepts.getKey(concept),
                new TaxonomyPosition<>(taxonomy, concept, concepts.getClasses())));
    return positions;
  }

  private static OWLClassExpression toSubjects(OWLPropertyExpression property) {
    return property instanceof OWLObjectPropertyExpression
        ? Owl.some((OWLObjectPropertyExpression) property, Owl.THING)
        : Owl.someValue((OWLDataPropertyExpression) property);
  }
}
