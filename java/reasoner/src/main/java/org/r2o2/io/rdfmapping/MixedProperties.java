package org.r2o2.io.rdfmapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/**
 * Encodes an RDF property with both IRIs and literals as an object property and a data property
 * with one IRI.
 *
 * <p>The encoding is sound: an RDF interpretation yields a model whose individuals are all
 * resources, literal values included, in which the object property is the whole extension and the
 * data property is its part with literal values.
 */
public final class MixedProperties {
  private static final String NON_LITERAL_PREFIX = "urn:r2o2:non-literal:";

  private final OWLDataFactory factory;
  private final PropertyKinds kinds;
  private final Map<IRI, Set<Integer>> thresholds = new HashMap<>();

  MixedProperties(OWLDataFactory factory, PropertyKinds kinds) {
    this.factory = factory;
    this.kinds = kinds;
  }

  /** Records that some restriction tests whether the property has {@code count} values. */
  void addThreshold(IRI property, int count) {
    if (count > 1 && kinds.getKinds(property) == PropertyKinds.MIXED) {
      thresholds.computeIfAbsent(property, iri -> new TreeSet<>()).add(count);
    }
  }

  boolean hasThresholds() {
    return !thresholds.isEmpty();
  }

  /** A universal restriction to a data range, which also excludes values that are no literals. */
  OWLClassExpression createDataAllValuesFrom(IRI property, OWLDataRange range) {
    OWLClassExpression literals =
        factory.getOWLDataAllValuesFrom(factory.getOWLDataProperty(property), range);
    if (kinds.getPrimaryKind(property) == PropertyKinds.DATA) {
      return literals;
    }
    OWLObjectProperty nonLiteralPart =
        factory.getOWLObjectProperty(IRI.create(NON_LITERAL_PREFIX + property));
    return factory.getOWLObjectIntersectionOf(
        literals, factory.getOWLObjectAllValuesFrom(nonLiteralPart, factory.getOWLNothing()));
  }

  /** The axiom that whatever has a literal value of the property has a value of it. */
  public static OWLAxiom createLiteralLink(OWLDataFactory factory, IRI property) {
    return factory.getOWLDataPropertyDomainAxiom(
        factory.getOWLDataProperty(property),
        factory.getOWLObjectSomeValuesFrom(
            factory.getOWLObjectProperty(property), factory.getOWLThing()));
  }

  /** The axioms by which the values of one part of each property count for the other part. */
  List<OWLAxiom> createLinkAxioms() {
    List<OWLAxiom> axioms = new ArrayList<>();
    for (IRI iri : kinds.getMixedProperties()) {
      OWLObjectProperty objects = factory.getOWLObjectProperty(iri);
      OWLDataProperty literals = factory.getOWLDataProperty(iri);
      boolean literalValued = kinds.getPrimaryKind(iri) == PropertyKinds.DATA;
      axioms.add(createLiteralLink(factory, iri));
      if (literalValued) {
        axioms.add(
            factory.getOWLObjectPropertyDomainAxiom(
                objects, factory.getOWLDataSomeValuesFrom(literals, factory.getTopDatatype())));
      }
      for (int count : thresholds.getOrDefault(iri, Set.of())) {
        OWLClassExpression objectCount = factory.getOWLObjectMinCardinality(count, objects);
        OWLClassExpression literalCount = factory.getOWLDataMinCardinality(count, literals);
        axioms.add(
            literalValued
                ? factory.getOWLSubClassOfAxiom(objectCount, literalCount)
                : factory.getOWLSubClassOfAxiom(literalCount, objectCount));
      }
    }
    return axioms;
  }
}
