package org.r2o2.queries;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.SWRLBuiltInAtom;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Finds the values of an individual's data property. */
public final class DataValueQueries {
  private final KnowledgeBase knowledgeBase;
  private final ValueCandidates valueCandidates;
  private final DataPropertyQueries properties;
  private final IndividualQueries individuals;
  private final Map<OWLDataProperty, Map<OWLNamedIndividual, Set<OWLLiteral>>> values =
      new HashMap<>();
  private final Map<OWLDataPropertyExpression, List<OWLDataPropertyAssertionAxiom>> assertions =
      new HashMap<>();

  /** By property, the literals that a restriction demands. */
  private final Map<OWLDataProperty, List<OWLLiteral>> demandedLiterals = new HashMap<>();

  private final Map<OWLDataProperty, Boolean> testedProperties = new HashMap<>();

  /** Callers mostly ask about one subject's properties in turn. The values may be null. */
  private OWLNamedIndividual lastSubject;

  private Map<OWLDataProperty, Set<OWLLiteral>> lastSubjectValues;

  private Taxonomy<OWLDataProperty> toldHierarchy;
  private boolean hasDataRules;
  private boolean hasComputedValues;
  private boolean isIndexed;

  /** A superset of what built-ins compute; null until needed. */
  private List<DataValue> computedValues;

  public DataValueQueries(
      KnowledgeBase knowledgeBase, DataPropertyQueries properties, IndividualQueries individuals) {
    this.knowledgeBase = knowledgeBase;
    valueCandidates = new ValueCandidates(knowledgeBase);
    this.properties = properties;
    this.individuals = individuals;
  }

  public Set<OWLLiteral> getValues(OWLNamedIndividual subject, OWLDataProperty property) {
    if ((values.isEmpty() || !values.containsKey(property))
        && !needsCandidateTests(property)
        && readKnownValues(subject) != null) {
      Set<OWLLiteral> known = lastSubjectValues.get(property);
      return known == null ? new HashSet<>() : new HashSet<>(known);
    }
    if (!values.containsKey(property)) {
      values.put(property, findValues(property));
    }
    return new HashSet<>(values.get(property).getOrDefault(subject, Set.of()));
  }

  /** Whether the property can have values that neither an assertion nor the live engine lists. */
  boolean needsCandidateTests(OWLDataProperty property) {
    Boolean known = testedProperties.get(property);
    return known != null
        ? known
        : testedProperties.computeIfAbsent(
            property,
            unused ->
                property.isOWLTopDataProperty()
                    || !Boolean.FALSE.equals(
                        knowledgeBase.queryOnAbox(query -> query.isEncoded(property)))
                    || !Boolean.TRUE.equals(
                            knowledgeBase.queryOnAbox(query -> query.keepsAllValues(property)))
                        && !getDemandedLiterals(property).isEmpty());
  }

  private Map<OWLDataProperty, Set<OWLLiteral>> readKnownValues(OWLNamedIndividual subject) {
    if (subject != lastSubject && !subject.equals(lastSubject)) {
      lastSubjectValues =
          knowledgeBase.getSnapshot().isFresh(subject)
              ? null
              : knowledgeBase.queryOnAbox(query -> query.createValueReader().readValues(subject));
      lastSubject = subject;
    }
    return lastSubjectValues;
  }

  private List<OWLLiteral> getDemandedLiterals(OWLDataProperty property) {
    return demandedLiterals.computeIfAbsent(property, valueCandidates::findDemandedLiterals);
  }

  private Map<OWLNamedIndividual, Set<OWLLiteral>> findValues(OWLDataProperty property) {
    indexAssertions();
    Map<OWLNamedIndividual, Set<OWLLiteral>> live =
        property.isOWLTopDataProperty()
            ? null
            : knowledgeBase.awaitLive(
                ReasonerProgressMonitor.REALIZING,
                query -> query.findDataValues(property, assertions));
    if (live != null
        && Boolean.TRUE.equals(knowledgeBase.queryLive(query -> query.keepsAllValues(property)))) {
      return live;
    }
    return live == null ? findWithoutEngine(property) : addErasedValues(property, live);
  }

  /** Adds what preprocessing has kept from the engine, because nothing observes it. */
  private Map<OWLNamedIndividual, Set<OWLLiteral>> addErasedValues(
      OWLDataProperty property, Map<OWLNamedIndividual, Set<OWLLiteral>> found) {
    if (toldHierarchy == null) {
      toldHierarchy = properties.buildToldHierarchy();
    }
    Set<OWLDataProperty> sources = getDescendants(TaxonomyPosition.of(toldHierarchy, property));
    return addLiterals(property, sources, new HashSet<>(getDemandedLiterals(property)), found);
  }

  private Map<OWLNamedIndividual, Set<OWLLiteral>> findWithoutEngine(OWLDataProperty property) {
    Set<OWLLiteral> candidates = new HashSet<>(valueCandidates.findLiteralCandidates(property));
    if (hasComputedValues) {
      computedValues =
          computedValues == null ? valueCandidates.findComputedValues() : computedValues;
      computedValues.forEach(value -> candidates.add(EngineQuery.toLiteral(value)));
    }
    Set<OWLDataProperty> subProperties = getSubProperties(property);
    // A rule can pass on the value of any property.
    for (OWLDataProperty source :
        hasDataRules ? knowledgeBase.getSnapshot().getDataProperties() : findSources(property)) {
      if (hasDataRules || !subProperties.contains(source)) {
        assertions
            .getOrDefault(source, List.of())
            .forEach(assertion -> candidates.add(assertion.getObject()));
      }
    }
    return addLiterals(property, subProperties, candidates, new HashMap<>());
  }

  /** Adds the asserted values of the subproperties, and tests each candidate. */
  private Map<OWLNamedIndividual, Set<OWLLiteral>> addLiterals(
      OWLDataProperty property,
      Set<OWLDataProperty> subProperties,
      Set<OWLLiteral> candidates,
      Map<OWLNamedIndividual, Set<OWLLiteral>> found) {
    BiConsumer<OWLLiteral, Set<OWLNamedIndividual>> addValue =
        (value, subjects) ->
            subjects.forEach(
                subject -> found.computeIfAbsent(subject, unused -> new HashSet<>()).add(value));
    List<OWLDataPropertyAssertionAxiom> told = new ArrayList<>();
    for (OWLDataProperty source : subProperties) {
      for (OWLDataPropertyAssertionAxiom assertion : assertions.getOrDefault(source, List.of())) {
        if (assertion.getSubject().isNamed()) {
          told.add(assertion);
          addValue.accept(
              assertion.getObject(),
              individuals.getSameIndividuals(assertion.getSubject().asOWLNamedIndividual()));
        } else {
          candidates.add(assertion.getObject());
        }
      }
    }
    for (List<OWLDataPropertyAssertionAxiom> group : findSharedValues(told)) {
      OWLLiteral value = group.get(0).getObject();
      Set<OWLNamedIndividual> subjects =
          individuals.findInstancesLive(
              Owl.FACTORY.getOWLObjectOneOf(
                  group.stream()
                      .map(OWLDataPropertyAssertionAxiom::getSubject)
                      .collect(Collectors.toSet())));
      if (subjects == null) {
        candidates.add(value);
      } else {
        group.forEach(assertion ->
            subjects.removeAll(
                individuals.getSameIndividuals(assertion.getSubject().asOWLNamedIndividual())));
        addValue.accept(value, subjects);
      }
    }
    QueryConcepts<OWLLiteral> delegated = new QueryConcepts<>();
    for (OWLLiteral value : property.isOWLTopDataProperty() ? Set.<OWLLiteral>of() : candidates) {
      OWLClassExpression hasValue = Owl.FACTORY.getOWLDataHasValue(property, value);
      // Once one value needs the portfolio, a single problem serves all the rest.
      Set<OWLNamedIndividual> subjects =
          delegated.getClasses().isEmpty() ? individuals.findInstancesLive(hasValue) : null;
      if (subjects != null) {
        addValue.accept(value, subjects);
      } else {
        delegated.addSuperClass(value, hasValue);
      }
    }
    delegated.findInstances(knowledgeBase).forEach(addValue);
    return found;
  }

  /** Groups of assertions of one value, if an individual may have to be one of their subjects. */
  private List<List<OWLDataPropertyAssertionAxiom>> findSharedValues(
      List<OWLDataPropertyAssertionAxiom> told) {
    if (told.size() < 2 || !mayChooseEquality()) {
      return List.of();
    }
    TermTable terms = new TermTable();
    OwlToTerms converter = new OwlToTerms(terms);
    DataRanges ranges = new DataRanges(terms);
    Map<Object, List<OWLDataPropertyAssertionAxiom>> groups = new HashMap<>();
    for (OWLDataPropertyAssertionAxiom assertion : told) {
      int literal = converter.convert(assertion.getObject());
      DataValue value = ranges.parseLiteral(literal);
      groups
          .computeIfAbsent(
              value == null ? Integer.valueOf(literal) : value, unused -> new ArrayList<>())
          .add(assertion);
    }
    return groups.values().stream().filter(group -> group.size() > 1).collect(Collectors.toList());
  }

  private boolean mayChooseEquality() {
    Boolean live = knowledgeBase.queryLive(query -> query.engine.dataValues.hasUncertainEquality());
    return live != null
        ? live
        : knowledgeBase
            .analysis
            .getExpressivity()
            .hasAny(Construct.NOMINAL, Construct.AT_MOST, Construct.KEY, Construct.RULE);
  }

  /** Asserted values can reach this property through a common superproperty. */
  private Set<OWLDataProperty> findSources(OWLDataProperty property) {

    Set<OWLDataProperty> sources = getSubProperties(property);
    for (List<OWLDataProperty> group : properties.getPosition(property).getAncestors(false, true)) {
      if (!group.contains(Owl.FACTORY.getOWLTopDataProperty())) {
        sources.addAll(getSubProperties(group.get(0)));
      }
    }
    return sources;
  }

  private Set<OWLDataProperty> getSubProperties(OWLDataProperty property) {
    return getDescendants(properties.getPosition(property));
  }

  private static Set<OWLDataProperty> getDescendants(TaxonomyPosition<OWLDataProperty> position) {
    return position.getDescendants(false, false).stream()
        .flatMap(List::stream)
        .collect(Collectors.toSet());
  }

  /** A built-in can compute a value, or rule out all but one. */
  private static boolean hasBuiltIn(SWRLRule rule) {
    return Stream.concat(rule.getBody().stream(), rule.getHead().stream())
        .anyMatch(SWRLBuiltInAtom.class::isInstance);
  }

  private void indexAssertions() {
    if (isIndexed) {
      return;
    }
    isIndexed = true;
    Snapshot snapshot = knowledgeBase.getSnapshot();
    for (OWLDataPropertyAssertionAxiom assertion :
        snapshot.getAxioms(AxiomType.DATA_PROPERTY_ASSERTION)) {
      assertions
          .computeIfAbsent(assertion.getProperty(), unused -> new ArrayList<>())
          .add(assertion);
    }
    for (SWRLRule rule : snapshot.getAxioms(AxiomType.SWRL_RULE)) {
      hasDataRules |= !rule.getDataPropertiesInSignature().isEmpty();
      hasComputedValues |= hasBuiltIn(rule);
    }
  }
}
