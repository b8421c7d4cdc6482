package org.r2o2.core.ir;

/**
 * The constructor of a term. Each comment lists the operands. The constructors are those of the OWL
 * 2 structural specification; preprocessing eliminates the ones that are marked as derived.
 */
public enum Kind {
  CLASS(Layout.LEAF),
  OBJECT_PROPERTY(Layout.LEAF),
  DATA_PROPERTY(Layout.LEAF),
  NAMED_INDIVIDUAL(Layout.LEAF),
  ANONYMOUS_INDIVIDUAL(Layout.LEAF),
  /** Its key is an {@link IriKey}. */
  DATATYPE(Layout.LEAF),
  /** Its key is a {@link Literal}. */
  LITERAL(Layout.LEAF),
  /** Its key is an {@link IriKey}. */
  FACET(Layout.LEAF),
  /** A SWRL built-in predicate. Its key is an {@link IriKey}. */
  BUILT_IN(Layout.LEAF),
  /** A SWRL variable. */
  VARIABLE(Layout.LEAF),

  /** A named object property. */
  INVERSE(Layout.TUPLE),

  /** Class expressions. */
  AND(Layout.SET),
  /** Class expressions. */
  OR(Layout.SET),
  /** A class expression. */
  NOT(Layout.TUPLE),
  /** Individuals. */
  ONE_OF(Layout.SET),
  /** A property and a filler. */
  SOME(Layout.TUPLE),
  /** A property and a filler. */
  ALL(Layout.TUPLE),
  /** A property and a filler, with a cardinality. */
  MIN(Layout.COUNTED),
  /** A property and a filler, with a cardinality. */
  MAX(Layout.COUNTED),
  /** A property. */
  SELF(Layout.TUPLE),
  /** A data property and a data range. */
  DATA_SOME(Layout.TUPLE),
  /** A data property and a data range. */
  DATA_ALL(Layout.TUPLE),
  /** A data property and a data range, with a cardinality. */
  DATA_MIN(Layout.COUNTED),
  /** A data property and a data range, with a cardinality. */
  DATA_MAX(Layout.COUNTED),
  /** Derived: a property and an individual. */
  HAS_VALUE(Layout.TUPLE),
  /** Derived: a property and a filler, with a cardinality. */
  EXACT(Layout.COUNTED),
  /** Derived: a data property and a literal. */
  DATA_HAS_VALUE(Layout.TUPLE),
  /** Derived: a data property and a data range, with a cardinality. */
  DATA_EXACT(Layout.COUNTED),

  /** Data ranges. */
  DATA_AND(Layout.SET),
  /** Data ranges. */
  DATA_OR(Layout.SET),
  /** A data range. */
  DATA_NOT(Layout.TUPLE),
  /** Literals. */
  DATA_ONE_OF(Layout.SET),
  /** A datatype, followed by facet restrictions. */
  DATATYPE_RESTRICTION(Layout.HEADED_SET),
  /** A facet and a literal. */
  FACET_RESTRICTION(Layout.TUPLE),

  /** A class expression and an argument. Arguments are variables, individuals or literals. */
  CLASS_ATOM(Layout.TUPLE),
  /** A data range and an argument. */
  DATA_RANGE_ATOM(Layout.TUPLE),
  /** A property and two arguments. */
  OBJECT_PROPERTY_ATOM(Layout.TUPLE),
  /** A data property and two arguments. */
  DATA_PROPERTY_ATOM(Layout.TUPLE),
  /** Two arguments. */
  SAME_INDIVIDUAL_ATOM(Layout.TUPLE),
  /** Two arguments. */
  DIFFERENT_INDIVIDUALS_ATOM(Layout.TUPLE),
  /** A built-in, followed by its arguments. */
  BUILT_IN_ATOM(Layout.TUPLE),
  /** The atoms of a rule's body or head. */
  ATOMS(Layout.SET),

  /** The subclass and the superclass. */
  SUBCLASS_OF(Layout.TUPLE),
  /** Class expressions. */
  EQUIVALENT_CLASSES(Layout.SET),
  /** Class expressions. */
  DISJOINT_CLASSES(Layout.SET),
  /** The subproperty and the superproperty. */
  SUB_OBJECT_PROPERTY(Layout.TUPLE),
  /** The links of the chain, followed by the superproperty. */
  PROPERTY_CHAIN(Layout.TUPLE),
  /** Properties. */
  DISJOINT_OBJECT_PROPERTIES(Layout.SET),
  /** A class expression and an individual. */
  CLASS_ASSERTION(Layout.TUPLE),
  /** A property, the subject and the object. */
  OBJECT_ASSERTION(Layout.TUPLE),
  /** Individuals. */
  SAME_INDIVIDUAL(Layout.SET),
  /** Individuals. */
  DIFFERENT_INDIVIDUALS(Layout.SET),
  /** The subproperty and the superproperty. */
  SUB_DATA_PROPERTY(Layout.TUPLE),
  /** Data properties. */
  DISJOINT_DATA_PROPERTIES(Layout.SET),
  /** A data property, the subject and a literal. */
  DATA_ASSERTION(Layout.TUPLE),
  /** A class expression, followed by object and data properties. */
  HAS_KEY(Layout.HEADED_SET),
  /** The body and the head, each of kind {@link #ATOMS}. */
  RULE(Layout.TUPLE),

  /** Derived: a class, followed by class expressions. */
  DISJOINT_UNION(Layout.HEADED_SET),
  /** Derived: a property, the subject and the object. */
  NEGATIVE_OBJECT_ASSERTION(Layout.TUPLE),
  /** Derived: a data property, the subject and a literal. */
  NEGATIVE_DATA_ASSERTION(Layout.TUPLE),
  /** Derived: properties. */
  EQUIVALENT_OBJECT_PROPERTIES(Layout.SET),
  /** Derived: two properties, or one that is its own inverse. */
  INVERSE_PROPERTIES(Layout.SET),
  /** Derived: a property and a class expression. */
  OBJECT_PROPERTY_DOMAIN(Layout.TUPLE),
  /** Derived: a property and a class expression. */
  OBJECT_PROPERTY_RANGE(Layout.TUPLE),
  /** Derived: a property. */
  FUNCTIONAL(Layout.TUPLE),
  /** Derived: a property. */
  INVERSE_FUNCTIONAL(Layout.TUPLE),
  /** Derived: a property. */
  REFLEXIVE(Layout.TUPLE),
  /** Derived: a property. */
  IRREFLEXIVE(Layout.TUPLE),
  /** Derived: a property. */
  SYMMETRIC(Layout.TUPLE),
  /** Derived: a property. */
  ASYMMETRIC(Layout.TUPLE),
  /** Derived: a property. */
  TRANSITIVE(Layout.TUPLE),
  /** Derived: data properties. */
  EQUIVALENT_DATA_PROPERTIES(Layout.SET),
  /** Derived: a data property and a class expression. */
  DATA_PROPERTY_DOMAIN(Layout.TUPLE),
  /** Derived: a data property and a data range. */
  DATA_PROPERTY_RANGE(Layout.TUPLE),
  /** Derived: a data property. */
  DATA_FUNCTIONAL(Layout.TUPLE),
  /** Derived: a datatype and a data range. */
  DATATYPE_DEFINITION(Layout.TUPLE);

  /** How the operands of a term are stored. */
  enum Layout {
    /** No operands; the term is identified by a key. */
    LEAF,
    /** Operands in the given order. */
    TUPLE,
    /** Distinct operands in ascending order of their ids. */
    SET,
    /** One operand, followed by a set. */
    HEADED_SET,
    /** A tuple, followed by a cardinality. */
    COUNTED
  }

  final Layout layout;

  Kind(Layout layout) {
    this.layout = layout;
  }

  public boolean isLeaf() {
    return layout == Layout.LEAF;
  }

  /** Whether a term of this kind has a cardinality after its operands. */
  public boolean hasCardinality() {
    return layout == Layout.COUNTED;
  }

  /** Whether this is an axiom. The axioms are the last constants. */
  public boolean isAxiom() {
    return compareTo(SUBCLASS_OF) >= 0;
  }

  /** Whether this is an ABox axiom. */
  public boolean isAssertion() {
    return this == CLASS_ASSERTION
        || this == OBJECT_ASSERTION
        || this == DATA_ASSERTION
        || this == SAME_INDIVIDUAL
        || this == DIFFERENT_INDIVIDUALS
        || this == NEGATIVE_OBJECT_ASSERTION
        || this == NEGATIVE_DATA_ASSERTION;
  }

  /** Whether this is an axiom that applies to the named individuals alone. */
  public boolean isRuleOrKey() {
    return this == RULE || this == HAS_KEY;
  }

  /** Whether this is a restriction of the core language on an object property, with a filler. */
  public boolean isObjectRestriction() {
    return this == SOME || this == ALL || this == MIN || this == MAX;
  }

  /** Whether this is a restriction of the core language on a data property. */
  public boolean isDataRestriction() {
    return this == DATA_SOME || this == DATA_ALL || this == DATA_MIN || this == DATA_MAX;
  }

  public boolean isMaxCardinality() {
    return this == MAX || this == DATA_MAX;
  }

  /** Whether a restriction of this kind demands successors at this polarity, or limits them. */
  public boolean isExistential(boolean positive) {
    return positive != (this == ALL || this == DATA_ALL || isMaxCardinality());
  }
}
