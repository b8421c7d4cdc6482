package org.r2o2.bridge.sparql;

import java.util.Map;
import org.r2o2.bridge.triples.RdfTerm;

/** The parts of the entailed graph, of which a query needs only those with its predicates. */
public enum GraphPart {
  TYPES,
  PROPERTY_VALUES,
  EQUALITIES,
  CLASS_HIERARCHY,
  PROPERTY_HIERARCHY;

  public static final RdfTerm SUBCLASS_OF = RdfTerm.ofIri(RdfTerm.RDFS + "subClassOf");
  public static final RdfTerm EQUIVALENT_CLASS = RdfTerm.ofIri(RdfTerm.OWL + "equivalentClass");
  public static final RdfTerm SUBPROPERTY_OF = RdfTerm.ofIri(RdfTerm.RDFS + "subPropertyOf");
  public static final RdfTerm EQUIVALENT_PROPERTY =
      RdfTerm.ofIri(RdfTerm.OWL + "equivalentProperty");
  public static final RdfTerm INVERSE_OF = RdfTerm.ofIri(RdfTerm.OWL + "inverseOf");

  private static final Map<RdfTerm, GraphPart> BY_PREDICATE =
      Map.of(
          RdfTerm.TYPE,
          TYPES,
          RdfTerm.SAME_AS,
          EQUALITIES,
          SUBCLASS_OF,
          CLASS_HIERARCHY,
          EQUIVALENT_CLASS,
          CLASS_HIERARCHY,
          SUBPROPERTY_OF,
          PROPERTY_HIERARCHY,
          EQUIVALENT_PROPERTY,
          PROPERTY_HIERARCHY,
          INVERSE_OF,
          PROPERTY_HIERARCHY);

  static GraphPart getByPredicate(String iri) {
    return BY_PREDICATE.getOrDefault(RdfTerm.ofIri(iri), PROPERTY_VALUES);
  }
}
