package org.r2o2.io.rdfmapping;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Infers from declarations and use whether each RDF property of an imports closure is an object
 * property, a data property, both (see {@link MixedProperties}) or only an annotation property.
 */
final class PropertyKinds {
  static final int OBJECT = 1;
  static final int DATA = 2;
  static final int MIXED = OBJECT | DATA;

  private static final Set<String> UNIVERSAL_CLASSES = Set.of("rdfs:Resource", "owl:Thing");

  private static final class Property {
    final List<Property> superproperties = new ArrayList<>(0);
    final List<Property> subproperties = new ArrayList<>(0);

    /** Properties that need all kinds of this one, such as those that are disjoint with it. */
    final List<Property> dependents = new ArrayList<>(0);

    int declaredKinds;
    int kinds;
    int rangeKinds;
    boolean annotation;
    boolean reserved;

    /** Whether it occurs where OWL 2 DL allows only an object or data property. */
    boolean logicalUse;

    boolean hasDomainOrRange;
    boolean constrainsValues;

    /** Whether its own triples are assertions. */
    boolean asserting;

    /** Whether it inherits assertions from a subproperty. */
    boolean inheriting;

    /** Whether it or a superproperty has a declared kind, a logical use, a domain or a range. */
    boolean constrained;

    /** Whether all its values are literals, even those that an IRI denotes. */
    boolean literalValued;

    boolean isLogical() {
      return asserting || inheriting && !reserved;
    }
  }

  private final Map<IRI, Property> properties = new LinkedHashMap<>();
  private final NodeIndex index;
  private final DatatypeInference datatypes;
  private final SchemaNodes schemaNodes;

  PropertyKinds(
      Collection<OWLOntology> ontologies,
      List<RdfGraph> graphs,
      NodeIndex index,
      DatatypeInference datatypes) {
    this.index = index;
    this.datatypes = datatypes;
    schemaNodes = new SchemaNodes(ontologies, graphs);
    ontologies.forEach(this::readDeclarations);
    graphs.forEach(graph -> graph.getVocabularyTriples().forEach(this::observeAxiom));
    markAssertingProperties();
    graphs.stream().filter(RdfGraph::isData).forEach(this::addUnknownPredicates);
    findSubproperties(
            p -> !p.annotation && (p.declaredKinds != 0 || p.logicalUse || p.hasDomainOrRange))
        .forEach(p -> p.constrained = true);
    findSubproperties(p -> p.declaredKinds == DATA || (p.rangeKinds & DATA) != 0)
        .forEach(p -> p.literalValued = true);
    for (RdfGraph graph : graphs) {
      for (Triple triple : graph.getTriples()) {
        if (!RdfTerms.isStructural(triple.term) && isAssertion(triple)) {
          properties.get(getAssertedProperty(triple)).kinds |= getValueKind(triple.object);
        }
      }
    }
    propagateKinds();
  }

  /** The bit set of OBJECT and DATA; 0 for a property that is only an annotation property. */
  int getKinds(Object node) {
    if (RdfGraph.isBlank(node)) {
      return OBJECT;
    }
    Property property = properties.get(node);
    return property == null || !property.isLogical() ? 0 : property.kinds;
  }

  /** The kind that has all values of the property, for a restriction with no filler. */
  int getPrimaryKind(Object node) {
    int kinds = getKinds(node);
    return kinds == DATA || kinds == MIXED && properties.get(node).literalValued ? DATA : OBJECT;
  }

  boolean isAnnotationProperty(IRI iri) {
    Property property = properties.get(iri);
    return property == null || property.annotation || !property.asserting;
  }

  /** The kind of property that the range or filler needs; 0 if it fits both. */
  int getFillerKind(Object filler) {
    if (datatypes.isDataRange(filler)) {
      return DATA;
    }
    return UNIVERSAL_CLASSES.contains(RdfTerms.getTerm(filler)) ? 0 : OBJECT;
  }

  /**
   * Whether the triple is a property assertion. On a class, property or ontology, an annotation
   * property's value and a value of the wrong kind remain annotations.
   */
  boolean isAssertion(Triple triple) {
    Property property = properties.get(getAssertedProperty(triple));
    if (property == null || !property.asserting) {
      return false;
    }
    boolean expected =
        property.declaredKinds == 0
            ? property.constrained
            : (property.declaredKinds & getValueKind(triple.object)) != 0;
    return expected && !property.annotation || !schemaNodes.contains(triple.subject);
  }

  /** The triple's predicate, except that rdf:_1 and its like are subproperties of rdfs:member. */
  IRI getAssertedProperty(Triple triple) {
    return RdfTerms.isContainerIndex(triple.term) && !properties.containsKey(triple.predicate)
        ? RdfTerms.getIri("rdfs:member")
        : triple.predicate;
  }

  Set<IRI> getProperties() {
    return properties.keySet();
  }

  List<IRI> getMixedProperties() {
    List<IRI> mixed = new ArrayList<>(properties.keySet());
    mixed.removeIf(iri -> RdfGraph.isBlank(iri) || getKinds(iri) != MIXED);
    return mixed;
  }

  private static int getValueKind(Object value) {
    return value instanceof OWLLiteral ? DATA : OBJECT;
  }

  private Property getProperty(Object node) {
    if (!(node instanceof IRI)) {
      return new Property();
    }
    return properties.computeIfAbsent((IRI) node, PropertyKinds::createProperty);
  }

  private static Property createProperty(IRI iri) {
    Property property = new Property();
    String term = RdfTerms.getTerm(iri);
    if (RdfGraph.isBlank(iri) || term.matches("owl:(top|bottom)ObjectProperty")) {
      property.declaredKinds = OBJECT;
    } else if (term.matches("owl:(top|bottom)DataProperty")) {
      property.declaredKinds = DATA;
    } else {
      property.reserved = !term.isEmpty();
      property.annotation = property.reserved;
    }
    return property;
  }

  private void readDeclarations(OWLOntology ontology) {
    ontology.getObjectPropertiesInSignature().forEach(p -> declareKind(p.getIRI(), OBJECT));
    ontology.getDataPropertiesInSignature().forEach(p -> declareKind(p.getIRI(), DATA));
    for (OWLAnnotationProperty property : ontology.getAnnotationPropertiesInSignature()) {
      if (ontology.isDeclared(property)) {
        getProperty(property.getIRI()).annotation = true;
      }
    }
  }

  private void declareKind(IRI iri, int kind) {
    if (!iri.isBuiltinAnnotationProperty()) {
      getProperty(iri).declaredKinds |= kind;
    }
  }

  private Property markLogicalUse(Object node, int kinds) {
    Property property = getProperty(node);
    property.logicalUse = true;
    property.kinds |= kinds;
    return property;
  }

  private void observeAxiom(Triple triple) {
    IRI subject = triple.subject;
    switch (triple.term) {
      case "rdf:type":
        String type = triple.typeTerm;
        if (RdfTerms.OBJECT_CHARACTERISTICS.contains(type)) {
          markLogicalUse(subject, OBJECT);
        } else if (RdfTerms.FUNCTIONAL_CHARACTERISTICS.contains(type)) {
          markLogicalUse(subject, 0);
        }
        break;
      case "rdfs:domain":
      case "rdfs:range":
        observeDomainOrRange(triple);
        break;
      case "rdfs:subPropertyOf":
        addSubproperty(getProperty(subject), getProperty(triple.object));
        break;
      case "owl:equivalentProperty":
        addSubproperty(markLogicalUse(subject, 0), markLogicalUse(triple.object, 0));
        addSubproperty(getProperty(triple.object), getProperty(subject));
        break;
      case "owl:propertyDisjointWith":
        linkProperties(List.of(subject, triple.object));
        break;
      case "owl:members":
        if (index.hasType(subject, "owl:AllDisjointProperties")) {
          linkProperties(index.findList(triple.object));
        }
        break;
      case "owl:inverseOf":
        markLogicalUse(subject, OBJECT);
        markLogicalUse(triple.object, OBJECT);
        break;
      case "owl:propertyChain":
      case "owl:propertyChainAxiom":
        observeChain(subject, index.findList(triple.object));
        break;
      case "owl:hasKey":
        index.findList(triple.object).forEach(key -> markLogicalUse(key, 0));
        break;
      case "owl:onProperty":
      case "owl:assertionProperty":
      case "swrl:propertyPredicate":
        Property property = markLogicalUse(triple.object, 0);
        index.getTriples(subject).forEach(part -> property.kinds |= getRequiredKind(part));
        break;
      default:
        break;
    }
  }

  private void observeDomainOrRange(Triple triple) {
    Property property = getProperty(triple.subject);
    if (!(triple.object instanceof IRI) && property.annotation) {
      return;
    }
    String term = RdfTerms.getTerm(triple.object);
    property.hasDomainOrRange = true;
    property.constrainsValues |= !UNIVERSAL_CLASSES.contains(term) && !term.equals("rdfs:Literal");
    property.logicalUse |= RdfGraph.isBlank(triple.object);
    if (triple.term.equals("rdfs:range")) {
      property.rangeKinds |= getFillerKind(triple.object);
    }
  }

  private void observeChain(IRI head, List<OWLAnnotationValue> chain) {
    Property result = markLogicalUse(head, OBJECT);
    for (int i = 0; i < chain.size(); i++) {
      Property link = markLogicalUse(chain.get(i), OBJECT);
      if (i == chain.size() - 1) {
        link.dependents.add(result);
      }
    }
  }

  private int getRequiredKind(Triple part) {
    switch (part.term) {
      case "owl:someValuesFrom":
      case "owl:allValuesFrom":
      case "owl:onClass":
      case "owl:onDataRange":
        return getFillerKind(part.object);
      case "owl:hasValue":
      case "owl:targetIndividual":
      case "owl:targetValue":
        return getValueKind(part.object);
      case "owl:hasSelf":
        return OBJECT;
      default:
        if (part.hasType("swrl:IndividualPropertyAtom") || part.hasType("owl:SelfRestriction")) {
          return OBJECT;
        }
        return part.hasType("swrl:DatavaluedPropertyAtom") ? DATA : 0;
    }
  }

  private static void addSubproperty(Property child, Property parent) {
    child.superproperties.add(parent);
    parent.subproperties.add(child);
  }

  private void linkProperties(List<OWLAnnotationValue> members) {
    for (OWLAnnotationValue member : members) {
      Property first = getProperty(members.get(0));
      markLogicalUse(member, 0).dependents.add(first);
      first.dependents.add(getProperty(member));
    }
  }

  /**
   * An annotation property keeps its OWL 2 DL reading, which entails nothing, unless it has a
   * logical use, is below an asserting property, or constrains the values that it inherits.
   */
  private void markAssertingProperties() {
    Deque<Property> queue = new ArrayDeque<>();
    for (Property property : properties.values()) {
      boolean linked =
          property.superproperties.stream().anyMatch(parent -> !parent.annotation)
              || property.subproperties.stream().anyMatch(child -> !child.annotation);
      if (property.declaredKinds != 0
          || property.logicalUse
          || !property.annotation && (property.hasDomainOrRange || linked)) {
        property.asserting = true;
        queue.add(property);
      }
    }
    while (!queue.isEmpty()) {
      Property property = queue.poll();
      for (Property parent : property.superproperties) {
        if (!parent.inheriting) {
          parent.inheriting = true;
          parent.asserting |= parent.constrainsValues;
          queue.add(parent);
        }
      }
      for (Property child : property.asserting ? property.subproperties : List.<Property>of()) {
        if (!child.asserting) {
          child.asserting = true;
          queue.add(child);
        }
      }
    }
  }

  /** A predicate that no axiom mentions takes its kinds from its values on individuals. */
  private void addUnknownPredicates(RdfGraph graph) {
    for (Triple triple : graph.getTriples()) {
      if (triple.term.isEmpty()
          && !properties.containsKey(triple.predicate)
          && !schemaNodes.contains(triple.subject)) {
        getProperty(triple.predicate).asserting = true;
      }
    }
  }

  /** The properties that meet the condition, and all below them. */
  private Set<Property> findSubproperties(Predicate<Property> condition) {
    Set<Property> found = new HashSet<>();
    Deque<Property> queue = new ArrayDeque<>(properties.values());
    queue.removeIf(condition.negate());
    while (!queue.isEmpty()) {
      Property property = queue.poll();
      if (found.add(property)) {
        queue.addAll(property.subproperties);
      }
    }
    return found;
  }

  private void propagateKinds() {
    properties.values().forEach(p -> p.kinds |= p.declaredKinds | p.rangeKinds);
    Deque<Property> queue = new ArrayDeque<>(properties.values());
    queue.removeIf(property -> !property.isLogical());
    while (!queue.isEmpty()) {
      Property property = queue.poll();
      property.superproperties.forEach(parent -> addKinds(parent, property.kinds, queue));
      property.dependents.forEach(other -> addKinds(other, property.kinds, queue));
    }
    // Properties with no evidence of their own follow their superproperties, or are object
    // properties: with no value and no range, either kind gives the same class hierarchy.
    properties.values().stream().filter(p -> p.isLogical() && p.kinds != 0).forEach(queue::add);
    inheritKinds(queue);
    for (Property property : properties.values()) {
      if (property.isLogical() && property.kinds == 0) {
        addKinds(property, OBJECT, queue);
        inheritKinds(queue);
      }
    }
  }

  private static void inheritKinds(Deque<Property> queue) {
    while (!queue.isEmpty()) {
      Property property = queue.poll();
      for (Property child : property.subproperties) {
        if (child.kinds == 0) {
          addKinds(child, property.kinds, queue);
        }
      }
      property.superproperties.forEach(parent -> addKinds(parent, property.kinds, queue));
      property.dependents.forEach(other -> addKinds(other, property.kinds, queue));
    }
  }

  private static void addKinds(Property property, int kinds, Deque<Property> queue) {
    if (property.isLogical() && (kinds & ~property.kinds) != 0) {
      property.kinds |= kinds;
      queue.add(property);
    }
  }
}
