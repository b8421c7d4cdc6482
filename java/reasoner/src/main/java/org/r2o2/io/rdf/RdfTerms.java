package org.r2o2.io.rdf;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.r2o2.io.document.Messages;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLLiteral;

/** The RDF, RDFS, OWL and SWRL vocabularies, by their prefixed names. */
public final class RdfTerms {
  private static final Map<String, String> PREFIXES =
      Map.of(
          "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "rdf:",
          "http://www.w3.org/2000/01/rdf-schema#", "rdfs:",
          "http://www.w3.org/2002/07/owl#", "owl:",
          "http://www.w3.org/2001/XMLSchema#", "xsd:",
          "http://www.w3.org/2003/11/swrl#", "swrl:");

  /** Prefixed names, made once so that millions of triples share them. Only known terms stay. */
  private static final Map<IRI, String> NAMES = new HashMap<>();

  private static final Map<String, IRI> PREDICATES = new HashMap<>();
  private static final Map<String, IRI> TYPES = new HashMap<>();

  /** Predicates that give a restriction its constraint. */
  public static final Set<String> RESTRICTIONS =
      defineTerms(
          PREDICATES,
          "owl:someValuesFrom owl:allValuesFrom owl:hasValue owl:hasSelf owl:cardinality"
              + " owl:minCardinality owl:maxCardinality owl:qualifiedCardinality"
              + " owl:minQualifiedCardinality owl:maxQualifiedCardinality");

  /** The other predicates that make an expression of their subject. */
  public static final Set<String> CONNECTIVES =
      defineTerms(
          PREDICATES,
          "owl:intersectionOf owl:unionOf owl:complementOf owl:oneOf owl:datatypeComplementOf"
              + " owl:onDatatype");

  /** Predicates that give an expression, list, atom or axiom node a part, and state no axiom. */
  static final Set<String> PARTS =
      defineTerms(
          PREDICATES,
          "owl:onClass owl:onDataRange owl:withRestrictions rdf:first rdf:rest owl:propertyChain"
              + " owl:assertionProperty owl:targetIndividual owl:targetValue owl:versionIRI"
              + " owl:annotatedSource owl:annotatedProperty owl:annotatedTarget swrl:body"
              + " swrl:classPredicate swrl:propertyPredicate swrl:dataRange swrl:argument1"
              + " swrl:argument2 swrl:arguments swrl:builtin");

  /** Predicates that state an axiom, or start a structure that does. */
  public static final Set<String> AXIOMS =
      defineTerms(
          PREDICATES,
          "rdfs:subClassOf owl:equivalentClass owl:disjointWith owl:disjointUnionOf owl:hasKey"
              + " rdfs:subPropertyOf owl:equivalentProperty owl:propertyDisjointWith owl:inverseOf"
              + " owl:propertyChainAxiom rdfs:domain rdfs:range owl:sameAs owl:differentFrom"
              + " owl:members owl:distinctMembers owl:sourceIndividual swrl:head owl:imports"
              + " owl:onProperty owl:onProperties rdf:type");

  /** Types that only an object property can have. */
  public static final Set<String> OBJECT_CHARACTERISTICS =
      defineTerms(
          TYPES,
          "owl:TransitiveProperty owl:SymmetricProperty owl:AsymmetricProperty"
              + " owl:ReflexiveProperty owl:IrreflexiveProperty");

  /** Types that a property of either kind can have. */
  public static final Set<String> FUNCTIONAL_CHARACTERISTICS =
      defineTerms(TYPES, "owl:FunctionalProperty owl:InverseFunctionalProperty");

  /** Types of nodes that stand for an axiom, a rule or an annotation. */
  public static final Set<String> AXIOM_TYPES =
      defineTerms(
          TYPES,
          "owl:AllDifferent owl:AllDisjointClasses owl:AllDisjointProperties owl:Axiom"
              + " owl:NegativePropertyAssertion owl:Annotation swrl:Imp");

  /** The other types that describe the ontology's own vocabulary or syntax. */
  public static final Set<String> SCHEMA_TYPES =
      defineTerms(
          TYPES,
          "owl:Class rdfs:Class rdfs:Datatype owl:DataRange owl:ObjectProperty rdf:Property"
              + " owl:DatatypeProperty owl:AnnotationProperty owl:OntologyProperty owl:Ontology"
              + " owl:DeprecatedClass owl:DeprecatedProperty owl:Restriction owl:SelfRestriction"
              + " rdf:List swrl:Variable swrl:Builtin swrl:AtomList swrl:ClassAtom swrl:Atom"
              + " swrl:IndividualPropertyAtom swrl:DatavaluedPropertyAtom swrl:DataRangeAtom"
              + " swrl:SameIndividualAtom swrl:DifferentIndividualsAtom swrl:BuiltinAtom");

  static {
    defineTerms(
        PREDICATES,
        "rdfs:label rdfs:comment rdfs:seeAlso rdfs:isDefinedBy rdfs:member rdf:value rdf:subject"
            + " rdf:predicate rdf:object rdf:langRange rdf:language rdf:direction rdf:reifies"
            + " owl:versionInfo owl:deprecated owl:priorVersion owl:backwardCompatibleWith"
            + " owl:incompatibleWith owl:topObjectProperty owl:bottomObjectProperty"
            + " owl:topDataProperty owl:bottomDataProperty");
    defineTerms(
        TYPES,
        "owl:Thing owl:Nothing owl:NamedIndividual owl:real owl:rational rdfs:Resource"
            + " rdfs:Literal rdfs:Container rdfs:ContainerMembershipProperty rdfs:Proposition"
            + " rdf:Statement rdf:Bag rdf:Seq rdf:Alt rdf:XMLLiteral rdf:HTML rdf:JSON"
            + " rdf:PlainLiteral rdf:langString rdf:dirLangString rdf:CompoundLiteral");
    defineTerms(new HashMap<>(), "rdf:nil");
  }

  private RdfTerms() {}

  private static Set<String> defineTerms(Map<String, IRI> group, String names) {
    for (String name : names.split(" ")) {
      for (Map.Entry<String, String> prefix : PREFIXES.entrySet()) {
        if (name.startsWith(prefix.getValue())) {
          IRI iri = IRI.create(prefix.getKey(), name.substring(prefix.getValue().length()));
          // An interned name equals a string literal by reference.
          NAMES.put(iri, name.intern());
          group.put(name, iri);
        }
      }
    }
    return Arrays.stream(names.split(" "))
        .map(String::intern)
        .collect(Collectors.toUnmodifiableSet());
  }

  /** The prefixed name of a node in a reserved vocabulary, otherwise "". */
  public static String getTerm(Object node) {
    String prefix = node instanceof IRI ? PREFIXES.get(((IRI) node).getNamespace()) : null;
    if (prefix == null) {
      return "";
    }
    String name = NAMES.get(node);
    return name != null
        ? name
        : prefix + node.toString().substring(node.toString().indexOf('#') + 1);
  }

  public static IRI getIri(String term) {
    return PREDICATES.getOrDefault(term, TYPES.get(term));
  }

  public static Set<String> getPredicates() {
    return PREDICATES.keySet();
  }

  public static Set<String> getTypes() {
    return TYPES.keySet();
  }

  /** Whether the predicate is part of OWL's syntax, unlike a property such as rdfs:label. */
  public static boolean isStructural(String term) {
    return !term.isEmpty()
        && (AXIOMS.contains(term)
            || PARTS.contains(term)
            || RESTRICTIONS.contains(term)
            || CONNECTIVES.contains(term)
            || term.startsWith("xsd:")
            || term.equals("rdf:langRange"));
  }

  /** Whether the term is rdf:_1, rdf:_2 and so on. */
  public static boolean isContainerIndex(String term) {
    return term.startsWith("rdf:_") && term.matches("rdf:_[1-9]\\d*");
  }

  /** The node as Turtle would write it, for a message. */
  public static String formatNode(Object node) {
    if (node instanceof OWLLiteral) {
      return '"' + Messages.abbreviate(((OWLLiteral) node).getLiteral()) + '"';
    }
    if (RdfGraph.isBlank(node) || !(node instanceof IRI)) {
      return "[...]";
    }
    return Messages.abbreviate(getTerm(node).isEmpty() ? "<" + node + ">" : getTerm(node));
  }
}
