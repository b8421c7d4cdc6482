package org.r2o2.owlapi;

import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.ir.IriKey;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.Literal;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.HasFiller;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLCardinalityRestriction;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataComplementOf;
import org.semanticweb.owlapi.model.OWLDataOneOf;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLDatatypeDefinitionAxiom;
import org.semanticweb.owlapi.model.OWLDatatypeRestriction;
import org.semanticweb.owlapi.model.OWLDisjointUnionAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLFacetRestriction;
import org.semanticweb.owlapi.model.OWLHasKeyAxiom;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNaryBooleanClassExpression;
import org.semanticweb.owlapi.model.OWLNaryClassAxiom;
import org.semanticweb.owlapi.model.OWLNaryDataRange;
import org.semanticweb.owlapi.model.OWLNaryIndividualAxiom;
import org.semanticweb.owlapi.model.OWLNaryPropertyAxiom;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLObjectHasSelf;
import org.semanticweb.owlapi.model.OWLObjectInverseOf;
import org.semanticweb.owlapi.model.OWLObjectOneOf;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLPropertyDomainAxiom;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyRangeAxiom;
import org.semanticweb.owlapi.model.OWLRestriction;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyAxiom;
import org.semanticweb.owlapi.model.OWLSubPropertyChainOfAxiom;
import org.semanticweb.owlapi.model.OWLUnaryPropertyAxiom;
import org.semanticweb.owlapi.model.SWRLBinaryAtom;
import org.semanticweb.owlapi.model.SWRLBuiltInAtom;
import org.semanticweb.owlapi.model.SWRLClassAtom;
import org.semanticweb.owlapi.model.SWRLDataPropertyAtom;
import org.semanticweb.owlapi.model.SWRLDifferentIndividualsAtom;
import org.semanticweb.owlapi.model.SWRLIndividualArgument;
import org.semanticweb.owlapi.model.SWRLLiteralArgument;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.model.SWRLSameIndividualAtom;
import org.semanticweb.owlapi.model.SWRLUnaryAtom;
import org.semanticweb.owlapi.model.SWRLVariable;

/**
 * Interns OWL API objects as terms, constructor by constructor and without annotations. The key of
 * a class, property, individual or variable is the OWL API object itself. A converter stays valid
 * when its table is truncated.
 */
public final class OwlToTerms {
  private static final Map<AxiomType<?>, Kind> AXIOM_KINDS = new IdentityHashMap<>();
  private static final Map<OWLEntity, Integer> BUILT_IN_ENTITIES = new HashMap<>();

  static {
    AXIOM_KINDS.put(AxiomType.SUBCLASS_OF, Kind.SUBCLASS_OF);
    AXIOM_KINDS.put(AxiomType.EQUIVALENT_CLASSES, Kind.EQUIVALENT_CLASSES);
    AXIOM_KINDS.put(AxiomType.DISJOINT_CLASSES, Kind.DISJOINT_CLASSES);
    AXIOM_KINDS.put(AxiomType.DISJOINT_UNION, Kind.DISJOINT_UNION);
    AXIOM_KINDS.put(AxiomType.CLASS_ASSERTION, Kind.CLASS_ASSERTION);
    AXIOM_KINDS.put(AxiomType.OBJECT_PROPERTY_ASSERTION, Kind.OBJECT_ASSERTION);
    AXIOM_KINDS.put(AxiomType.DATA_PROPERTY_ASSERTION, Kind.DATA_ASSERTION);
    AXIOM_KINDS.put(AxiomType.NEGATIVE_OBJECT_PROPERTY_ASSERTION, Kind.NEGATIVE_OBJECT_ASSERTION);
    AXIOM_KINDS.put(AxiomType.NEGATIVE_DATA_PROPERTY_ASSERTION, Kind.NEGATIVE_DATA_ASSERTION);
    AXIOM_KINDS.put(AxiomType.SAME_INDIVIDUAL, Kind.SAME_INDIVIDUAL);
    AXIOM_KINDS.put(AxiomType.DIFFERENT_INDIVIDUALS, Kind.DIFFERENT_INDIVIDUALS);
    AXIOM_KINDS.put(AxiomType.SUB_OBJECT_PROPERTY, Kind.SUB_OBJECT_PROPERTY);
    AXIOM_KINDS.put(AxiomType.SUB_DATA_PROPERTY, Kind.SUB_DATA_PROPERTY);
    AXIOM_KINDS.put(AxiomType.SUB_PROPERTY_CHAIN_OF, Kind.PROPERTY_CHAIN);
    AXIOM_KINDS.put(AxiomType.EQUIVALENT_OBJECT_PROPERTIES, Kind.EQUIVALENT_OBJECT_PROPERTIES);
    AXIOM_KINDS.put(AxiomType.EQUIVALENT_DATA_PROPERTIES, Kind.EQUIVALENT_DATA_PROPERTIES);
    AXIOM_KINDS.put(AxiomType.DISJOINT_OBJECT_PROPERTIES, Kind.DISJOINT_OBJECT_PROPERTIES);
    AXIOM_KINDS.put(AxiomType.DISJOINT_DATA_PROPERTIES, Kind.DISJOINT_DATA_PROPERTIES);
    AXIOM_KINDS.put(AxiomType.INVERSE_OBJECT_PROPERTIES, Kind.INVERSE_PROPERTIES);
    AXIOM_KINDS.put(AxiomType.OBJECT_PROPERTY_DOMAIN, Kind.OBJECT_PROPERTY_DOMAIN);
    AXIOM_KINDS.put(AxiomType.DATA_PROPERTY_DOMAIN, Kind.DATA_PROPERTY_DOMAIN);
    AXIOM_KINDS.put(AxiomType.OBJECT_PROPERTY_RANGE, Kind.OBJECT_PROPERTY_RANGE);
    AXIOM_KINDS.put(AxiomType.DATA_PROPERTY_RANGE, Kind.DATA_PROPERTY_RANGE);
    AXIOM_KINDS.put(AxiomType.FUNCTIONAL_OBJECT_PROPERTY, Kind.FUNCTIONAL);
    AXIOM_KINDS.put(AxiomType.FUNCTIONAL_DATA_PROPERTY, Kind.DATA_FUNCTIONAL);
    AXIOM_KINDS.put(AxiomType.INVERSE_FUNCTIONAL_OBJECT_PROPERTY, Kind.INVERSE_FUNCTIONAL);
    AXIOM_KINDS.put(AxiomType.REFLEXIVE_OBJECT_PROPERTY, Kind.REFLEXIVE);
    AXIOM_KINDS.put(AxiomType.IRREFLEXIVE_OBJECT_PROPERTY, Kind.IRREFLEXIVE);
    AXIOM_KINDS.put(AxiomType.SYMMETRIC_OBJECT_PROPERTY, Kind.SYMMETRIC);
    AXIOM_KINDS.put(AxiomType.ASYMMETRIC_OBJECT_PROPERTY, Kind.ASYMMETRIC);
    AXIOM_KINDS.put(AxiomType.TRANSITIVE_OBJECT_PROPERTY, Kind.TRANSITIVE);
    AXIOM_KINDS.put(AxiomType.DATATYPE_DEFINITION, Kind.DATATYPE_DEFINITION);
    AXIOM_KINDS.put(AxiomType.HAS_KEY, Kind.HAS_KEY);
    AXIOM_KINDS.put(AxiomType.SWRL_RULE, Kind.RULE);
    for (int term = 0; term < Owl.BUILT_IN_ENTITIES.size(); term++) {
      BUILT_IN_ENTITIES.put(Owl.BUILT_IN_ENTITIES.get(term), term);
    }
  }

  private final TermTable terms;
  private final boolean isReadOnly;
  private OWLDatatype lastDatatype;
  private IriKey lastDatatypeKey;

  public OwlToTerms(TermTable terms) {
    this(terms, false);
  }

  private OwlToTerms(TermTable terms, boolean isReadOnly) {
    this.terms = terms;
    this.isReadOnly = isReadOnly;
  }

  /** As {@link #convert}, but returns {@link TermTable#ABSENT} instead of adding a term. */
  public static int findTerm(TermTable terms, OWLObject object) {
    return new OwlToTerms(terms, true).convert(object);
  }

  /** The kind of the terms for a type of logical axiom; null for any other type. */
  public static Kind getAxiomKind(AxiomType<?> type) {
    return AXIOM_KINDS.get(type);
  }

  /**
   * Interns a logical axiom, class expression, property expression, individual, data range, literal
   * or part of a rule.
   *
   * @throws IllegalArgumentException for any other object, such as an annotation axiom
   */
  public int convert(OWLObject object) {
    if (object instanceof OWLAxiom) {
      return convertAxiom((OWLAxiom) object);
    }
    if (object instanceof OWLClassExpression) {
      return convertExpression((OWLClassExpression) object);
    }
    if (object instanceof OWLIndividual) {
      return convertIndividual((OWLIndividual) object);
    }
    if (object instanceof OWLPropertyExpression) {
      return convertProperty((OWLPropertyExpression) object);
    }
    if (object instanceof OWLLiteral) {
      return convertLiteral((OWLLiteral) object);
    }
    return object instanceof OWLDataRange
        ? convertDataRange((OWLDataRange) object)
        : convertRulePart(object);
  }

  /** Converts the objects in the order of their iteration. */
  public int[] convertAll(Collection<? extends OWLObject> objects) {
    int[] converted = new int[objects.size()];
    int index = 0;
    for (OWLObject object : objects) {
      converted[index++] = convert(object);
    }
    return converted;
  }

  private int convertAxiom(OWLAxiom axiom) {
    Kind kind = AXIOM_KINDS.get(axiom.getAxiomType());
    if (kind == null) {
      throw new IllegalArgumentException("not a logical axiom: " + axiom);
    }
    return toTerm(kind, convertOperands(axiom, kind));
  }

  private int[] convertOperands(OWLAxiom axiom, Kind kind) {
    switch (kind) {
      case SUBCLASS_OF:
        OWLSubClassOfAxiom subsumption = (OWLSubClassOfAxiom) axiom;
        return new int[] {
          convertExpression(subsumption.getSubClass()),
          convertExpression(subsumption.getSuperClass())
        };
      case EQUIVALENT_CLASSES:
      case DISJOINT_CLASSES:
        return convertExpressions(((OWLNaryClassAxiom) axiom).getClassExpressionsAsList());
      case DISJOINT_UNION:
        OWLDisjointUnionAxiom union = (OWLDisjointUnionAxiom) axiom;
        return convertHeadAndTail(union.getOWLClass(), union.getClassExpressions());
      case CLASS_ASSERTION:
        OWLClassAssertionAxiom membership = (OWLClassAssertionAxiom) axiom;
        return new int[] {
          convertExpression(membership.getClassExpression()),
          convertIndividual(membership.getIndividual())
        };
      case OBJECT_ASSERTION:
      case DATA_ASSERTION:
      case NEGATIVE_OBJECT_ASSERTION:
      case NEGATIVE_DATA_ASSERTION:
        OWLPropertyAssertionAxiom<?, ?> assertion = (OWLPropertyAssertionAxiom<?, ?>) axiom;
        return new int[] {
          convertProperty(assertion.getProperty()),
          convertIndividual(assertion.getSubject()),
          kind == Kind.OBJECT_ASSERTION || kind == Kind.NEGATIVE_OBJECT_ASSERTION
              ? convertIndividual((OWLIndividual) assertion.getObject())
              : convertLiteral((OWLLiteral) assertion.getObject())
        };
      case SAME_INDIVIDUAL:
      case DIFFERENT_INDIVIDUALS:
        return convertAll(((OWLNaryIndividualAxiom) axiom).getIndividualsAsList());
      case SUB_OBJECT_PROPERTY:
      case SUB_DATA_PROPERTY:
        OWLSubPropertyAxiom<?> inclusion = (OWLSubPropertyAxiom<?>) axiom;
        return convertPair(inclusion.getSubProperty(), inclusion.getSuperProperty());
      case PROPERTY_CHAIN:
        OWLSubPropertyChainOfAxiom chain = (OWLSubPropertyChainOfAxiom) axiom;
        return IntList.of(convertAll(chain.getPropertyChain()))
            .add(convertProperty(chain.getSuperProperty()))
            .toArray();
      case EQUIVALENT_OBJECT_PROPERTIES:
      case EQUIVALENT_DATA_PROPERTIES:
      case DISJOINT_OBJECT_PROPERTIES:
      case DISJOINT_DATA_PROPERTIES:
      case INVERSE_PROPERTIES:
        return convertAll(((OWLNaryPropertyAxiom<?>) axiom).getProperties());
      case OBJECT_PROPERTY_DOMAIN:
      case DATA_PROPERTY_DOMAIN:
        OWLPropertyDomainAxiom<?> domain = (OWLPropertyDomainAxiom<?>) axiom;
        return convertPair(domain.getProperty(), domain.getDomain());
      case OBJECT_PROPERTY_RANGE:
      case DATA_PROPERTY_RANGE:
        OWLPropertyRangeAxiom<?, ?> range = (OWLPropertyRangeAxiom<?, ?>) axiom;
        return convertPair(range.getProperty(), range.getRange());
      case DATATYPE_DEFINITION:
        OWLDatatypeDefinitionAxiom definition = (OWLDatatypeDefinitionAxiom) axiom;
        return convertPair(definition.getDatatype(), definition.getDataRange());
      case HAS_KEY:
        OWLHasKeyAxiom key = (OWLHasKeyAxiom) axiom;
        return convertHeadAndTail(key.getClassExpression(), key.getPropertyExpressions());
      case RULE:
        return new int[] {
          toTerm(Kind.ATOMS, convertAll(((SWRLRule) axiom).getBody())),
          toTerm(Kind.ATOMS, convertAll(((SWRLRule) axiom).getHead()))
        };
      default:
        return new int[] {convertProperty(((OWLUnaryPropertyAxiom<?>) axiom).getProperty())};
    }
  }

  private int convertExpression(OWLClassExpression expression) {
    switch (expression.getClassExpressionType()) {
      case OWL_CLASS:
        return convertLeaf(Kind.CLASS, expression);
      case OBJECT_SOME_VALUES_FROM:
        OWLObjectSomeValuesFrom some = (OWLObjectSomeValuesFrom) expression;
        return toTerm(
            Kind.SOME, convertProperty(some.getProperty()), convertExpression(some.getFiller()));
      case OBJECT_INTERSECTION_OF:
        return convertJunction(Kind.AND, expression);
      case OBJECT_UNION_OF:
        return convertJunction(Kind.OR, expression);
      case OBJECT_COMPLEMENT_OF:
        return toTerm(
            Kind.NOT, convertExpression(((OWLObjectComplementOf) expression).getOperand()));
      case OBJECT_ONE_OF:
        return toTerm(Kind.ONE_OF, convertAll(((OWLObjectOneOf) expression).getIndividuals()));
      case OBJECT_HAS_SELF:
        return toTerm(Kind.SELF, convertProperty(((OWLObjectHasSelf) expression).getProperty()));
      case OBJECT_ALL_VALUES_FROM:
        return convertRestriction(Kind.ALL, expression);
      case OBJECT_HAS_VALUE:
        return convertRestriction(Kind.HAS_VALUE, expression);
      case OBJECT_MIN_CARDINALITY:
        return convertRestriction(Kind.MIN, expression);
      case OBJECT_MAX_CARDINALITY:
        return convertRestriction(Kind.MAX, expression);
      case OBJECT_EXACT_CARDINALITY:
        return convertRestriction(Kind.EXACT, expression);
      case DATA_SOME_VALUES_FROM:
        return convertRestriction(Kind.DATA_SOME, expression);
      case DATA_ALL_VALUES_FROM:
        return convertRestriction(Kind.DATA_ALL, expression);
      case DATA_HAS_VALUE:
        return convertRestriction(Kind.DATA_HAS_VALUE, expression);
      case DATA_MIN_CARDINALITY:
        return convertRestriction(Kind.DATA_MIN, expression);
      case DATA_MAX_CARDINALITY:
        return convertRestriction(Kind.DATA_MAX, expression);
      default:
        return convertRestriction(Kind.DATA_EXACT, expression);
    }
  }

  private int convertJunction(Kind kind, OWLClassExpression junction) {
    return toTerm(
        kind, convertExpressions(((OWLNaryBooleanClassExpression) junction).getOperandsAsList()));
  }

  private int[] convertExpressions(List<OWLClassExpression> expressions) {
    int[] converted = new int[expressions.size()];
    for (int i = 0; i < converted.length; i++) {
      converted[i] = convertExpression(expressions.get(i));
    }
    return converted;
  }

  private int convertRestriction(Kind kind, OWLClassExpression restriction) {
    int property = convertProperty(((OWLRestriction) restriction).getProperty());
    int filler = convert(((HasFiller<?>) restriction).getFiller());
    return kind.hasCardinality()
        ? toTerm(
            kind, property, filler, ((OWLCardinalityRestriction<?>) restriction).getCardinality())
        : toTerm(kind, property, filler);
  }

  private int convertProperty(OWLPropertyExpression property) {
    if (property.isDataPropertyExpression()) {
      return convertLeaf(Kind.DATA_PROPERTY, property);
    }
    if (!property.isObjectPropertyExpression()) {
      throw new IllegalArgumentException("neither an object nor a data property: " + property);
    }
    return property.isAnonymous()
        ? toInverse(convertProperty(((OWLObjectInverseOf) property).getInverse()))
        : convertLeaf(Kind.OBJECT_PROPERTY, property);
  }

  private int convertIndividual(OWLIndividual individual) {
    return toLeaf(
        individual.isNamed() ? Kind.NAMED_INDIVIDUAL : Kind.ANONYMOUS_INDIVIDUAL, individual);
  }

  private int convertLeaf(Kind kind, OWLObject entity) {
    int leaf = terms.findLeaf(entity);
    if (leaf != TermTable.ABSENT) {
      return leaf;
    }
    Integer builtIn = BUILT_IN_ENTITIES.get(entity);
    return builtIn == null ? toLeaf(kind, entity) : builtIn;
  }

  private int convertLiteral(OWLLiteral literal) {
    int datatype = convertDataRange(literal.getDatatype());
    return toLeaf(
        Kind.LITERAL, new Literal(literal.getLiteral(), literal.getLang(), datatype, literal));
  }

  private int convertDataRange(OWLDataRange range) {
    switch (range.getDataRangeType()) {
      case DATATYPE:
        return range.isTopDatatype()
            ? TermTable.TOP_DATATYPE
            : toLeaf(Kind.DATATYPE, getDatatypeKey((OWLDatatype) range));
      case DATA_ONE_OF:
        return toTerm(Kind.DATA_ONE_OF, convertAll(((OWLDataOneOf) range).getValues()));
      case DATA_COMPLEMENT_OF:
        return toTerm(
            Kind.DATA_NOT, convertDataRange(((OWLDataComplementOf) range).getDataRange()));
      case DATA_INTERSECTION_OF:
        return toTerm(Kind.DATA_AND, convertAll(((OWLNaryDataRange) range).getOperands()));
      case DATA_UNION_OF:
        return toTerm(Kind.DATA_OR, convertAll(((OWLNaryDataRange) range).getOperands()));
      default:
        OWLDatatypeRestriction restriction = (OWLDatatypeRestriction) range;
        IntList operands = IntList.of(convertDataRange(restriction.getDatatype()));
        for (OWLFacetRestriction facet : restriction.getFacetRestrictions()) {
          int name = toIriLeaf(Kind.FACET, facet.getFacet().getIRI().toString());
          operands.add(toTerm(Kind.FACET_RESTRICTION, name, convertLiteral(facet.getFacetValue())));
        }
        return toTerm(Kind.DATATYPE_RESTRICTION, operands.toArray());
    }
  }

  /** Consecutive literals mostly share a datatype, whose IRI is costly to build and hash. */
  private IriKey getDatatypeKey(OWLDatatype datatype) {
    if (!datatype.equals(lastDatatype)) {
      lastDatatypeKey = new IriKey(Kind.DATATYPE, datatype.getIRI().toString());
      lastDatatype = datatype;
    }
    return lastDatatypeKey;
  }

  private int convertRulePart(OWLObject part) {
    if (part instanceof SWRLVariable) {
      return toLeaf(Kind.VARIABLE, part);
    }
    if (part instanceof SWRLIndividualArgument) {
      return convertIndividual(((SWRLIndividualArgument) part).getIndividual());
    }
    if (part instanceof SWRLLiteralArgument) {
      return convertLiteral(((SWRLLiteralArgument) part).getLiteral());
    }
    if (part instanceof SWRLBuiltInAtom) {
      SWRLBuiltInAtom atom = (SWRLBuiltInAtom) part;
      int builtIn = toIriLeaf(Kind.BUILT_IN, atom.getPredicate().toString());
      return toTerm(
          Kind.BUILT_IN_ATOM,
          IntList.of(builtIn).addAll(convertAll(atom.getArguments())).toArray());
    }
    if (part instanceof SWRLUnaryAtom) {
      SWRLUnaryAtom<?> atom = (SWRLUnaryAtom<?>) part;
      return toTerm(
          atom instanceof SWRLClassAtom ? Kind.CLASS_ATOM : Kind.DATA_RANGE_ATOM,
          convertPair((OWLObject) atom.getPredicate(), atom.getArgument()));
    }
    if (!(part instanceof SWRLBinaryAtom)) {
      throw new IllegalArgumentException("not part of a logical axiom: " + part);
    }
    SWRLBinaryAtom<?, ?> atom = (SWRLBinaryAtom<?, ?>) part;
    int[] arguments = convertPair(atom.getFirstArgument(), atom.getSecondArgument());
    if (atom instanceof SWRLSameIndividualAtom) {
      return toTerm(Kind.SAME_INDIVIDUAL_ATOM, arguments);
    }
    if (atom instanceof SWRLDifferentIndividualsAtom) {
      return toTerm(Kind.DIFFERENT_INDIVIDUALS_ATOM, arguments);
    }
    return toTerm(
        atom instanceof SWRLDataPropertyAtom ? Kind.DATA_PROPERTY_ATOM : Kind.OBJECT_PROPERTY_ATOM,
        convert((OWLObject) atom.getPredicate()),
        arguments[0],
        arguments[1]);
  }

  /** No row contains ABSENT, so a read-only conversion propagates it from any subterm. */
  private int toTerm(Kind kind, int... operands) {
    return isReadOnly ? terms.find(kind, operands) : terms.intern(kind, operands);
  }

  private int toLeaf(Kind kind, Object key) {
    return isReadOnly ? terms.findLeaf(key) : terms.internLeaf(kind, key);
  }

  private int toIriLeaf(Kind kind, String iri) {
    return toLeaf(kind, new IriKey(kind, iri));
  }

  private int toInverse(int property) {
    return property != TermTable.ABSENT && terms.getKind(property) == Kind.INVERSE
        ? terms.getOperand(property, 0)
        : toTerm(Kind.INVERSE, property);
  }

  private int[] convertPair(OWLObject first, OWLObject second) {
    return new int[] {convert(first), convert(second)};
  }

  private int[] convertHeadAndTail(OWLObject head, Collection<? extends OWLObject> tail) {
    return IntList.of(convert(head)).addAll(convertAll(tail)).toArray();
  }
}
