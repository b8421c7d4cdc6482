package org.r2o2.io.rdfmapping;

import static org.r2o2.io.rdfmapping.NodeIndex.requireIri;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.util.Pipeline;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfHeader;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.owlapi.store.LazyOntology;
import org.semanticweb.owlapi.io.OWLParserException;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationSubject;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/**
 * Translates the RDF graphs of an imports closure into axioms: by the OWL 2 mapping, and outside
 * OWL 2 DL into axioms that the RDF-based semantics entails. The OWL API's translation drops or
 * misreads such triples without a report, and depends on their order.
 */
public final class AxiomTranslator {
  private static final int AXIOMS_PER_BATCH = 8192;

  private final LoaderManager manager;
  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final DatatypeInference datatypes;
  private final PropertyKinds kinds;
  private final MixedProperties mixedProperties;
  private final ExpressionTranslator expressions;
  private final RuleTranslator rules;
  private final PropertyAxiomTranslator propertyAxioms;
  private final ClassAxiomTranslator classAxioms;
  private final IndividualAxiomTranslator individualAxioms;

  /** The axioms of the current triple, without annotations. */
  private final List<OWLAxiom> output = new ArrayList<>();

  /** The axioms of the current graph that were added with annotations, without them. */
  private final Set<OWLAxiom> annotatedAxioms = new HashSet<>();

  private final Set<Object> axiomNodes = new HashSet<>();

  /** Adds the flat axioms of a lazy ontology, which need none of the manager's checks. */
  private final Pipeline<OWLAxiom> flatAxioms =
      new Pipeline<>(AXIOMS_PER_BATCH, this::addFlatAxiom);

  private RdfGraph graph;
  private AnnotationTranslator annotations;

  public AxiomTranslator(
      LoaderManager manager, Collection<OWLOntology> ontologies, List<RdfGraph> graphs) {
    this.manager = manager;
    factory = manager.getOWLDataFactory();
    RdfsMaterializer.materialize(graphs);
    index = new NodeIndex(graphs);
    graphs.forEach(each -> AnnotationTranslator.addAnnotatedTriples(each, index));
    datatypes = new DatatypeInference(ontologies, graphs, index);
    kinds = new PropertyKinds(ontologies, graphs, index, datatypes);
    mixedProperties = new MixedProperties(factory, kinds);
    expressions = new ExpressionTranslator(factory, index, datatypes, kinds, mixedProperties);
    rules = new RuleTranslator(factory, index, expressions);
    propertyAxioms =
        new PropertyAxiomTranslator(factory, index, kinds, expressions, rules, output::add);
    classAxioms =
        new ClassAxiomTranslator(
            factory, index, datatypes, kinds, expressions, output::add, this::addNotice);
    individualAxioms = new IndividualAxiomTranslator(factory, index, expressions, output::add);
    graphs.forEach(each -> each.getVocabularyTriples().forEach(this::classifyNode));
  }

  private void classifyNode(Triple triple) {
    if (isAxiomNodeTriple(triple)) {
      axiomNodes.add(triple.subject);
    } else {
      classAxioms.recordDefinition(triple);
    }
  }

  private void addNotice(String message) {
    manager.getDiagnostics().addNotice(graph.getDocument().getName() + ": " + message);
  }

  private static boolean isAxiomNodeTriple(Triple triple) {
    switch (triple.term) {
      case "rdf:type":
        return RdfTerms.AXIOM_TYPES.contains(triple.typeTerm);
      case "owl:distinctMembers":
      case "owl:sourceIndividual":
      case "swrl:body":
      case "swrl:head":
        return true;
      default:
        return false;
    }
  }

  /**
   * Returns how the closure makes this translator read {@code schemaGraphs}, whose nodes are {@code
   * schemaNodes}, or null if one of {@code dataGraphs} has more than assertions and declarations.
   */
  public SchemaInterpretation findInterpretation(
      List<RdfGraph> schemaGraphs, Set<Object> schemaNodes, List<RdfGraph> dataGraphs) {
    return dataGraphs.stream().allMatch(SchemaInterpretation::hasOnlyFlatTriples)
        ? new SchemaInterpretation(schemaGraphs, schemaNodes, kinds, datatypes)
        : null;
  }

  /** Whether {@link #addLinkAxioms} depends on the graphs that have been translated. */
  public boolean hasPendingLinks() {
    return mixedProperties.hasThresholds();
  }

  public void translateGraph(RdfGraph source) {
    graph = source;
    if (manager.isLazy()) {
      ((LazyOntology) graph.getOntology()).reserveTerms(graph.estimateTermCount());
    }
    try (flatAxioms) {
      translateTriples();
      flatAxioms.flush();
    }
  }

  private void translateTriples() {
    annotations = new AnnotationTranslator(graph, factory, index);
    annotatedAxioms.clear();
    List<Triple> listTriples = new ArrayList<>();
    for (Triple triple : graph.getTriples()) {
      if (!triple.term.equals("rdf:first") && !triple.term.equals("rdf:rest")) {
        addAxioms(triple);
      } else if (kinds.getKinds(triple.predicate) != 0) {
        listTriples.add(triple);
      }
    }
    // Only now is it known which lists are data.
    listTriples.removeIf(triple -> index.isSyntaxListCell(triple.subject));
    listTriples.forEach(this::addAxioms);
  }

  /** Adds the axioms that belong to no single triple. Call it after the last graph. */
  public void addLinkAxioms(OWLOntology ontology) {
    mixedProperties.createLinkAxioms().forEach(axiom -> manager.addAxiom(ontology, axiom));
  }

  private void addAxioms(Triple triple) {
    output.clear();
    try {
      translateTriple(triple);
      if (output.isEmpty()) {
        return;
      }
      Set<OWLAnnotation> axiomAnnotations =
          annotations.translateNode(
              triple.axiomNode == null && axiomNodes.contains(triple.subject)
                  ? triple.subject
                  : triple.axiomNode);
      for (OWLAxiom axiom : output) {
        if (!axiomAnnotations.isEmpty()) {
          flatAxioms.flush();
          addAxiom(axiom.getAnnotatedAxiom(axiomAnnotations));
          annotatedAxioms.add(axiom);
          if (!axiom.isLogicalAxiom() && !axiom.isAnnotationAxiom()) {
            manager.removeAxiom(graph.getOntology(), axiom);
          }
        } else if (annotatedAxioms.isEmpty() || !annotatedAxioms.contains(axiom)) {
          if (manager.isLazy() && isFlat(axiom)) {
            flatAxioms.add(axiom);
          } else {
            flatAxioms.flush();
            addAxiom(axiom);
          }
        }
      }
    } catch (StructureException | OWLParserException e) {
      manager.getDiagnostics().omitOrThrow(graph.createError(triple, e.getMessage()));
    }
  }

  private void addAxiom(OWLAxiom axiom) {
    manager.addAxiom(graph.getOntology(), axiom);
  }

  private void addFlatAxiom(OWLAxiom axiom) {
    OwlApi.applyDirectly(new AddAxiom(graph.getOntology(), axiom));
  }

  private static boolean isFlat(OWLAxiom axiom) {
    AxiomType<?> type = axiom.getAxiomType();
    return type == AxiomType.OBJECT_PROPERTY_ASSERTION
        || type == AxiomType.DATA_PROPERTY_ASSERTION
        || type == AxiomType.ANNOTATION_ASSERTION
        || type == AxiomType.DECLARATION
        || type == AxiomType.CLASS_ASSERTION
            && !((OWLClassAssertionAxiom) axiom).getClassExpression().isAnonymous();
  }

  private void translateTriple(Triple triple) {
    IRI subject = triple.subject;
    Object object = triple.object;
    switch (triple.term) {
      case "rdf:type":
        translateType(subject, requireIri(object), triple.typeTerm);
        break;
      case "rdfs:subClassOf":
        classAxioms.translateSubclass(subject, object);
        break;
      case "owl:equivalentClass":
        classAxioms.translateEquivalence(subject, requireIri(object));
        break;
      case "owl:disjointWith":
        classAxioms.translateDisjointClasses(List.of(subject, object));
        break;
      case "owl:disjointUnionOf":
        classAxioms.translateDisjointUnion(triple);
        break;
      case "owl:hasKey":
        propertyAxioms.translateKey(triple);
        break;
      case "rdfs:domain":
        propertyAxioms.translateDomain(subject, object);
        break;
      case "rdfs:range":
        propertyAxioms.translateRange(subject, object);
        break;
      case "rdfs:subPropertyOf":
        if (object instanceof IRI || kinds.getKinds(subject) != 0) {
          propertyAxioms.translateSubproperty(subject, requireIri(object));
        }
        break;
      case "owl:equivalentProperty":
        propertyAxioms.translateEquivalence(List.of(subject, requireIri(object)));
        break;
      case "owl:propertyDisjointWith":
        propertyAxioms.translateDisjointness(List.of(subject, object));
        break;
      case "owl:propertyChainAxiom":
        propertyAxioms.translateChain(subject, object);
        break;
      case "owl:inverseOf":
        if (!RdfGraph.isBlank(subject) || !object.equals(index.findValue(subject, triple.term))) {
          output.add(
              factory.getOWLInverseObjectPropertiesAxiom(
                  expressions.translateObjectProperty(subject),
                  expressions.translateObjectProperty(object)));
        }
        break;
      case "owl:sameAs":
        individualAxioms.translateSameIndividuals(List.of(subject, object));
        break;
      case "owl:differentFrom":
        individualAxioms.translateDifferentIndividuals(List.of(subject, object));
        break;
      case "owl:members":
      case "owl:distinctMembers":
        translateMembers(triple);
        break;
      case "owl:sourceIndividual":
        individualAxioms.translateNegativeAssertion(subject);
        break;
      case "swrl:head":
      case "swrl:body":
        output.add(rules.translateRule(subject));
        break;
      case "owl:onProperties":
        throw new StructureException("restrictions on several properties are not supported");
      case "rdf:first":
      case "rdf:rest":
        translateAssertion(triple);
        break;
      default:
        if (!RdfTerms.isStructural(triple.term)) {
          translateAssertion(triple);
        } else if (!RdfGraph.isBlank(subject)) {
          classAxioms.translateDefinition(triple);
        }
    }
  }

  private void translateType(IRI subject, IRI type, String term) {
    EntityType<?> entityType = RdfHeader.DECLARATIONS.get(term);
    if (term.equals("rdfs:Class") && !datatypes.isDataRange(subject)) {
      entityType = EntityType.CLASS;
    }
    if (entityType != null) {
      if (!RdfGraph.isBlank(subject)) {
        output.add(factory.getOWLDeclarationAxiom(factory.getOWLEntity(entityType, subject)));
      }
    } else if (RdfTerms.OBJECT_CHARACTERISTICS.contains(term)
        || RdfTerms.FUNCTIONAL_CHARACTERISTICS.contains(term)) {
      propertyAxioms.translateCharacteristic(subject, term);
    } else if (term.startsWith("owl:Deprecated")) {
      output.add(factory.getDeprecatedOWLAnnotationAssertionAxiom(subject));
    } else if (term.equals("owl:NegativePropertyAssertion")) {
      individualAxioms.translateNegativeAssertion(subject);
    } else if (term.startsWith("owl:All")) {
      index.getValue(subject, "owl:members", "owl:distinctMembers");
    } else if (!RdfTerms.SCHEMA_TYPES.contains(term)
        && !RdfTerms.AXIOM_TYPES.contains(term)
        && !term.equals("owl:Datatype")) {
      output.add(
          factory.getOWLClassAssertionAxiom(
              expressions.translateClass(type), expressions.translateIndividual(subject)));
    }
  }

  private void translateMembers(Triple triple) {
    List<?> members = index.getList(triple.object, triple.term);
    if (index.hasType(triple.subject, "owl:AllDisjointClasses")) {
      classAxioms.translateDisjointClasses(members);
    } else if (index.hasType(triple.subject, "owl:AllDisjointProperties")) {
      propertyAxioms.translateDisjointness(members);
    } else if (index.hasType(triple.subject, "owl:AllDifferent")
        || triple.term.equals("owl:distinctMembers")) {
      individualAxioms.translateDifferentIndividuals(members);
    } else {
      throw new StructureException(
          "the subject of owl:members has no type such as owl:AllDifferent");
    }
  }

  /** The assertion that the triple's subject has its object as a value of {@code property}. */
  public static OWLAxiom createPropertyAssertion(
      OWLDataFactory factory, IRI property, Triple triple) {
    return createPropertyAssertion(
        factory, property, triple, node -> RdfGraph.toIndividual(factory, node));
  }

  private static OWLAxiom createPropertyAssertion(
      OWLDataFactory factory,
      IRI property,
      Triple triple,
      Function<IRI, OWLIndividual> toIndividual) {
    OWLIndividual subject = toIndividual.apply(triple.subject);
    return triple.object instanceof OWLLiteral
        ? factory.getOWLDataPropertyAssertionAxiom(
            factory.getOWLDataProperty(property), subject, (OWLLiteral) triple.object)
        : factory.getOWLObjectPropertyAssertionAxiom(
            factory.getOWLObjectProperty(property),
            subject,
            toIndividual.apply((IRI) triple.object));
  }

  private void translateAssertion(Triple triple) {
    if (axiomNodes.contains(triple.subject)) {
      return;
    }
    boolean logical = kinds.isAssertion(triple);
    if (logical) {
      output.add(
          createPropertyAssertion(
              factory,
              kinds.getAssertedProperty(triple),
              triple,
              expressions::translateIndividual));
    }
    if (logical && !kinds.isAnnotationProperty(triple.predicate)) {
      return;
    }
    if (triple.subject.equals(graph.getHeader())) {
      manager.applyChange(
          new AddOntologyAnnotation(graph.getOntology(), annotations.translateTriple(triple)));
    } else {
      output.add(createAnnotationAssertion(factory, triple));
    }
  }

  public static OWLAxiom createAnnotationAssertion(OWLDataFactory factory, Triple triple) {
    return factory.getOWLAnnotationAssertionAxiom(
        factory.getOWLAnnotationProperty(triple.predicate),
        (OWLAnnotationSubject) AnnotationTranslator.translateValue(factory, triple.subject),
        AnnotationTranslator.translateValue(factory, triple.object));
  }
}
