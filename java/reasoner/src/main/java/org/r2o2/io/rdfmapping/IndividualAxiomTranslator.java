package org.r2o2.io.rdfmapping;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;

/** Translates equalities, inequalities and negative assertions about individuals. */
final class IndividualAxiomTranslator {
  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final ExpressionTranslator expressions;
  private final Consumer<OWLAxiom> output;

  IndividualAxiomTranslator(
      OWLDataFactory factory,
      NodeIndex index,
      ExpressionTranslator expressions,
      Consumer<OWLAxiom> output) {
    this.factory = factory;
    this.index = index;
    this.expressions = expressions;
    this.output = output;
  }

  void translateSameIndividuals(List<?> nodes) {
    output.accept(factory.getOWLSameIndividualAxiom(translateIndividuals(nodes)));
  }

  private Set<OWLIndividual> translateIndividuals(List<?> nodes) {
    Set<OWLIndividual> individuals = new HashSet<>();
    nodes.forEach(node -> individuals.add(expressions.translateIndividual(node)));
    return individuals;
  }

  void translateDifferentIndividuals(List<?> nodes) {
    Set<OWLIndividual> individuals = translateIndividuals(nodes);
    if (individuals.size() > 1) {
      output.accept(factory.getOWLDifferentIndividualsAxiom(individuals));
    } else if (!individuals.isEmpty()) {
      output.accept(
          factory.getOWLClassAssertionAxiom(
              nodes.size() > 1 ? factory.getOWLNothing() : factory.getOWLThing(),
              individuals.iterator().next()));
    }
  }

  void translateNegativeAssertion(IRI node) {
    OWLIndividual source =
        expressions.translateIndividual(
            index.getValue(node, "owl:sourceIndividual", "owl:annotatedSource", "rdf:subject"));
    Object property =
        index.getValue(node, "owl:assertionProperty", "owl:annotatedProperty", "rdf:predicate");
    Object target =
        index.getValue(
            node, "owl:targetIndividual", "owl:targetValue", "owl:annotatedTarget", "rdf:object");
    output.accept(
        target instanceof OWLLiteral
            ? factory.getOWLNegativeDataPropertyAssertionAxiom(
                expressions.translateDataProperty(property), source, (OWLLiteral) target)
            : factory.getOWLNegativeObjectPropertyAssertionAxiom(
                expressions.translateObjectProperty(property),
                source,
                expressions.translateIndividual(target)));
  }
}
