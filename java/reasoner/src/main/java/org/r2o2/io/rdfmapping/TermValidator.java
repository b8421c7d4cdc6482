package org.r2o2.io.rdfmapping;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.semanticweb.owlapi.model.IRI;

/** Rejects triples with a misspelt RDF, RDFS, OWL or SWRL term, which would lose their meaning. */
public final class TermValidator {
  private static final Pattern W3C_NAMESPACE =
      Pattern.compile(
          "(?i)https?://(www\\.)?w3c?\\.org/\\d{4}/\\d\\d?/(owl|rdf-schema|22-rdf-syntax-ns)[#/]?"
              + "(?!.*[.#/-])(?=[a-z])");

  /** The predicates whose object is a class. */
  private static final Set<String> CLASS_POSITIONS =
      Set.of(
          "rdf:type",
          "rdfs:subClassOf",
          "rdfs:domain",
          "rdfs:range",
          "owl:equivalentClass",
          "owl:disjointWith",
          "owl:complementOf",
          "owl:someValuesFrom",
          "owl:allValuesFrom",
          "owl:onClass");

  private final Set<IRI> declared = new HashSet<>();
  private final Set<IRI> properties = new HashSet<>();
  private final Map<IRI, Optional<String>> predicateErrors = new HashMap<>();
  private final Map<IRI, Optional<String>> typeErrors = new HashMap<>();
  private final Function<IRI, Optional<String>> predicateChecker =
      iri -> describeError(iri, RdfTerms.getPredicates());
  private final RdfGraph graph;

  private TermValidator(RdfGraph graph) {
    this.graph = graph;
  }

  public static void checkGraph(RdfGraph graph, Diagnostics diagnostics) {
    TermValidator spelling = new TermValidator(graph);
    if (graph.getTriples().stream().allMatch(triple -> spelling.findError(triple).isEmpty())) {
      return;
    }
    spelling.collectDeclarations();
    List<Triple> validTriples = new ArrayList<>();
    for (Triple original : graph.getTriples()) {
      Triple triple = spelling.correctErratum(original, diagnostics);
      spelling
          .findError(triple)
          .ifPresentOrElse(
              cause -> diagnostics.omitOrThrow(graph.createError(triple, cause)),
              () -> validTriples.add(triple));
    }
    graph.editTriples(triples -> {
      triples.clear();
      triples.addAll(validTriples);
    });
  }

  private void collectDeclarations() {
    for (Triple triple : graph.getVocabularyTriples()) {
      if (triple.hasType("owl:ObjectProperty") || triple.hasType("owl:DatatypeProperty")) {
        properties.add(triple.subject);
      }
      if (triple.term.equals("rdf:type")
          && RdfTerms.SCHEMA_TYPES.contains(RdfTerms.getTerm(triple.object))) {
        declared.add(triple.subject);
      }
    }
    predicateErrors.clear();
    typeErrors.clear();
  }

  /** Published standards, GeoSPARQL 1.1 among them, write owl:subPropertyOf. */
  private Triple correctErratum(Triple triple, Diagnostics diagnostics) {
    if (!triple.term.equals("owl:subPropertyOf")
        || !properties.contains(triple.subject)
        || !properties.contains(triple.object)) {
      return triple;
    }
    diagnostics.addNotice(
        graph.getDocument().getName()
            + ": owl:subPropertyOf does not exist, and was read as rdfs:subPropertyOf");
    return new Triple(triple.subject, RdfTerms.getIri("rdfs:subPropertyOf"), triple.object);
  }

  private Optional<String> findError(Triple triple) {
    // Old editors wrote "xsd:int a owl:Datatype", which can mean nothing new.
    if (triple.hasType("owl:Datatype") && DatatypeInference.isBuiltIn(triple.subject)) {
      return Optional.empty();
    }
    Optional<String> error = predicateErrors.computeIfAbsent(triple.predicate, predicateChecker);
    if (error.isEmpty()
        && CLASS_POSITIONS.contains(triple.term)
        && triple.object instanceof IRI
        && ((IRI) triple.object).getNamespace().contains("w3")) {
      return typeErrors.computeIfAbsent(
          (IRI) triple.object, iri -> describeError(iri, RdfTerms.getTypes()));
    }
    return error;
  }

  private Optional<String> describeError(IRI iri, Set<String> allowed) {
    String term = RdfTerms.getTerm(iri);
    if (allowed.contains(term) || term.startsWith("xsd:") || RdfTerms.isContainerIndex(term)) {
      return Optional.empty();
    }
    String localName = term.substring(term.indexOf(':') + 1);
    if (term.isEmpty()) {
      var namespace = W3C_NAMESPACE.matcher(iri.toString());
      if (!namespace.lookingAt()) {
        return Optional.empty();
      }
      localName = iri.toString().substring(namespace.end());
    }
    String intended = findTerm(localName, allowed.stream());
    boolean logical = intended != null && RdfTerms.isStructural(intended);
    // Editors declare the stray terms of a file, such as rdfs:description, as its own entities.
    if (declared.contains(iri) && !logical && !isSyntaxType(intended)) {
      return Optional.empty();
    }
    String name = RdfTerms.formatNode(iri);
    if (intended != null) {
      return Optional.of(name + " does not exist; the term is " + intended);
    }
    if (RdfTerms.getIri(term) != null) {
      return Optional.of(
          name + (RdfTerms.getTypes().contains(term) ? " is not a property" : " is not a class"));
    }
    return Optional.of(name + " does not exist in RDF, RDFS, OWL or SWRL");
  }

  private static boolean isSyntaxType(String term) {
    return term != null && term.startsWith("owl:") && RdfTerms.getTypes().contains(term);
  }

  private static String findTerm(String localName, Stream<String> terms) {
    return terms
        .filter(term -> term.substring(term.indexOf(':') + 1).equalsIgnoreCase(localName))
        .sorted()
        .findFirst()
        .orElse(null);
  }
}
