package org.r2o2.io.obo;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.obolibrary.obo2owl.OWLAPIObo2Owl;
import org.obolibrary.oboformat.model.Clause;
import org.obolibrary.oboformat.model.Frame;
import org.r2o2.io.rdfmapping.MixedProperties;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationSubject;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.vocab.Namespaces;

/** The OWL API's translation of OBO, extended to [Instance] stanzas and to all datatypes. */
final class OboTranslator extends OWLAPIObo2Owl {
  /** The tags that have a meaning only in a [Term]. */
  static final Set<String> CLASS_TAGS =
      Set.of("is_a", "intersection_of", "union_of", "disjoint_from", "equivalent_to");

  private final OWLOntology ontology;
  private final OWLOntologyManager owner;
  private final OWLDataFactory factory;

  OboTranslator(OWLOntology ontology) {
    super(ontology.getOWLOntologyManager());
    this.ontology = ontology;
    owner = ontology.getOWLOntologyManager();
    factory = owner.getOWLDataFactory();
  }

  /** OWL API 5 ignores the idspace lines of the header. */
  @Override
  protected OWLOntology tr(OWLOntology target) {
    for (Clause clause : getObodoc().getHeaderFrame().getClauses("idspace")) {
      String[] words =
          clause.getValues().stream()
              .map(String::valueOf)
              .collect(Collectors.joining(" "))
              .split("\\s+");
      if (words.length > 1) {
        idSpaceMap.put(words[0], words[1]);
      }
    }
    return super.tr(target);
  }

  /** Call it after the terms and imports, which decide the kind of each relation. */
  void translateInstance(Frame frame) {
    OWLNamedIndividual individual = factory.getOWLNamedIndividual(oboIdToIRI(frame.getId()));
    owner.addAxiom(ontology, factory.getOWLDeclarationAxiom(individual));
    for (Clause clause : frame.getClauses()) {
      if (!CLASS_TAGS.contains(clause.getTag())) {
        owner.addAxiom(ontology, translateClause(individual, clause));
      }
    }
  }

  private OWLAxiom translateClause(OWLNamedIndividual individual, Clause clause) {
    String tag = clause.getTag();
    if (tag.equals("instance_of")) {
      return factory.getOWLClassAssertionAxiom(
          trClass(clause.getValue(String.class).strip()), individual, trAnnotations(clause));
    }
    if (!tag.equals("relationship") && !tag.equals("property_value")) {
      return trGenericClause(individual.getIRI(), tag, clause);
    }
    IRI relation = trObjectProp(clause.getValue(String.class)).getIRI();
    boolean objectProperty = ontology.containsObjectPropertyInSignature(relation, Imports.INCLUDED);
    boolean logical =
        objectProperty
            || ontology.containsDataPropertyInSignature(relation, Imports.INCLUDED)
            || tag.equals("relationship")
                && !ontology.containsAnnotationPropertyInSignature(relation, Imports.INCLUDED);
    if (!logical) {
      return trGenericClause(individual.getIRI(), "property_value", clause);
    }
    if (clause.getValues().size() == 2) {
      return factory.getOWLObjectPropertyAssertionAxiom(
          factory.getOWLObjectProperty(relation),
          individual,
          trIndividual(clause.getValue2(String.class)),
          trAnnotations(clause));
    }
    OWLDataProperty property = factory.getOWLDataProperty(relation);
    if (objectProperty) {
      // Every [Typedef] becomes an object property, whose domain also applies to this value.
      owner.addAxiom(ontology, MixedProperties.createLiteralLink(factory, relation));
    }
    return factory.getOWLDataPropertyAssertionAxiom(
        property, individual, translateLiteral(clause), trAnnotations(clause));
  }

  /** The OWL API fails on a datatype outside OWL 2, such as xsd:date. */
  @Override
  protected OWLAxiom trGenericClause(OWLAnnotationSubject subject, String tag, Clause clause) {
    if (!tag.equals("property_value") || clause.getValues().size() != 3) {
      return super.trGenericClause(subject, tag, clause);
    }
    return factory.getOWLAnnotationAssertionAxiom(
        trAnnotationProp(clause.getValue(String.class)),
        subject,
        translateLiteral(clause),
        trAnnotations(clause));
  }

  private OWLLiteral translateLiteral(Clause clause) {
    List<Object> values = List.copyOf(clause.getValues());
    String datatype = values.get(2).toString();
    IRI iri =
        datatype.startsWith("xsd:")
            ? IRI.create(Namespaces.XSD + datatype.substring("xsd:".length()))
            : oboIdToIRI(datatype);
    return factory.getOWLLiteral(values.get(1).toString(), factory.getOWLDatatype(iri));
  }
}
