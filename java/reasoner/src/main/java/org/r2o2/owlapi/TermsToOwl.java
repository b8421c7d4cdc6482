package org.r2o2.owlapi;

import static org.r2o2.owlapi.Owl.FACTORY;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.Literal;
import org.r2o2.core.ir.TermTable;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLFacetRestriction;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.SWRLArgument;
import org.semanticweb.owlapi.model.SWRLAtom;
import org.semanticweb.owlapi.model.SWRLDArgument;
import org.semanticweb.owlapi.vocab.OWLFacet;
import uk.ac.manchester.cs.owl.owlapi.OWLLiteralImpl;

/**
 * The inverse of {@link OwlToTerms}. Each converter gives the fresh leaves new IRIs of its own. It
 * caches by term, so it must not be used after terms that it has converted are truncated.
 */
public final class TermsToOwl {
  private final TermTable terms;

  /** Fresh leaves and compound expressions, so that shared subterms become shared objects. */
  private final Map<Integer, OWLObject> cache = new HashMap<>();

  public TermsToOwl(TermTable terms) {
    this.terms = terms;
  }

  /** Converts an axiom, expression, data range, entity, literal or atom; the caller knows which. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T extends OWLObject> T convert(int term) {
    if (term < Owl.BUILT_IN_ENTITIES.size()) {
      return (T) Owl.BUILT_IN_ENTITIES.get(term);
    }
    Kind kind = terms.getKind(term);
    if (kind.isAxiom()) {
      return (T) createAxiom(term, kind);
    }
    if (kind.isLeaf() && kind != Kind.DATATYPE && kind != Kind.LITERAL) {
      Object key = terms.getKey(term);
      if (key != null) {
        return (T) key;
      }
    }
    OWLObject converted = cache.get(term);
    if (converted == null) {
      converted = kind.isLeaf() ? createLeaf(term, kind) : createExpression(term, kind);
      cache.put(term, converted);
    }
    return (T) converted;
  }

  /** Converts terms of one type into a modifiable list, in their order. */
  public <T extends OWLObject> List<T> convertAll(int[] sameTypeTerms) {
    List<T> converted = new ArrayList<>(sameTypeTerms.length);
    for (int term : sameTypeTerms) {
      converted.add(convert(term));
    }
    return converted;
  }

  private OWLObject createLeaf(int leaf, Kind kind) {
    switch (kind) {
      case CLASS:
        return FreshEntities.createAuxiliaryClass();
      case OBJECT_PROPERTY:
        return FreshEntities.createObjectProperty();
      case DATA_PROPERTY:
        return FreshEntities.createDataProperty();
      case NAMED_INDIVIDUAL:
        return FreshEntities.createNamedIndividual();
      case ANONYMOUS_INDIVIDUAL:
        return FreshEntities.createAnonymousIndividual();
      case DATATYPE:
        return terms.getKey(leaf) == null
            ? FreshEntities.createDatatype()
            : FACTORY.getOWLDatatype(getIri(leaf));
      case LITERAL:
        Literal literal = terms.getLiteral(leaf);
        // This class keeps the lexical form, and compares large integers without overflow.
        return literal.getSource() != null
            ? (OWLLiteral) literal.getSource()
            : new OWLLiteralImpl(literal.getLexicalForm(), "", convert(literal.getDatatype()));
      default:
        throw new IllegalArgumentException("no OWL API object for a leaf of kind " + kind);
    }
  }

  private OWLObject createExpression(int term, Kind kind) {
    switch (kind) {
      case INVERSE:
        return FACTORY.getOWLObjectInverseOf(this.<OWLObjectProperty>convertOperand(term, 0));
      case AND:
        return FACTORY.getOWLObjectIntersectionOf(this.<OWLClassExpression>convertSet(term, 0));
      case OR:
        return FACTORY.getOWLObjectUnionOf(this.<OWLClassExpression>convertSet(term, 0));
      case NOT:
        return FACTORY.getOWLObjectComplementOf(convertOperand(term, 0));
      case ONE_OF:
        return FACTORY.getOWLObjectOneOf(this.<OWLIndividual>convertSet(term, 0));
      case SOME:
        return FACTORY.getOWLObjectSomeValuesFrom(convertOperand(term, 0), convertOperand(term, 1));
      case ALL:
        return FACTORY.getOWLObjectAllValuesFrom(convertOperand(term, 0), convertOperand(term, 1));
      case HAS_VALUE:
        return FACTORY.getOWLObjectHasValue(convertOperand(term, 0), convertOperand(term, 1));
      case SELF:
        return FACTORY.getOWLObjectHasSelf(convertOperand(term, 0));
      case MIN:
        return FACTORY.getOWLObjectMinCardinality(
            terms.getCardinality(term), convertOperand(term, 0), convertOperand(term, 1));
      case MAX:
        return FACTORY.getOWLObjectMaxCardinality(
            terms.getCardinality(term), convertOperand(term, 0), convertOperand(term, 1));
      case EXACT:
        return FACTORY.getOWLObjectExactCardinality(
            terms.getCardinality(term), convertOperand(term, 0), convertOperand(term, 1));
      case DATA_SOME:
        return FACTORY.getOWLDataSomeValuesFrom(convertOperand(term, 0), convertRange(term, 1));
      case DATA_ALL:
        return FACTORY.getOWLDataAllValuesFrom(convertOperand(term, 0), convertRange(term, 1));
      case DATA_HAS_VALUE:
        return FACTORY.getOWLDataHasValue(convertOperand(term, 0), convertOperand(term, 1));
      case DATA_MIN:
        return FACTORY.getOWLDataMinCardinality(
            terms.getCardinality(term), convertOperand(term, 0), convertRange(term, 1));
      case DATA_MAX:
        return FACTORY.getOWLDataMaxCardinality(
            terms.getCardinality(term), convertOperand(term, 0), convertRange(term, 1));
      case DATA_EXACT:
        return FACTORY.getOWLDataExactCardinality(
            terms.getCardinality(term), convertOperand(term, 0), convertRange(term, 1));
      case DATA_AND:
        return FACTORY.getOWLDataIntersectionOf(this.<OWLDataRange>convertSet(term, 0));
      case DATA_OR:
        return FACTORY.getOWLDataUnionOf(this.<OWLDataRange>convertSet(term, 0));
      case DATA_NOT:
        return FACTORY.getOWLDataComplementOf(convertRange(term, 0));
      case DATA_ONE_OF:
        return FACTORY.getOWLDataOneOf(this.<OWLLiteral>convertSet(term, 0));
      case DATATYPE_RESTRICTION:
        return FACTORY.getOWLDatatypeRestriction(
            this.<OWLDatatype>convertOperand(term, 0),
            this.<OWLFacetRestriction>convertSet(term, 1));
      case FACET_RESTRICTION:
        return FACTORY.getOWLFacetRestriction(
            OWLFacet.getFacet(getIri(terms.getOperand(term, 0))),
            this.<OWLLiteral>convertOperand(term, 1));
      default:
        return createAtom(term, kind);
    }
  }

  private SWRLAtom createAtom(int atom, Kind kind) {
    switch (kind) {
      case CLASS_ATOM:
        return FACTORY.getSWRLClassAtom(convertOperand(atom, 0), convertArgument(atom, 1));
      case DATA_RANGE_ATOM:
        return FACTORY.getSWRLDataRangeAtom(convertRange(atom, 0), convertArgument(atom, 1));
      case OBJECT_PROPERTY_ATOM:
        return FACTORY.getSWRLObjectPropertyAtom(
            convertOperand(atom, 0), convertArgument(atom, 1), convertArgument(atom, 2));
      case DATA_PROPERTY_ATOM:
        return FACTORY.getSWRLDataPropertyAtom(
            convertOperand(atom, 0), convertArgument(atom, 1), convertArgument(atom, 2));
      case SAME_INDIVIDUAL_ATOM:
        return FACTORY.getSWRLSameIndividualAtom(
            convertArgument(atom, 0), convertArgument(atom, 1));
      case DIFFERENT_INDIVIDUALS_ATOM:
        return FACTORY.getSWRLDifferentIndividualsAtom(
            convertArgument(atom, 0), convertArgument(atom, 1));
      case BUILT_IN_ATOM:
        List<SWRLDArgument> arguments = new ArrayList<>();
        for (int i = 1; i < terms.getOperandCount(atom); i++) {
          arguments.add(convertArgument(atom, i));
        }
        return FACTORY.getSWRLBuiltInAtom(getIri(terms.getOperand(atom, 0)), arguments);
      default:
        throw new IllegalArgumentException("no OWL API object for a term of kind " + kind);
    }
  }

  private OWLAxiom createAxiom(int axiom, Kind kind) {
    switch (kind) {
      case SUBCLASS_OF:
        return FACTORY.getOWLSubClassOfAxiom(convertOperand(axiom, 0), convertOperand(axiom, 1));
      case EQUIVALENT_CLASSES:
        return FACTORY.getOWLEquivalentClassesAxiom(this.<OWLClassExpression>convertSet(axiom, 0));
      case DISJOINT_CLASSES:
        return FACTORY.getOWLDisjointClassesAxiom(this.<OWLClassExpression>convertSet(axiom, 0));
      case DISJOINT_UNION:
        return FACTORY.getOWLDisjointUnionAxiom(
            convertOperand(axiom, 0), this.<OWLClassExpression>convertSet(axiom, 1));
      case CLASS_ASSERTION:
        return FACTORY.getOWLClassAssertionAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1));
      case OBJECT_ASSERTION:
        return FACTORY.getOWLObjectPropertyAssertionAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1), convertOperand(axiom, 2));
      case NEGATIVE_OBJECT_ASSERTION:
        return FACTORY.getOWLNegativeObjectPropertyAssertionAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1), convertOperand(axiom, 2));
      case DATA_ASSERTION:
        return FACTORY.getOWLDataPropertyAssertionAxiom(
            convertOperand(axiom, 0),
            convertOperand(axiom, 1),
            this.<OWLLiteral>convertOperand(axiom, 2));
      case NEGATIVE_DATA_ASSERTION:
        return FACTORY.getOWLNegativeDataPropertyAssertionAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1), convertOperand(axiom, 2));
      case SAME_INDIVIDUAL:
        return FACTORY.getOWLSameIndividualAxiom(this.<OWLIndividual>convertSet(axiom, 0));
      case DIFFERENT_INDIVIDUALS:
        return FACTORY.getOWLDifferentIndividualsAxiom(this.<OWLIndividual>convertSet(axiom, 0));
      case HAS_KEY:
        return FACTORY.getOWLHasKeyAxiom(
            convertOperand(axiom, 0), this.<OWLPropertyExpression>convertSet(axiom, 1));
      case RULE:
        return FACTORY.getSWRLRule(
            this.<SWRLAtom>convertSet(terms.getOperand(axiom, 0), 0),
            this.<SWRLAtom>convertSet(terms.getOperand(axiom, 1), 0));
      case DATATYPE_DEFINITION:
        return FACTORY.getOWLDatatypeDefinitionAxiom(
            convertOperand(axiom, 0), convertRange(axiom, 1));
      default:
        return createPropertyAxiom(axiom, kind);
    }
  }

  private OWLAxiom createPropertyAxiom(int axiom, Kind kind) {
    int lastIndex = terms.getOperandCount(axiom) - 1;
    switch (kind) {
      case SUB_OBJECT_PROPERTY:
        return FACTORY.getOWLSubObjectPropertyOfAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1));
      case PROPERTY_CHAIN:
        List<OWLObjectPropertyExpression> properties = convertAll(terms.getOperands(axiom));
        return FACTORY.getOWLSubPropertyChainOfAxiom(
            properties.subList(0, lastIndex), properties.get(lastIndex));
      case EQUIVALENT_OBJECT_PROPERTIES:
        return FACTORY.getOWLEquivalentObjectPropertiesAxiom(
            this.<OWLObjectPropertyExpression>convertSet(axiom, 0));
      case DISJOINT_OBJECT_PROPERTIES:
        return FACTORY.getOWLDisjointObjectPropertiesAxiom(
            this.<OWLObjectPropertyExpression>convertSet(axiom, 0));
      case INVERSE_PROPERTIES:
        return FACTORY.getOWLInverseObjectPropertiesAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, lastIndex));
      case OBJECT_PROPERTY_DOMAIN:
        return FACTORY.getOWLObjectPropertyDomainAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1));
      case OBJECT_PROPERTY_RANGE:
        return FACTORY.getOWLObjectPropertyRangeAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1));
      case FUNCTIONAL:
        return FACTORY.getOWLFunctionalObjectPropertyAxiom(convertOperand(axiom, 0));
      case INVERSE_FUNCTIONAL:
        return FACTORY.getOWLInverseFunctionalObjectPropertyAxiom(convertOperand(axiom, 0));
      case REFLEXIVE:
        return FACTORY.getOWLReflexiveObjectPropertyAxiom(convertOperand(axiom, 0));
      case IRREFLEXIVE:
        return FACTORY.getOWLIrreflexiveObjectPropertyAxiom(convertOperand(axiom, 0));
      case SYMMETRIC:
        return FACTORY.getOWLSymmetricObjectPropertyAxiom(convertOperand(axiom, 0));
      case ASYMMETRIC:
        return FACTORY.getOWLAsymmetricObjectPropertyAxiom(convertOperand(axiom, 0));
      case TRANSITIVE:
        return FACTORY.getOWLTransitiveObjectPropertyAxiom(convertOperand(axiom, 0));
      case SUB_DATA_PROPERTY:
        return FACTORY.getOWLSubDataPropertyOfAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1));
      case EQUIVALENT_DATA_PROPERTIES:
        return FACTORY.getOWLEquivalentDataPropertiesAxiom(
            this.<OWLDataPropertyExpression>convertSet(axiom, 0));
      case DISJOINT_DATA_PROPERTIES:
        return FACTORY.getOWLDisjointDataPropertiesAxiom(
            this.<OWLDataPropertyExpression>convertSet(axiom, 0));
      case DATA_PROPERTY_DOMAIN:
        return FACTORY.getOWLDataPropertyDomainAxiom(
            convertOperand(axiom, 0), convertOperand(axiom, 1));
      case DATA_PROPERTY_RANGE:
        return FACTORY.getOWLDataPropertyRangeAxiom(
            convertOperand(axiom, 0), convertRange(axiom, 1));
      default:
        return FACTORY.getOWLFunctionalDataPropertyAxiom(convertOperand(axiom, 0));
    }
  }

  private <T extends OWLObject> T convertOperand(int term, int index) {
    return convert(terms.getOperand(term, index));
  }

  private OWLDataRange convertRange(int term, int index) {
    return convertOperand(term, index);
  }

  private <T extends OWLObject> Set<T> convertSet(int term, int firstIndex) {
    Set<T> converted = new LinkedHashSet<>();
    for (int i = firstIndex; i < terms.getOperandCount(term); i++) {
      converted.add(convertOperand(term, i));
    }
    return converted;
  }

  @SuppressWarnings("unchecked")
  private <T extends SWRLArgument> T convertArgument(int atom, int index) {
    OWLObject argument = convertOperand(atom, index);
    if (argument instanceof OWLIndividual) {
      return (T) FACTORY.getSWRLIndividualArgument((OWLIndividual) argument);
    }
    return (T)
        (argument instanceof OWLLiteral
            ? FACTORY.getSWRLLiteralArgument((OWLLiteral) argument)
            : argument);
  }

  private IRI getIri(int leaf) {
    return IRI.create(terms.getIri(leaf));
  }
}
