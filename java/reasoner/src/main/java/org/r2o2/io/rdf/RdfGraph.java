package org.r2o2.io.rdf;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.r2o2.core.util.DirectMappedCache;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.manager.IriFactory;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.NodeID;
import org.semanticweb.owlapi.model.OWLAnnotationValue;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/** The triples of one document, and the ontology that receives their axioms. */
public final class RdfGraph {
  /** A statement. Blank nodes are IRIs that start with "_:", as in the OWL API. */
  public static final class Triple {
    public final IRI subject;
    public final IRI predicate;

    /** The predicate's prefixed name if it is in a vocabulary that OWL reserves, otherwise "". */
    public final String term;

    /** As {@link #term}, for the object of an rdf:type triple; otherwise "". */
    public final String typeTerm;

    /** An IRI or an OWLLiteral. */
    public final OWLAnnotationValue object;

    /** The owl:Axiom node that annotates this triple, or null. */
    public final IRI axiomNode;

    public Triple(IRI subject, IRI predicate, OWLAnnotationValue object) {
      this(subject, predicate, object, null);
    }

    public Triple(IRI subject, IRI predicate, OWLAnnotationValue object, IRI axiomNode) {
      this.axiomNode = axiomNode;
      this.subject = subject;
      this.predicate = predicate;
      this.term = RdfTerms.getTerm(predicate);
      this.typeTerm = term.equals("rdf:type") ? RdfTerms.getTerm(object) : "";
      this.object = object;
    }

    public boolean hasType(String type) {
      return typeTerm.equals(type);
    }

    /** Whether it states a membership in a class outside the reserved vocabularies. */
    public boolean isUserTypeAssertion() {
      return term.equals("rdf:type") && object instanceof IRI && typeTerm.isEmpty();
    }

    @Override
    public String toString() {
      return RdfTerms.formatNode(subject)
          + " "
          + RdfTerms.formatNode(predicate)
          + " "
          + RdfTerms.formatNode(object);
    }
  }

  static final String LANG_STRING = "http://www.w3.org/1999/02/22-rdf-syntax-ns#langString";
  private static final String XSD_STRING = "http://www.w3.org/2001/XMLSchema#string";
  private static final String PLAIN_LITERAL =
      "http://www.w3.org/1999/02/22-rdf-syntax-ns#PlainLiteral";

  private final Document document;
  private final OWLOntology ontology;
  private final OWLDataFactory factory;
  private final IriFactory iris = new IriFactory();
  private final List<Triple> triples = new ArrayList<>();
  private final Map<String, IRI> nodes = new HashMap<>();
  private final Map<String, String> prefixes = new HashMap<>();
  private final Map<String, OWLDatatype> datatypes = new HashMap<>();
  private final Set<String> graphNames = new HashSet<>();

  /** Names and codes recur in data, and sharing them saves memory and later comparisons. */
  private final DirectMappedCache<String, OWLLiteral> stringLiterals =
      new DirectMappedCache<>(12, text -> createLiteral(text, XSD_STRING));

  /** The name of the graph that has each owl:imports triple. */
  private final Map<Triple, String> quadImports = new HashMap<>();

  /** The names of the graphs that declare each ontology. */
  private final Map<Object, Set<String>> ontologyGraphs = new HashMap<>();

  /**
   * See {@link #getVocabularyTriples}; it reflects the first {@link #scannedTripleCount} triples.
   */
  private final List<Triple> vocabularyTriples = new ArrayList<>();

  private int scannedTripleCount;
  private int literalCount;
  private IRI header;
  private boolean sharesBlankNodes;
  private boolean isData;

  /** For each node, a subject that refers to it. Null until an error needs it. */
  private Map<Object, IRI> referrers;

  public RdfGraph(Document document, OWLOntology ontology) {
    this.document = document;
    this.ontology = ontology;
    factory = ontology.getOWLOntologyManager().getOWLDataFactory();
  }

  /** A graph with the same triples, ready for translation into {@code target}. */
  public RdfGraph copy(OWLOntology target) {
    RdfGraph copy = new RdfGraph(document, target);
    copy.triples.addAll(triples);
    copy.datatypes.putAll(datatypes);
    copy.header = header;
    copy.isData = isData;
    return copy;
  }

  /** Makes the graph a data file, in which an unknown predicate states facts, not annotations. */
  public void markAsData() {
    isData = true;
  }

  public boolean isData() {
    return isData;
  }

  /** Makes a blank node label denote the same node in all graphs for which this is called. */
  public void shareBlankNodes() {
    sharesBlankNodes = true;
  }

  boolean sharesBlankNodes() {
    return sharesBlankNodes;
  }

  public static OWLIndividual toIndividual(OWLDataFactory factory, IRI node) {
    return isBlank(node)
        ? factory.getOWLAnonymousIndividual(node.toString())
        : factory.getOWLNamedIndividual(node);
  }

  public static boolean isBlank(Object node) {
    return node instanceof IRI && ((IRI) node).getNamespace().startsWith("_:");
  }

  public void add(String subject, String predicate, String object) {
    triples.add(new Triple(internNode(subject), internNode(predicate), internNode(object)));
  }

  /** Adds a triple with a literal, whose language and datatype may be null. */
  public void add(String subject, String predicate, String text, String language, String datatype) {
    boolean tagged = language != null && !language.isEmpty();
    OWLLiteral literal;
    if (datatype == null
        || tagged && (datatype.equals(LANG_STRING) || datatype.equals(PLAIN_LITERAL))) {
      literalCount++;
      literal = factory.getOWLLiteral(text, language);
    } else {
      literal =
          datatype.equals(XSD_STRING) ? stringLiterals.get(text) : createLiteral(text, datatype);
    }
    triples.add(new Triple(internNode(subject), internNode(predicate), literal));
  }

  private OWLLiteral createLiteral(String text, String datatype) {
    literalCount++;
    return factory.getOWLLiteral(
        text,
        datatypes.computeIfAbsent(datatype, name -> factory.getOWLDatatype(internNode(name))));
  }

  /** Records that the latest triple is in a named graph of a dataset. */
  public void markLastTripleAsQuad(String graphName) {
    Triple last = triples.get(triples.size() - 1);
    graphNames.add(graphName);
    if (last.hasType("owl:Ontology")) {
      ontologyGraphs.computeIfAbsent(last.subject, iri -> new HashSet<>()).add(graphName);
    }
    if (last.term.equals("owl:imports")) {
      quadImports.put(last, graphName);
    }
  }

  boolean isQuadImport(Triple triple) {
    return quadImports.containsKey(triple);
  }

  /** Whether another graph of the dataset has the imported IRI as its name or its ontology. */
  boolean containsImport(Triple triple) {
    Set<String> sources = new HashSet<>(ontologyGraphs.getOrDefault(triple.object, Set.of()));
    if (graphNames.contains(triple.object.toString())) {
      sources.add(triple.object.toString());
    }
    sources.remove(quadImports.get(triple));
    return !sources.isEmpty();
  }

  public void clear() {
    editTriples(List::clear);
    nodes.clear();
    literalCount = 0;
  }

  public List<IRI> getLiteralDatatypes() {
    return datatypes.values().stream().map(OWLDatatype::getIRI).collect(Collectors.toList());
  }

  /** The node that denotes this document's ontology, or null. */
  public IRI getHeader() {
    return header;
  }

  void setHeader(IRI node) {
    header = node;
  }

  void addPrefix(String prefix, String namespace) {
    prefixes.putIfAbsent(prefix, namespace);
  }

  Map<String, String> getPrefixes() {
    return prefixes;
  }

  private IRI internNode(String name) {
    IRI node = nodes.get(name);
    if (node == null) {
      node = name.startsWith("_:") ? createBlankNode(name) : createIri(name);
      nodes.put(name, node);
    }
    return node;
  }

  /** The IRI of a blank node is also the ID of its anonymous individual. */
  private IRI createBlankNode(String label) {
    String id = sharesBlankNodes ? label : NodeID.nextAnonymousIRI();
    return toBlankNode(id.startsWith("_:genid") ? id : "_:genid-" + id.substring(2));
  }

  /** The node of the anonymous individual with {@code id}, which starts with "_:". */
  public static IRI toBlankNode(String id) {
    // A constant namespace hits the OWL API's cache of namespaces.
    return IRI.create("_:", id.substring(2));
  }

  private IRI createIri(String name) {
    IRI iri = iris.createIri(name);
    String term = RdfTerms.getTerm(iri);
    boolean legacy =
        term.startsWith("owl:") && RdfTerms.getIri(term) == null
            || name.startsWith("http://www.daml.org/2001/03/daml+oil#")
            || name.startsWith("http://www.w3.org/2006/12/owl");
    return legacy ? LegacyTerms.findReplacement(iri) : iri;
  }

  public boolean usesVocabulary() {
    return triples.stream().anyMatch(triple -> !triple.term.isEmpty());
  }

  /** An error that quotes the triple, and the nearest named subject from which it is reached. */
  public DocumentException createError(Triple triple, String cause) {
    if (referrers == null) {
      referrers = new HashMap<>();
      triples.forEach(each -> referrers.putIfAbsent(each.object, each.subject));
    }
    IRI owner = triple.subject;
    Set<IRI> visited = new HashSet<>();
    while (isBlank(owner)) {
      owner = visited.add(owner) ? referrers.get(owner) : null;
    }
    String hint =
        owner == null || owner.equals(triple.subject)
            ? ""
            : " (see " + RdfTerms.formatNode(owner) + ")";
    return document.createError(cause + "\n" + triple + hint);
  }

  public List<Triple> getTriples() {
    return Collections.unmodifiableList(triples);
  }

  /**
   * The triples with a reserved predicate, except memberships in the user's classes. Most passes
   * need only these, which in a data file are very few.
   */
  public List<Triple> getVocabularyTriples() {
    for (; scannedTripleCount < triples.size(); scannedTripleCount++) {
      Triple triple = triples.get(scannedTripleCount);
      if (!triple.term.isEmpty() && !triple.isUserTypeAssertion()) {
        vocabularyTriples.add(triple);
      }
    }
    return Collections.unmodifiableList(vocabularyTriples);
  }

  /** Roughly the number of terms that the axioms need: one for each triple, node and literal. */
  public int estimateTermCount() {
    return triples.size() + nodes.size() + literalCount;
  }

  public void append(Triple triple) {
    triples.add(triple);
  }

  /** Lets {@code editor} change the list of triples in any way. */
  public void editTriples(Consumer<List<Triple>> editor) {
    editor.accept(triples);
    vocabularyTriples.clear();
    scannedTripleCount = 0;
  }

  public Document getDocument() {
    return document;
  }

  public OWLOntology getOntology() {
    return ontology;
  }
}
