package org.r2o2.io.rdfmapping;

import static org.r2o2.io.rdfmapping.NodeIndex.requireIri;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.util.DirectMappedCache;
import org.r2o2.io.document.Messages;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLFacetRestriction;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.vocab.OWLFacet;

/** Translates RDF nodes into class expressions, data ranges, properties and individuals. */
final class ExpressionTranslator {
  /** Shared nodes let a small graph stand for an expression of exponential size. */
  private static final long MAX_TREE_SIZE = 10_000_000;

  private static final class Translation<T> {
    final T value;
    final long treeSize;

    Translation(T value, long treeSize) {
      this.value = value;
      this.treeSize = treeSize;
    }
  }

  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final DatatypeInference datatypes;
  private final RestrictionTranslator restrictions;
  private final Map<IRI, Translation<OWLClassExpression>> classCache = new HashMap<>();
  private final Map<IRI, Translation<OWLDataRange>> rangeCache = new HashMap<>();

  /** A reused individual is not hashed again, and the term table finds it by reference. */
  private final DirectMappedCache<IRI, OWLIndividual> individuals;

  /** The nodes that are being translated. */
  private final Set<IRI> path = new HashSet<>();

  private long nodeCount;

  ExpressionTranslator(
      OWLDataFactory factory,
      NodeIndex index,
      DatatypeInference datatypes,
      PropertyKinds kinds,
      MixedProperties mixedProperties) {
    this.factory = factory;
    this.index = index;
    this.datatypes = datatypes;
    individuals = new DirectMappedCache<>(12, node -> RdfGraph.toIndividual(factory, node));
    restrictions = new RestrictionTranslator(factory, index, kinds, mixedProperties, this);
  }

  OWLClassExpression translateClass(Object node) {
    IRI iri = requireIri(node);
    if (!RdfGraph.isBlank(iri)) {
      nodeCount++;
      return factory.getOWLClass(iri);
    }
    return translateOnce(iri, classCache, this::translateAnonymousClass);
  }

  OWLDataRange translateDataRange(Object node) {
    IRI iri = requireIri(node);
    if (RdfGraph.isBlank(iri)) {
      return translateOnce(
          iri, rangeCache, blank -> translateDataConstructor(getConstructor(blank)));
    }
    nodeCount++;
    return datatypes.getSupertypes(iri).isEmpty() || path.contains(iri)
        ? factory.getOWLDatatype(iri)
        : translateOnce(iri, rangeCache, this::intersectWithSupertypes);
  }

  /** OWL has no inclusion between datatypes, but D is the same as "D and E" if E includes it. */
  private OWLDataRange intersectWithSupertypes(IRI datatype) {
    Set<OWLDataRange> operands = new HashSet<>(Set.of(factory.getOWLDatatype(datatype)));
    datatypes.getSupertypes(datatype).forEach(type -> operands.add(translateDataRange(type)));
    return operands.size() == 1
        ? operands.iterator().next()
        : factory.getOWLDataIntersectionOf(operands);
  }

  OWLObjectPropertyExpression translateObjectProperty(Object node) {
    boolean inverse = false;
    IRI iri = requireIri(node);
    for (int depth = 0; RdfGraph.isBlank(iri); depth++) {
      Object operand = index.findValue(iri, "owl:inverseOf");
      if (operand == null || depth > NestingLimit.MAX_DEPTH) {
        throw new StructureException("an anonymous property is not the inverse of a named one");
      }
      iri = requireIri(operand);
      inverse = !inverse;
    }
    return inverse
        ? factory.getOWLObjectInverseOf(factory.getOWLObjectProperty(iri))
        : factory.getOWLObjectProperty(iri);
  }

  OWLDataProperty translateDataProperty(Object node) {
    if (RdfGraph.isBlank(node)) {
      throw new StructureException("an inverse property cannot have literal values");
    }
    return factory.getOWLDataProperty(requireIri(node));
  }

  OWLIndividual translateIndividual(Object node) {
    return individuals.get(requireIri(node));
  }

  /** The distinct translations of the members of the list that is the triple's object. */
  <T> Set<T> translateMembers(Triple triple, Function<Object, T> translator) {
    Set<T> members = new LinkedHashSet<>();
    for (Object member : index.getList(triple.object, triple.term)) {
      members.add(translator.apply(member));
    }
    return members;
  }

  OWLClassExpression translateRestriction(IRI node) {
    return restrictions.translateNode(node);
  }

  /** The class that a triple with one of the {@link RdfTerms#CONNECTIVES} describes. */
  OWLClassExpression translateClassConstructor(Triple triple) {
    switch (triple.term) {
      case "owl:complementOf":
        return factory.getOWLObjectComplementOf(translateClass(triple.object));
      case "owl:intersectionOf":
        Set<OWLClassExpression> conjuncts = translateMembers(triple, this::translateClass);
        return conjuncts.isEmpty()
            ? factory.getOWLThing()
            : factory.getOWLObjectIntersectionOf(conjuncts);
      case "owl:unionOf":
        Set<OWLClassExpression> disjuncts = translateMembers(triple, this::translateClass);
        return disjuncts.isEmpty()
            ? factory.getOWLNothing()
            : factory.getOWLObjectUnionOf(disjuncts);
      case "owl:oneOf":
        Set<OWLIndividual> members = translateMembers(triple, this::translateIndividual);
        return members.isEmpty() ? factory.getOWLNothing() : factory.getOWLObjectOneOf(members);
      default:
        throw new StructureException("a data range stands where a class belongs");
    }
  }

  /** The data range that a triple with one of the {@link RdfTerms#CONNECTIVES} describes. */
  OWLDataRange translateDataConstructor(Triple triple) {
    if (RdfTerms.getTerm(triple.object).equals("rdf:nil")) {
      return triple.term.equals("owl:intersectionOf")
          ? factory.getTopDatatype()
          : factory.getOWLDataComplementOf(factory.getTopDatatype());
    }
    switch (triple.term) {
      case "owl:intersectionOf":
        return factory.getOWLDataIntersectionOf(translateMembers(triple, this::translateDataRange));
      case "owl:unionOf":
        return factory.getOWLDataUnionOf(translateMembers(triple, this::translateDataRange));
      case "owl:oneOf":
        return factory.getOWLDataOneOf(
            translateMembers(triple, ExpressionTranslator::requireLiteral));
      case "owl:onDatatype":
        return translateDatatypeRestriction(triple);
      case "owl:complementOf":
      case "owl:datatypeComplementOf":
        return factory.getOWLDataComplementOf(translateDataRange(triple.object));
      default:
        throw new StructureException("a restriction stands where a data range belongs");
    }
  }

  static OWLLiteral requireLiteral(Object node) {
    if (!(node instanceof OWLLiteral)) {
      throw new StructureException(RdfTerms.formatNode(node) + " stands where a literal belongs");
    }
    return (OWLLiteral) node;
  }

  private OWLDataRange translateDatatypeRestriction(Triple triple) {
    if (RdfGraph.isBlank(triple.object)) {
      throw new StructureException("the value of owl:onDatatype is not a named datatype");
    }
    // Drafts of OWL 2 put the facets on the node itself.
    Set<OWLFacetRestriction> facets = new HashSet<>(findFacets(triple.subject));
    for (Triple part : index.getTriples(triple.subject)) {
      if (part.term.equals("owl:withRestrictions")) {
        for (Object member : index.getList(part.object, part.term)) {
          List<OWLFacetRestriction> found = findFacets(member);
          if (found.isEmpty()) {
            throw new StructureException("a member of owl:withRestrictions has no known facet");
          }
          facets.addAll(found);
        }
      }
    }
    var datatype = factory.getOWLDatatype(requireIri(triple.object));
    return facets.isEmpty() ? datatype : factory.getOWLDatatypeRestriction(datatype, facets);
  }

  private List<OWLFacetRestriction> findFacets(Object node) {
    List<OWLFacetRestriction> facets = new ArrayList<>();
    for (Triple part : index.getTriples(node)) {
      if (OWLFacet.getFacetIRIs().contains(part.predicate)) {
        facets.add(
            factory.getOWLFacetRestriction(
                OWLFacet.getFacet(part.predicate), requireLiteral(part.object)));
      } else if (part.term.startsWith("xsd:")) {
        throw new StructureException("OWL has no facet " + Messages.abbreviate(part.term));
      }
    }
    return facets;
  }

  private OWLClassExpression translateAnonymousClass(IRI node) {
    Triple constructor = getConstructor(node);
    return constructor.term.equals("owl:onProperty")
        ? restrictions.translateNode(node)
        : translateClassConstructor(constructor);
  }

  private Triple getConstructor(IRI node) {
    Triple constructor = null;
    for (Triple triple : index.getTriples(node)) {
      boolean connective = RdfTerms.CONNECTIVES.contains(triple.term);
      if (!connective && !triple.term.equals("owl:onProperty")) {
        continue;
      }
      if (constructor != null && !constructor.term.equals(triple.term)) {
        throw new StructureException(
            "one node has both "
                + constructor.term
                + " and "
                + triple.term
                + "; give each its own");
      }
      if (constructor != null && connective && !constructor.object.equals(triple.object)) {
        throw new StructureException("one node has two values for " + triple.term);
      }
      constructor = triple;
    }
    if (constructor == null) {
      throw new StructureException(
          "an expression is incomplete: it has no owl:onProperty, owl:unionOf or the like");
    }
    return constructor;
  }

  private <T> T translateOnce(
      IRI node, Map<IRI, Translation<T>> cache, Function<IRI, T> translator) {
    Translation<T> cached = cache.get(node);
    if (cached != null) {
      nodeCount += cached.treeSize;
      return cached.value;
    }
    if (path.size() > NestingLimit.MAX_DEPTH) {
      throw new StructureException(NestingLimit.ERROR_MESSAGE);
    }
    if (!path.add(node)) {
      throw new StructureException("an expression contains itself");
    }
    try {
      long startCount = nodeCount++;
      T value = translator.apply(node);
      if (nodeCount - startCount > MAX_TREE_SIZE) {
        throw new StructureException("an expression has more than " + MAX_TREE_SIZE + " parts");
      }
      cache.put(node, new Translation<>(value, nodeCount - startCount));
      return value;
    } finally {
      path.remove(node);
    }
  }
}
