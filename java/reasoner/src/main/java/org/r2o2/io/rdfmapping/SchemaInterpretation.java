package org.r2o2.io.rdfmapping;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.semanticweb.owlapi.model.IRI;

/**
 * Everything by which data files influence the translation of a schema's triples. Two loads of one
 * schema with equal interpretations give it the same axioms.
 */
public final class SchemaInterpretation {
  private final Map<IRI, List<Object>> propertyStates = new HashMap<>();
  private final Set<Object> customDatatypes = new HashSet<>();

  /** By the index of a triple in the concatenated graphs: whether it is a property assertion. */
  private final BitSet assertions = new BitSet();

  /** {@code nodes} has every node of {@code schemaGraphs}. */
  SchemaInterpretation(
      List<RdfGraph> schemaGraphs,
      Set<Object> nodes,
      PropertyKinds kinds,
      DatatypeInference datatypes) {
    for (IRI property : kinds.getProperties()) {
      if (nodes.contains(property)) {
        propertyStates.put(
            property,
            List.of(
                kinds.getKinds(property),
                kinds.getPrimaryKind(property),
                kinds.isAnnotationProperty(property)));
      }
    }
    for (Object datatype : datatypes.getInferredDatatypes()) {
      if (nodes.contains(datatype) && !DatatypeInference.isBuiltIn(datatype)) {
        customDatatypes.add(datatype);
      }
    }
    int tripleIndex = 0;
    for (RdfGraph graph : schemaGraphs) {
      for (Triple triple : graph.getTriples()) {
        if (kinds.isAssertion(triple)) {
          assertions.set(tripleIndex);
        }
        tripleIndex++;
      }
    }
  }

  /** Whether the graph neither extends the schema's expressions and lists nor refers to them. */
  static boolean hasOnlyFlatTriples(RdfGraph graph) {
    for (Triple triple : graph.getVocabularyTriples()) {
      boolean isFlat =
          triple.term.equals("rdf:type")
              ? !NodeIndex.startsNode(triple)
              : !RdfTerms.isStructural(triple.term)
                  || triple.term.equals("owl:sameAs")
                  || triple.term.equals("owl:differentFrom");
      if (!isFlat) {
        return false;
      }
    }
    return true;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof SchemaInterpretation)) {
      return false;
    }
    SchemaInterpretation interpretation = (SchemaInterpretation) other;
    return propertyStates.equals(interpretation.propertyStates)
        && customDatatypes.equals(interpretation.customDatatypes)
        && assertions.equals(interpretation.assertions);
  }

  @Override
  public int hashCode() {
    return propertyStates.hashCode();
  }
}
