package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Queries about the types and the identity of individuals. */
public final class IndividualQueries {
  /** Each lookup of a named class scans all individuals, so after this many an index is cheaper. */
  private static final int MAX_SCANS_BEFORE_INDEX = 32;

  private static final int MAX_CACHED_TYPE_SETS = 1024;

  private final KnowledgeBase knowledgeBase;
  private final ClassQueries classes;

  /** The types of all individuals and their inverse; null until they are needed in bulk. */
  private Map<OWLNamedIndividual, Set<OWLClass>> typeIndex;

  private final Map<OWLClass, Set<OWLNamedIndividual>> instanceIndex = new HashMap<>();
  private Map<OWLNamedIndividual, Set<OWLNamedIndividual>> delegatedEqualities;

  /** By a set of types and whether only direct ones are asked for, the answer. */
  private final Map<Map.Entry<Collection<OWLClass>, Boolean>, List<List<OWLClass>>> groupsByTypes =
      new HashMap<>();

  private volatile boolean isRealised;
  private volatile boolean hasEqualities;
  private boolean isDelegated;
  private int scanCount;

  public IndividualQueries(KnowledgeBase knowledgeBase, ClassQueries classes) {
    this.knowledgeBase = knowledgeBase;
    this.classes = classes;
  }

  public boolean isRealised() {
    return isRealised;
  }

  /** Whether the portfolio has found the types, because the live engine could not. */
  boolean isDelegated() {
    return isDelegated;
  }

  public boolean hasEqualities() {
    return hasEqualities;
  }

  public void realise() {
    if (isRealised) {
      return;
    }
    Map<OWLNamedIndividual, Set<OWLClass>> rivalTypes = knowledgeBase.raceRealisation();
    if (rivalTypes != null) {
      isDelegated = true;
      setTypeIndex(rivalTypes);
    } else if (knowledgeBase.awaitOnAbox(
            ReasonerProgressMonitor.REALIZING,
            query -> {
              query.engine.realiser.realise();
              return true;
            })
        == null) {
      delegateRealisation();
    }
    isRealised = true;
  }

  /** All types of each individual, apart from owl:Thing. */
  public Map<OWLNamedIndividual, Set<OWLClass>> getAllTypes() {
    realise();
    return Collections.unmodifiableMap(getTypeIndex());
  }

  /** The live engine reads equalities off its model, so only the portfolio has work to do. */
  public void precomputeEqualities() {
    if (knowledgeBase.queryOnAbox(query -> true) == null) {
      delegateEqualities();
    }
    hasEqualities = true;
  }

  public List<List<OWLClass>> getTypes(OWLNamedIndividual individual, boolean isDirect) {
    if (knowledgeBase.getSnapshot().isFresh(individual)) {
      return List.of(classes.getEquivalentClasses(Owl.THING));
    }
    if (typeIndex == null && !knowledgeBase.hasTaxonomy()) {
      List<List<OWLClass>> groups =
          knowledgeBase.queryOnAbox(query ->
              query.toClassGroups(
                  query.engine.realiser.getTypeGroups(query.toTerm(individual), isDirect)));
      if (groups != null) {
        return groups;
      }
    }
    Collection<OWLClass> found = findTypes(individual);
    Taxonomy<OWLClass> taxonomy = knowledgeBase.getTaxonomy();
    if (groupsByTypes.size() == MAX_CACHED_TYPE_SETS) {
      groupsByTypes.clear();
    }
    return groupsByTypes.computeIfAbsent(
        Map.entry(found, isDirect),
        unused -> {
          List<OWLClass> types = new ArrayList<>(found);
          types.add(Owl.THING);
          return isDirect
              ? taxonomy.lowest(types)
              : types.stream().map(taxonomy::equivalents).distinct().collect(Collectors.toList());
        });
  }

  public Set<OWLNamedIndividual> getInstances(OWLClassExpression expression, boolean isDirect) {
    Set<OWLNamedIndividual> instances = findInstances(expression);
    if (isDirect && !instances.isEmpty()) {
      Set<OWLClass> subClasses =
          classes.getSubClasses(expression, true, true).stream()
              .map(group -> group.get(0))
              .collect(Collectors.toSet());
      instances.removeIf(
          individual -> findTypes(individual).stream().anyMatch(subClasses::contains));
    }
    return instances;
  }

  /** All instances if the live engine has them without a search; otherwise null. */
  public List<OWLNamedIndividual> lookUpInstances(OWLClassExpression expression) {
    if (!knowledgeBase.hasReadyEngine()) {
      return null;
    }
    return knowledgeBase.queryOnAbox(query -> {
      int[] instances = query.engine.instances.lookUpInstances(query.toQuery(expression));
      return instances == null ? null : query.toIndividualList(instances);
    });
  }

  /** The individual and those that are the same. */
  public Set<OWLNamedIndividual> getSameIndividuals(OWLNamedIndividual individual) {
    if (knowledgeBase.getSnapshot().isFresh(individual)) {
      knowledgeBase.requireConsistent();
      return Set.of(individual);
    }
    if (delegatedEqualities != null) {
      return delegatedEqualities.get(individual);
    }
    Set<OWLNamedIndividual> same =
        knowledgeBase.queryOnAbox(query -> query.lookUpEqualIndividuals(individual));
    same = same != null ? same : findInstancesLive(Owl.FACTORY.getOWLObjectOneOf(individual));
    return same != null ? same : delegateEqualities().get(individual);
  }

  public Set<OWLNamedIndividual> getDifferentIndividuals(OWLNamedIndividual individual) {
    return findInstances(Owl.not(Owl.FACTORY.getOWLObjectOneOf(individual)));
  }

  /** Returns a new set, or null if the live engine cannot certify it. */
  Set<OWLNamedIndividual> findInstancesLive(OWLClassExpression expression) {
    return knowledgeBase.queryLive(query ->
        query.toIndividuals(query.engine.instances.findInstances(query.toQuery(expression))));
  }

  /** Whether an assertion holds, if a realisation has settled that; otherwise null. */
  Boolean lookUpAssertion(OWLClassAssertionAxiom assertion) {
    OWLClassExpression type = assertion.getClassExpression();
    if (!isRealised
        || type.isAnonymous()
        || !knowledgeBase.getSnapshot().getIndividuals().contains(assertion.getIndividual())) {
      return null;
    }
    return type.isOWLThing()
        || findTypes(assertion.getIndividual().asOWLNamedIndividual()).contains(type);
  }

  private Collection<OWLClass> findTypes(OWLNamedIndividual individual) {
    List<OWLClass> types =
        typeIndex != null ? null : knowledgeBase.queryOnAbox(query -> findTypes(query, individual));
    return types != null ? types : getTypeIndex().get(individual);
  }

  private static List<OWLClass> findTypes(EngineQuery query, OWLNamedIndividual individual) {
    return query.toClasses(query.engine.realiser.getTypes(query.toTerm(individual)));
  }

  private Set<OWLNamedIndividual> findInstances(OWLClassExpression expression) {
    boolean usesIndex =
        !expression.isAnonymous() && (typeIndex != null || ++scanCount > MAX_SCANS_BEFORE_INDEX);
    Set<OWLNamedIndividual> instances = usesIndex ? null : findInstancesLive(expression);
    if (instances != null) {
      return instances;
    }
    if (!expression.isAnonymous()) {
      getTypeIndex();
      return new HashSet<>(instanceIndex.getOrDefault(expression.asOWLClass(), Set.of()));
    }
    QueryConcepts<OWLClassExpression> concepts = new QueryConcepts<>();
    concepts.addSuperClass(expression, expression);
    return concepts.findInstances(knowledgeBase).getOrDefault(expression, new HashSet<>());
  }

  private Map<OWLNamedIndividual, Set<OWLClass>> getTypeIndex() {
    if (typeIndex == null) {
      Map<OWLNamedIndividual, Set<OWLClass>> types =
          knowledgeBase.awaitOnAbox(
              ReasonerProgressMonitor.REALIZING,
              query -> {
                query.engine.realiser.realise();
                return knowledgeBase.getSnapshot().getIndividuals().stream()
                    .collect(
                        Collectors.toMap(
                            individual -> individual,
                            individual -> Set.copyOf(findTypes(query, individual))));
              });
      if (types != null) {
        setTypeIndex(types);
      } else {
        delegateRealisation();
      }
    }
    return typeIndex;
  }

  private void delegateRealisation() {
    isDelegated = true;
    setTypeIndex(knowledgeBase.realiseWith(List.of(), knowledgeBase.getSnapshot().getClasses()));
  }

  private void setTypeIndex(Map<OWLNamedIndividual, Set<OWLClass>> types) {
    instanceIndex.put(Owl.THING, types.keySet());
    types.forEach((individual, found) ->
        found.forEach(type ->
            instanceIndex.computeIfAbsent(type, unused -> new HashSet<>()).add(individual)));
    typeIndex = types;
    isRealised = true;
  }

  /** Finds all equal individuals at once, by giving each a class of its own. */
  private Map<OWLNamedIndividual, Set<OWLNamedIndividual>> delegateEqualities() {
    if (delegatedEqualities == null) {
      QueryConcepts<OWLNamedIndividual> concepts = new QueryConcepts<>();
      for (OWLNamedIndividual individual : knowledgeBase.getSnapshot().getIndividuals()) {
        concepts.addAxiom(
            Owl.FACTORY.getOWLClassAssertionAxiom(concepts.createClass(individual), individual));
      }
      delegatedEqualities = concepts.findInstances(knowledgeBase);
      hasEqualities = true;
    }
    return delegatedEqualities;
  }
}
