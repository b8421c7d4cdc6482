package org.r2o2.io.json;

import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Messages;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.vocab.Namespaces;

/** Translates OBO Graphs JSON into triples. Of the metadata it keeps the common annotations. */
final class OboGraphsReader {
  private static final String OBO = "http://purl.obolibrary.org/obo/";
  private static final String OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#";
  private static final Set<String> GRAPH_METADATA = Set.of("id", "lbl", "meta", "nodes");
  private static final Map<String, String> NODE_TYPES =
      Map.of(
          "CLASS", "owl:Class",
          "INDIVIDUAL", "owl:NamedIndividual",
          "PROPERTY", "rdf:Property",
          "OBJECT", "owl:ObjectProperty",
          "DATA", "owl:DatatypeProperty",
          "ANNOTATION", "owl:AnnotationProperty");
  private static final Map<String, String> BUILT_IN_PREDICATES =
      Map.of(
          "is_a", "rdfs:subClassOf",
          "subClassOf", "rdfs:subClassOf",
          "subPropertyOf", "rdfs:subPropertyOf",
          "inverseOf", "owl:inverseOf",
          "type", "rdf:type",
          "instance_of", "rdf:type");

  private final RdfGraph graph;
  private final Diagnostics diagnostics;

  /** The type of each node, by its IRI, as a value of NODE_TYPES. */
  private final Map<String, String> types = new HashMap<>();

  private int blankCount;

  private OboGraphsReader(RdfGraph graph, Diagnostics diagnostics) {
    this.graph = graph;
    this.diagnostics = diagnostics;
  }

  static void read(JsonObject json, RdfGraph graph, Diagnostics diagnostics) {
    OboGraphsReader reader = new OboGraphsReader(graph, diagnostics);
    reader.readEach(json, "graphs", each -> reader.readEach(each, "nodes", reader::readNode));
    reader.readEach(json, "graphs", reader::readGraph);
  }

  /** Reads each member of an array. A member that fails adds no triple. */
  private void readEach(JsonObject parent, String key, Consumer<JsonObject> reader) {
    List<JsonValue> members;
    try {
      members = getArray(parent, key);
    } catch (StructureException e) {
      throw graph.getDocument().createError("not valid OBO Graphs JSON: " + e.getMessage());
    }
    for (JsonValue member : members) {
      int tripleCount = graph.getTriples().size();
      try {
        reader.accept(requireObject(member));
      } catch (StructureException e) {
        graph.editTriples(triples -> triples.subList(tripleCount, triples.size()).clear());
        reportError(e.getMessage() + "\nIn " + key + ": " + Messages.abbreviate(member));
      }
    }
  }

  private void reportError(String cause) {
    diagnostics.omitOrThrow(graph.getDocument().createError("not valid OBO Graphs JSON: " + cause));
  }

  private void readGraph(JsonObject json) {
    if (json.get("id") instanceof JsonString && json.getString("id").contains(":")) {
      addTriple(json.getString("id"), "rdf:type", expandId("owl:Ontology"));
      if (json.get("meta") instanceof JsonObject) {
        String version = json.getJsonObject("meta").getString("version", "");
        if (version.contains(":")) {
          addTriple(json.getString("id"), "owl:versionIRI", version);
        }
      }
    }
    Map<String, Consumer<JsonObject>> readers =
        Map.of(
            "edges", this::readEdge,
            "equivalentNodesSets", this::readEquivalence,
            "logicalDefinitionAxioms", this::readDefinition,
            "domainRangeAxioms", this::readDomainAndRange,
            "propertyChainAxioms", this::readChain);
    for (String key : json.keySet()) {
      if (readers.containsKey(key)) {
        readEach(json, key, readers.get(key));
      } else if (!GRAPH_METADATA.contains(key)
          && json.get(key) instanceof JsonArray
          && !json.getJsonArray(key).isEmpty()) {
        reportError("a graph has the unknown key " + Messages.abbreviate(key));
      }
    }
  }

  private void readNode(JsonObject node) {
    String iri = getIri(node, "id");
    String typeName = node.getString("propertyType", node.getString("type", null));
    if (typeName != null) {
      if (!NODE_TYPES.containsKey(typeName)) {
        throw new StructureException("unknown node type " + Messages.abbreviate(typeName));
      }
      types.merge(
          iri, NODE_TYPES.get(typeName), (old, type) -> old.equals("owl:Class") ? old : type);
      addTriple(iri, "rdf:type", expandId(NODE_TYPES.get(typeName)));
    }
    addText(iri, "rdfs:label", node.get("lbl"));
    if (!(node.get("meta") instanceof JsonObject)) {
      return;
    }
    JsonObject meta = node.getJsonObject("meta");
    addText(iri, OBO + "IAO_0000115", meta.get("definition"));
    getArray(meta, "comments").forEach(comment -> addText(iri, "rdfs:comment", comment));
    getArray(meta, "xrefs").forEach(xref -> addText(iri, OBO_IN_OWL + "hasDbXref", xref));
    for (JsonValue synonym : getArray(meta, "synonyms")) {
      String scope = requireObject(synonym).getString("pred", "hasRelatedSynonym");
      addText(iri, scope.contains(":") ? scope : OBO_IN_OWL + scope, synonym);
    }
    if (meta.getBoolean("deprecated", false)) {
      graph.add(iri, expandId("owl:deprecated"), "true", null, expandId("xsd:boolean"));
    }
  }

  private void readEdge(JsonObject edge) {
    String subject = getIri(edge, "sub");
    String object = getIri(edge, "obj");
    String predicate = getIri(edge, "pred");
    String builtIn = BUILT_IN_PREDICATES.get(edge.getString("pred"));
    if (edge.getString("pred").equals("is_a") && !isClass(subject)) {
      builtIn = isIndividual(subject) ? "rdf:type" : "rdfs:subPropertyOf";
    }
    if (builtIn != null) {
      addTriple(subject, builtIn, object);
    } else if (!RdfTerms.getTerm(IRI.create(predicate)).isEmpty()
        || "owl:AnnotationProperty".equals(types.get(predicate))
        || !isClass(subject) && !isIndividual(subject)) {
      addTriple(subject, predicate, object);
    } else if (isIndividual(subject) && !"owl:Class".equals(types.get(object))) {
      addTriple(predicate, "rdf:type", expandId("owl:ObjectProperty"));
      addTriple(subject, predicate, object);
    } else {
      String quantifier = isIndividual(object) ? "owl:hasValue" : "owl:someValuesFrom";
      addTriple(
          subject,
          isIndividual(subject) ? "rdf:type" : "rdfs:subClassOf",
          createRestriction(predicate, quantifier, object));
    }
  }

  private void readEquivalence(JsonObject set) {
    List<String> members = getIris(set, "nodeIds");
    if (set.get("representativeNodeId") instanceof JsonString) {
      members.add(0, getIri(set, "representativeNodeId"));
    }
    String relation = "owl:equivalentClass";
    if (members.stream().anyMatch(this::isIndividual)) {
      relation = "owl:sameAs";
    } else if (!members.stream().allMatch(this::isClass)) {
      relation = "owl:equivalentProperty";
    }
    for (String member : members) {
      if (!member.equals(members.get(0))) {
        addTriple(members.get(0), relation, member);
      }
    }
  }

  private void readDefinition(JsonObject definition) {
    List<String> conjuncts = getIris(definition, "genusIds");
    for (JsonValue member : getArray(definition, "restrictions")) {
      JsonObject restriction = requireObject(member);
      conjuncts.add(
          createRestriction(
              getIri(restriction, "propertyId"),
              "owl:someValuesFrom",
              getIri(restriction, "fillerId")));
    }
    if (conjuncts.isEmpty()) {
      throw new StructureException("genusIds and restrictions are both empty");
    }
    addTriple(getIri(definition, "definedClassId"), "owl:intersectionOf", createList(conjuncts));
  }

  private void readDomainAndRange(JsonObject axiom) {
    String property = getIri(axiom, "predicateId");
    getIris(axiom, "domainClassIds").forEach(type -> addTriple(property, "rdfs:domain", type));
    getIris(axiom, "rangeClassIds").forEach(type -> addTriple(property, "rdfs:range", type));
    for (JsonValue member : getArray(axiom, "allValuesFromEdges")) {
      JsonObject edge = requireObject(member);
      addTriple(
          getIri(edge, "sub"),
          "rdfs:subClassOf",
          createRestriction(getIri(edge, "pred"), "owl:allValuesFrom", getIri(edge, "obj")));
    }
  }

  private void readChain(JsonObject axiom) {
    addTriple(
        getIri(axiom, "predicateId"),
        "owl:propertyChainAxiom",
        createList(getIris(axiom, "chainPredicateIds")));
  }

  /** A node that the graph does not list counts as a class. */
  private boolean isClass(String iri) {
    return types.getOrDefault(iri, "owl:Class").equals("owl:Class");
  }

  private boolean isIndividual(String iri) {
    return "owl:NamedIndividual".equals(types.get(iri));
  }

  private String createRestriction(String property, String quantifier, String filler) {
    String node = "_:" + blankCount++;
    addTriple(node, "owl:onProperty", property);
    addTriple(node, quantifier, filler);
    return node;
  }

  private String createList(List<String> members) {
    String rest = expandId("rdf:nil");
    for (int i = members.size() - 1; i >= 0; i--) {
      String cell = "_:" + blankCount++;
      addTriple(cell, "rdf:first", members.get(i));
      addTriple(cell, "rdf:rest", rest);
      rest = cell;
    }
    return rest;
  }

  private void addTriple(String subject, String predicateId, String object) {
    graph.add(subject, expandId(predicateId), object);
  }

  /** Adds an annotation whose value is a string, or an object with the string under "val". */
  private void addText(String subject, String predicateId, JsonValue value) {
    JsonValue text = value instanceof JsonObject ? value.asJsonObject().get("val") : value;
    if (text instanceof JsonString) {
      graph.add(subject, expandId(predicateId), ((JsonString) text).getString(), null, null);
    }
  }

  private static JsonObject requireObject(JsonValue value) {
    if (!(value instanceof JsonObject)) {
      throw new StructureException(
          Messages.abbreviate(value) + " occurs where an object is expected");
    }
    return value.asJsonObject();
  }

  private static List<JsonValue> getArray(JsonObject parent, String key) {
    JsonValue value = parent.getOrDefault(key, JsonValue.NULL);
    if (value instanceof JsonArray) {
      return value.asJsonArray();
    }
    if (!value.equals(JsonValue.NULL)) {
      throw new StructureException(key + " is not an array");
    }
    return List.of();
  }

  private static String getIri(JsonObject parent, String key) {
    return requireIri(parent.get(key), key);
  }

  private static List<String> getIris(JsonObject parent, String key) {
    List<String> iris = new ArrayList<>();
    getArray(parent, key).forEach(member -> iris.add(requireIri(member, key)));
    return iris;
  }

  private static String requireIri(JsonValue id, String key) {
    if (!(id instanceof JsonString)) {
      throw new StructureException(key + " is missing or is not a string");
    }
    return expandId(((JsonString) id).getString());
  }

  /** An IRI stays as it is; a CURIE such as GO:0008150 expands as in the OBO format. */
  private static String expandId(String id) {
    int colon = id.indexOf(':');
    String prefix = id.substring(0, Math.max(colon, 0));
    String localName = id.substring(colon + 1);
    if (localName.startsWith("/") || prefix.equals("urn") || prefix.equals("_")) {
      return id;
    }
    for (Namespaces known :
        List.of(Namespaces.OWL, Namespaces.RDF, Namespaces.RDFS, Namespaces.XSD)) {
      if (known.getPrefixName().equals(prefix)) {
        return known.getPrefixIRI() + localName;
      }
    }
    return colon < 0 ? OBO + id : OBO + prefix + "_" + localName;
  }
}
