package org.r2o2.io.rdfmapping;

import static org.r2o2.io.rdfmapping.PropertyKinds.DATA;

import java.util.HashSet;
import java.util.Set;
import org.r2o2.io.document.Messages;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;

/** Translates the nodes that have owl:onProperty. */
final class RestrictionTranslator {
  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final PropertyKinds kinds;
  private final MixedProperties mixedProperties;
  private final ExpressionTranslator expressions;

  RestrictionTranslator(
      OWLDataFactory factory,
      NodeIndex index,
      PropertyKinds kinds,
      MixedProperties mixedProperties,
      ExpressionTranslator expressions) {
    this.factory = factory;
    this.index = index;
    this.kinds = kinds;
    this.mixedProperties = mixedProperties;
    this.expressions = expressions;
  }

  /**
   * A node with several constraints equals each of them in OWL Full, and so their intersection,
   * which is also what its author means.
   */
  OWLClassExpression translateNode(IRI node) {
    IRI property = NodeIndex.requireIri(index.getValue(node, "owl:onProperty"));
    Set<OWLClassExpression> conjuncts = new HashSet<>(2);
    for (Triple part : index.getTriples(node)) {
      if (RdfTerms.RESTRICTIONS.contains(part.term)) {
        conjuncts.add(translateConstraint(property, part));
      } else if (part.hasType("owl:SelfRestriction")) {
        conjuncts.add(factory.getOWLObjectHasSelf(expressions.translateObjectProperty(property)));
      }
    }
    if (conjuncts.isEmpty()) {
      throw new StructureException("a restriction is incomplete: it has only owl:onProperty");
    }
    return conjuncts.size() == 1
        ? conjuncts.iterator().next()
        : factory.getOWLObjectIntersectionOf(conjuncts);
  }

  private OWLClassExpression translateConstraint(IRI property, Triple part) {
    switch (part.term) {
      case "owl:hasSelf":
        if (!ExpressionTranslator.requireLiteral(part.object)
            .getLiteral()
            .matches("(?i)\\s*(true|1)\\s*")) {
          throw new StructureException("owl:hasSelf can only be true");
        }
        return factory.getOWLObjectHasSelf(expressions.translateObjectProperty(property));
      case "owl:hasValue":
        return part.object instanceof OWLLiteral
            ? factory.getOWLDataHasValue(
                expressions.translateDataProperty(property), (OWLLiteral) part.object)
            : factory.getOWLObjectHasValue(
                expressions.translateObjectProperty(property),
                expressions.translateIndividual(part.object));
      case "owl:someValuesFrom":
        return isDataRestriction(property, part.object)
            ? factory.getOWLDataSomeValuesFrom(
                expressions.translateDataProperty(property), translateRange(part.object))
            : factory.getOWLObjectSomeValuesFrom(
                expressions.translateObjectProperty(property), translateFiller(part.object));
      case "owl:allValuesFrom":
        return isDataRestriction(property, part.object)
            ? mixedProperties.createDataAllValuesFrom(
                expressions.translateDataProperty(property).getIRI(), translateRange(part.object))
            : factory.getOWLObjectAllValuesFrom(
                expressions.translateObjectProperty(property), translateFiller(part.object));
      default:
        return translateCardinality(property, part);
    }
  }

  private OWLClassExpression translateCardinality(IRI property, Triple part) {
    int count = parseCardinality(part);
    boolean min = part.term.startsWith("owl:min");
    boolean max = part.term.startsWith("owl:max");
    Object filler = findQualifier(part);
    if (kinds.getFillerKind(filler) == 0) {
      mixedProperties.addThreshold(property, max ? 0 : count);
      mixedProperties.addThreshold(property, min ? 0 : count + 1);
    }
    if (isDataRestriction(property, filler)) {
      OWLDataProperty data = expressions.translateDataProperty(property);
      OWLDataRange range = translateRange(filler);
      if (min) {
        return factory.getOWLDataMinCardinality(count, data, range);
      }
      return max
          ? factory.getOWLDataMaxCardinality(count, data, range)
          : factory.getOWLDataExactCardinality(count, data, range);
    }
    OWLObjectPropertyExpression object = expressions.translateObjectProperty(property);
    OWLClassExpression type = translateFiller(filler);
    if (min) {
      return factory.getOWLObjectMinCardinality(count, object, type);
    }
    return max
        ? factory.getOWLObjectMaxCardinality(count, object, type)
        : factory.getOWLObjectExactCardinality(count, object, type);
  }

  /** Drafts of OWL 2 qualified owl:minCardinality and its like, on a node with nothing else. */
  private Object findQualifier(Triple part) {
    if (!isQualified(part)
        && (index.getTriples(part.subject).stream().anyMatch(RestrictionTranslator::isQualified)
            || index.findValue(part.subject, "owl:onClass") == null
                && index.findValue(part.subject, "owl:onDataRange") == null)) {
      return RdfTerms.getIri("owl:Thing");
    }
    return index.getValue(part.subject, "owl:onClass", "owl:onDataRange");
  }

  private static boolean isQualified(Triple part) {
    return part.term.endsWith("ualifiedCardinality");
  }

  private static int parseCardinality(Triple part) {
    String text = ExpressionTranslator.requireLiteral(part.object).getLiteral().strip();
    try {
      int count = Integer.parseInt(text);
      if (count >= 0) {
        return count;
      }
    } catch (NumberFormatException e) {
      text = Messages.abbreviate(text);
    }
    throw new StructureException(
        part.term + " is " + text + ", not an integer from 0 to " + Integer.MAX_VALUE);
  }

  private boolean isDataRestriction(IRI property, Object filler) {
    int kind = kinds.getFillerKind(filler);
    return (kind == 0 ? kinds.getPrimaryKind(property) : kind) == DATA;
  }

  private OWLDataRange translateRange(Object filler) {
    return kinds.getFillerKind(filler) == 0
        ? factory.getTopDatatype()
        : expressions.translateDataRange(filler);
  }

  private OWLClassExpression translateFiller(Object filler) {
    return kinds.getFillerKind(filler) == 0
        ? factory.getOWLThing()
        : expressions.translateClass(filler);
  }
}
