package org.r2o2.io.functional;

import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;

/**
 * A keyword of functional syntax with its operands. A letter stands for a category: a axiom, c
 * class expression, o object property expression, d data property, i individual, r data range, l
 * literal, f facet restriction and e declared entity. In upper case it admits only an IRI.
 */
final class Constructor {
  private static final Map<String, Constructor> BY_KEYWORD = new HashMap<>();

  static final Constructor PREFIX = defineKeyword("Prefix");
  static final Constructor ONTOLOGY = defineKeyword("Ontology");
  static final Constructor IMPORT = defineKeyword("Import");
  static final Constructor ANNOTATION = defineKeyword("Annotation");
  static final Constructor ANNOTATION_ASSERTION = defineKeyword("AnnotationAssertion");
  static final Constructor DECLARATION = defineKeyword("Declaration");

  static {
    define("ObjectIntersectionOf", 'c', Kind.AND, "cc+");
    define("ObjectUnionOf", 'c', Kind.OR, "cc+");
    define("ObjectComplementOf", 'c', Kind.NOT, "c");
    define("ObjectOneOf", 'c', Kind.ONE_OF, "i+");
    define("ObjectSomeValuesFrom", 'c', Kind.SOME, "oc");
    define("ObjectAllValuesFrom", 'c', Kind.ALL, "oc");
    define("ObjectHasValue", 'c', Kind.HAS_VALUE, "oi");
    define("ObjectHasSelf", 'c', Kind.SELF, "o");
    define("ObjectMinCardinality", 'c', Kind.MIN, "oc");
    define("ObjectMaxCardinality", 'c', Kind.MAX, "oc");
    define("ObjectExactCardinality", 'c', Kind.EXACT, "oc");
    define("DataSomeValuesFrom", 'c', Kind.DATA_SOME, "dr");
    define("DataAllValuesFrom", 'c', Kind.DATA_ALL, "dr");
    define("DataHasValue", 'c', Kind.DATA_HAS_VALUE, "dl");
    define("DataMinCardinality", 'c', Kind.DATA_MIN, "dr");
    define("DataMaxCardinality", 'c', Kind.DATA_MAX, "dr");
    define("DataExactCardinality", 'c', Kind.DATA_EXACT, "dr");
    define("ObjectInverseOf", 'o', Kind.INVERSE, "O");
    define("DataIntersectionOf", 'r', Kind.DATA_AND, "r+");
    define("DataUnionOf", 'r', Kind.DATA_OR, "r+");
    define("DataComplementOf", 'r', Kind.DATA_NOT, "r");
    define("DataOneOf", 'r', Kind.DATA_ONE_OF, "l+");
    define("DatatypeRestriction", 'r', Kind.DATATYPE_RESTRICTION, "Rf+");
    define("Class", 'e', Kind.CLASS, "C");
    define("ObjectProperty", 'e', Kind.OBJECT_PROPERTY, "O");
    define("DataProperty", 'e', Kind.DATA_PROPERTY, "d");
    define("NamedIndividual", 'e', Kind.NAMED_INDIVIDUAL, "I");
    define("Datatype", 'e', Kind.DATATYPE, "R");
    define("SubClassOf", 'a', Kind.SUBCLASS_OF, "cc");
    define("EquivalentClasses", 'a', Kind.EQUIVALENT_CLASSES, "cc+");
    define("DisjointClasses", 'a', Kind.DISJOINT_CLASSES, "cc+");
    define("DisjointUnion", 'a', Kind.DISJOINT_UNION, "Ccc+");
    define("SubObjectPropertyOf", 'a', Kind.SUB_OBJECT_PROPERTY, "oo");
    define("EquivalentObjectProperties", 'a', Kind.EQUIVALENT_OBJECT_PROPERTIES, "oo+");
    define("DisjointObjectProperties", 'a', Kind.DISJOINT_OBJECT_PROPERTIES, "oo+");
    define("ObjectPropertyDomain", 'a', Kind.OBJECT_PROPERTY_DOMAIN, "oc");
    define("ObjectPropertyRange", 'a', Kind.OBJECT_PROPERTY_RANGE, "oc");
    define("FunctionalObjectProperty", 'a', Kind.FUNCTIONAL, "o");
    define("InverseFunctionalObjectProperty", 'a', Kind.INVERSE_FUNCTIONAL, "o");
    define("ReflexiveObjectProperty", 'a', Kind.REFLEXIVE, "o");
    define("IrreflexiveObjectProperty", 'a', Kind.IRREFLEXIVE, "o");
    define("SymmetricObjectProperty", 'a', Kind.SYMMETRIC, "o");
    define("AsymmetricObjectProperty", 'a', Kind.ASYMMETRIC, "o");
    define("TransitiveObjectProperty", 'a', Kind.TRANSITIVE, "o");
    define("SubDataPropertyOf", 'a', Kind.SUB_DATA_PROPERTY, "dd");
    define("EquivalentDataProperties", 'a', Kind.EQUIVALENT_DATA_PROPERTIES, "dd+");
    define("DisjointDataProperties", 'a', Kind.DISJOINT_DATA_PROPERTIES, "dd+");
    define("DataPropertyDomain", 'a', Kind.DATA_PROPERTY_DOMAIN, "dc");
    define("DataPropertyRange", 'a', Kind.DATA_PROPERTY_RANGE, "dr");
    define("FunctionalDataProperty", 'a', Kind.DATA_FUNCTIONAL, "d");
    define("DatatypeDefinition", 'a', Kind.DATATYPE_DEFINITION, "Rr");
    define("SameIndividual", 'a', Kind.SAME_INDIVIDUAL, "ii+");
    define("DifferentIndividuals", 'a', Kind.DIFFERENT_INDIVIDUALS, "ii+");
    define("ClassAssertion", 'a', Kind.CLASS_ASSERTION, "ci");
    define("ObjectPropertyAssertion", 'a', Kind.OBJECT_ASSERTION, "oii");
    define("NegativeObjectPropertyAssertion", 'a', Kind.NEGATIVE_OBJECT_ASSERTION, "oii");
    define("DataPropertyAssertion", 'a', Kind.DATA_ASSERTION, "dil");
    define("NegativeDataPropertyAssertion", 'a', Kind.NEGATIVE_DATA_ASSERTION, "dil");
  }

  final char category;
  final Kind kind;

  /** The category of each operand. A cardinality precedes them, and makes the last optional. */
  final char[] operands;

  /** Whether the last operand may be repeated. */
  final boolean isVariadic;

  private Constructor(char category, Kind kind, String operands) {
    this.category = category;
    this.kind = kind;
    this.operands = operands.replace("+", "").toCharArray();
    isVariadic = operands.endsWith("+");
  }

  /** Returns null for any other word, such as the keywords of rules, keys and chains. */
  static Constructor find(String keyword) {
    return BY_KEYWORD.get(keyword);
  }

  private static Constructor defineKeyword(String keyword) {
    return define(keyword, ' ', null, "");
  }

  private static Constructor define(String keyword, char category, Kind kind, String operands) {
    Constructor constructor = new Constructor(category, kind, operands);
    BY_KEYWORD.put(keyword, constructor);
    return constructor;
  }
}
