package org.r2o2.io.rdf;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.semanticweb.owlapi.formats.RDFXMLDocumentFormat;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;

/** Reads the name, prefixes, declarations and imports of an RDF document. */
public final class RdfHeader {
  public static final Map<String, EntityType<?>> DECLARATIONS =
      Map.of(
          "owl:Class", EntityType.CLASS,
          "owl:ObjectProperty", EntityType.OBJECT_PROPERTY,
          "owl:DatatypeProperty", EntityType.DATA_PROPERTY,
          "owl:AnnotationProperty", EntityType.ANNOTATION_PROPERTY,
          "owl:OntologyProperty", EntityType.ANNOTATION_PROPERTY,
          "owl:DataRange", EntityType.DATATYPE,
          "owl:NamedIndividual", EntityType.NAMED_INDIVIDUAL,
          "rdfs:Datatype", EntityType.DATATYPE);

  private RdfHeader() {}

  /** Sets the ontology's ID, declarations and imports, on which other documents depend. */
  public static void read(RdfGraph graph, LoaderManager manager) {
    OWLOntology ontology = graph.getOntology();
    OWLDataFactory factory = manager.getOWLDataFactory();
    List<Triple> imports = new ArrayList<>();
    for (Triple triple : graph.getVocabularyTriples()) {
      if (triple.term.equals("owl:imports")) {
        imports.add(triple);
      } else if (!triple.typeTerm.isEmpty() && !RdfGraph.isBlank(triple.subject)) {
        EntityType<?> type = DECLARATIONS.get(triple.typeTerm);
        if (type != null) {
          manager.addAxiom(
              ontology, factory.getOWLDeclarationAxiom(factory.getOWLEntity(type, triple.subject)));
        }
      }
    }
    RDFXMLDocumentFormat format = new RDFXMLDocumentFormat();
    graph.getPrefixes().forEach(format::setPrefix);
    manager.setOntologyFormat(ontology, format);
    IRI header = findHeader(graph);
    graph.setHeader(header);
    if (header != null && !RdfGraph.isBlank(header)) {
      LoaderManager.setOntologyId(ontology, header, findVersion(graph, header));
    }
    for (Triple triple : imports) {
      IRI iri =
          triple.object instanceof IRI
              ? (IRI) triple.object
              : IRI.create(((OWLLiteral) triple.object).getLiteral());
      if (graph.containsImport(triple)) {
        continue;
      }
      OWLImportsDeclaration declaration = factory.getOWLImportsDeclaration(iri);
      manager.applyChange(new AddImport(ontology, declaration));
      manager.loadImport(iri, graph.isQuadImport(triple));
    }
  }

  public static IRI findVersion(RdfGraph graph, IRI header) {
    for (Triple triple : graph.getVocabularyTriples()) {
      if (triple.term.equals("owl:versionIRI")
          && triple.subject.equals(header)
          && triple.object instanceof IRI) {
        return (IRI) triple.object;
      }
    }
    return null;
  }

  private static Set<IRI> findHeaders(RdfGraph graph) {
    Set<IRI> headers = new LinkedHashSet<>();
    for (Triple triple : graph.getVocabularyTriples()) {
      if (triple.hasType("owl:Ontology") || triple.term.equals("owl:imports")) {
        headers.add(triple.subject);
      }
    }
    return headers;
  }

  /** The first ontology that no other one mentions, or null. */
  public static IRI findHeader(RdfGraph graph) {
    Set<IRI> headers = findHeaders(graph);
    Set<IRI> candidates = new LinkedHashSet<>(headers);
    for (Triple triple : headers.size() > 1 ? graph.getTriples() : List.<Triple>of()) {
      if (candidates.size() > 1
          && headers.contains(triple.subject)
          && !triple.subject.equals(triple.object)) {
        candidates.remove(triple.object);
      }
    }
    return candidates.isEmpty() ? null : candidates.iterator().next();
  }
}
