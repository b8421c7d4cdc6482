package org.r2o2.io.rdfmapping;

import static org.r2o2.io.rdfmapping.PropertyKinds.DATA;
import static org.r2o2.io.rdfmapping.PropertyKinds.OBJECT;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;

/** Translates triples about properties, into one axiom for each kind that the property has. */
final class PropertyAxiomTranslator {
  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final PropertyKinds kinds;
  private final ExpressionTranslator expressions;
  private final RuleTranslator rules;
  private final Consumer<OWLAxiom> output;

  PropertyAxiomTranslator(
      OWLDataFactory factory,
      NodeIndex index,
      PropertyKinds kinds,
      ExpressionTranslator expressions,
      RuleTranslator rules,
      Consumer<OWLAxiom> output) {
    this.factory = factory;
    this.index = index;
    this.kinds = kinds;
    this.expressions = expressions;
    this.rules = rules;
    this.output = output;
  }

  void translateDomain(IRI property, Object domain) {
    if (kinds.getKinds(property) == 0 && domain instanceof IRI) {
      output.accept(
          factory.getOWLAnnotationPropertyDomainAxiom(
              factory.getOWLAnnotationProperty(property), (IRI) domain));
    }
    if (hasKind(property, OBJECT)) {
      output.accept(
          factory.getOWLObjectPropertyDomainAxiom(
              expressions.translateObjectProperty(property), expressions.translateClass(domain)));
    }
    if (hasKind(property, DATA)) {
      output.accept(
          factory.getOWLDataPropertyDomainAxiom(
              expressions.translateDataProperty(property), expressions.translateClass(domain)));
    }
  }

  void translateRange(IRI property, Object range) {
    int kind = kinds.getFillerKind(range);
    if (kinds.getKinds(property) == 0) {
      if (range instanceof IRI) {
        output.accept(
            factory.getOWLAnnotationPropertyRangeAxiom(
                factory.getOWLAnnotationProperty(property), (IRI) range));
      }
    } else if (kind == DATA || kind == 0 && !hasKind(property, OBJECT)) {
      output.accept(
          factory.getOWLDataPropertyRangeAxiom(
              expressions.translateDataProperty(property),
              kind == 0 ? factory.getTopDatatype() : expressions.translateDataRange(range)));
    } else {
      output.accept(
          factory.getOWLObjectPropertyRangeAxiom(
              expressions.translateObjectProperty(property), expressions.translateClass(range)));
    }
  }

  void translateSubproperty(IRI child, IRI parent) {
    // Drafts of OWL 2 wrote a chain as an anonymous subproperty.
    Object chain = index.findValue(child, "owl:propertyChain");
    if (chain != null || index.findValue(child, "rdf:first") != null) {
      translateChain(parent, chain == null ? child : chain);
      return;
    }
    int sharedKinds = kinds.getKinds(child) & kinds.getKinds(parent);
    if (sharedKinds == 0 && !RdfGraph.isBlank(child)) {
      output.accept(
          factory.getOWLSubAnnotationPropertyOfAxiom(
              factory.getOWLAnnotationProperty(child), factory.getOWLAnnotationProperty(parent)));
    }
    if ((sharedKinds & OBJECT) != 0) {
      output.accept(
          factory.getOWLSubObjectPropertyOfAxiom(
              expressions.translateObjectProperty(child),
              expressions.translateObjectProperty(parent)));
    }
    if ((sharedKinds & DATA) != 0) {
      output.accept(
          factory.getOWLSubDataPropertyOfAxiom(
              expressions.translateDataProperty(child), expressions.translateDataProperty(parent)));
    }
  }

  void translateEquivalence(List<?> properties) {
    if (allHaveKind(properties, OBJECT)) {
      output.accept(
          factory.getOWLEquivalentObjectPropertiesAxiom(
              translateAll(properties, expressions::translateObjectProperty)));
    }
    if (allHaveKind(properties, DATA)) {
      output.accept(
          factory.getOWLEquivalentDataPropertiesAxiom(
              translateAll(properties, expressions::translateDataProperty)));
    }
  }

  void translateDisjointness(List<?> properties) {
    properties.forEach(NodeIndex::requireIri);
    if (properties.size() < 2) {
      return;
    }
    if (new HashSet<>(properties).size() == 1) {
      translateDomain((IRI) properties.get(0), RdfTerms.getIri("owl:Nothing"));
      return;
    }
    if (allHaveKind(properties, OBJECT)) {
      output.accept(
          factory.getOWLDisjointObjectPropertiesAxiom(
              translateAll(properties, expressions::translateObjectProperty)));
    }
    if (allHaveKind(properties, DATA)) {
      output.accept(
          factory.getOWLDisjointDataPropertiesAxiom(
              translateAll(properties, expressions::translateDataProperty)));
    }
  }

  void translateChain(IRI superproperty, Object list) {
    List<?> links = index.getList(list, "owl:propertyChainAxiom");
    if (links.isEmpty()) {
      throw new StructureException("the list of owl:propertyChainAxiom is empty");
    }
    List<OWLObjectPropertyExpression> chain = new ArrayList<>();
    links.forEach(link -> chain.add(expressions.translateObjectProperty(link)));
    output.accept(
        factory.getOWLSubPropertyChainOfAxiom(
            chain, expressions.translateObjectProperty(superproperty)));
    if (hasKind(links.get(links.size() - 1), DATA)) {
      output.accept(rules.createDataChainRule(links, superproperty));
    }
  }

  /** A key with mixed properties holds for their IRIs and for their literals. */
  void translateKey(Triple triple) {
    OWLClassExpression type = expressions.translateClass(triple.subject);
    for (int preferredKind : List.of(OBJECT, DATA)) {
      Set<OWLPropertyExpression> key =
          expressions.translateMembers(
              triple,
              member ->
                  hasKind(member, DATA) && (preferredKind == DATA || !hasKind(member, OBJECT))
                      ? expressions.translateDataProperty(member)
                      : expressions.translateObjectProperty(member));
      output.accept(factory.getOWLHasKeyAxiom(type, key));
    }
  }

  void translateCharacteristic(IRI property, String type) {
    if (hasKind(property, OBJECT)) {
      output.accept(createCharacteristic(expressions.translateObjectProperty(property), type));
    }
    if (hasKind(property, DATA) && type.equals("owl:FunctionalProperty")) {
      output.accept(
          factory.getOWLFunctionalDataPropertyAxiom(expressions.translateDataProperty(property)));
    }
    if (hasKind(property, DATA) && type.equals("owl:InverseFunctionalProperty")) {
      output.accept(
          factory.getOWLHasKeyAxiom(
              factory.getOWLThing(), Set.of(expressions.translateDataProperty(property))));
    }
  }

  private OWLAxiom createCharacteristic(OWLObjectPropertyExpression property, String type) {
    switch (type) {
      case "owl:FunctionalProperty":
        return factory.getOWLFunctionalObjectPropertyAxiom(property);
      case "owl:InverseFunctionalProperty":
        return factory.getOWLInverseFunctionalObjectPropertyAxiom(property);
      case "owl:TransitiveProperty":
        return factory.getOWLTransitiveObjectPropertyAxiom(property);
      case "owl:SymmetricProperty":
        return factory.getOWLSymmetricObjectPropertyAxiom(property);
      case "owl:AsymmetricProperty":
        return factory.getOWLAsymmetricObjectPropertyAxiom(property);
      case "owl:ReflexiveProperty":
        return factory.getOWLReflexiveObjectPropertyAxiom(property);
      case "owl:IrreflexiveProperty":
        return factory.getOWLIrreflexiveObjectPropertyAxiom(property);
      default:
        throw new IllegalArgumentException(type);
    }
  }

  private boolean hasKind(Object property, int kind) {
    return (kinds.getKinds(property) & kind) != 0;
  }

  private boolean allHaveKind(List<?> properties, int kind) {
    return properties.stream().allMatch(property -> hasKind(property, kind));
  }

  private static <T> Set<T> translateAll(List<?> nodes, Function<Object, T> translator) {
    Set<T> translations = new HashSet<>();
    nodes.forEach(node -> translations.add(translator.apply(node)));
    return translations;
  }
}
