package org.r2o2.io.xml;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.r2o2.io.document.Document;
import org.r2o2.io.document.DocumentException;
import org.r2o2.io.document.Messages;
import org.r2o2.io.document.NestingLimit;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.helpers.DefaultHandler;

/** Checks OWL/XML's elements, since the OWL API ignores unknown, misplaced or surplus ones. */
final class OwlXmlValidator extends DefaultHandler {
  /**
   * Each rule has a letter for what its elements are, a pattern for their children after any
   * annotations, and the elements. C is a class expression, O, D and A are object, data and
   * annotation properties, R is a data range, I an individual, L a literal, U an IRI, N an
   * annotation, V a variable, T an atom and X a member of the ontology.
   */
  private static final String[] RULES = {
    "- [XN]* Ontology",
    "X () Prefix Import Imports",
    "C () Class OWLClass",
    "O () ObjectProperty",
    "D () DataProperty",
    "A () AnnotationProperty",
    "R () Datatype",
    "I () NamedIndividual AnonymousIndividual Individual",
    "L () Literal Constant",
    "U () IRI AbbreviatedIRI",
    "V () Variable",
    "N A?[UIL] Annotation",
    "O O ObjectInverseOf",
    "H O+ ObjectPropertyChain SubObjectPropertyChain",
    "C C+ ObjectIntersectionOf ObjectUnionOf",
    "C C ObjectComplementOf",
    "C I+ ObjectOneOf",
    "C OC ObjectSomeValuesFrom ObjectAllValuesFrom",
    "C OI ObjectHasValue",
    "C O ObjectHasSelf ObjectExistsSelf",
    "C OC? ObjectMinCardinality ObjectMaxCardinality ObjectExactCardinality",
    "C DR DataSomeValuesFrom DataAllValuesFrom",
    "C DL DataHasValue",
    "C DR? DataMinCardinality DataMaxCardinality DataExactCardinality",
    "R R+ DataIntersectionOf DataUnionOf",
    "R R DataComplementOf",
    "R L+ DataOneOf",
    "R RF+ DatatypeRestriction",
    "F L FacetRestriction",
    "X [CODARI]N* Declaration EntityAnnotation",
    "X CC SubClassOf",
    "X C+ EquivalentClasses DisjointClasses DisjointUnion",
    "X [OH]O SubObjectPropertyOf",
    "X O+ EquivalentObjectProperties DisjointObjectProperties",
    "X OO? InverseObjectProperties",
    "X OC ObjectPropertyDomain ObjectPropertyRange",
    "X O FunctionalObjectProperty InverseFunctionalObjectProperty TransitiveObjectProperty",
    "X O ReflexiveObjectProperty IrreflexiveObjectProperty",
    "X O SymmetricObjectProperty AsymmetricObjectProperty",
    "X DD SubDataPropertyOf",
    "X D+ EquivalentDataProperties DisjointDataProperties",
    "X DC DataPropertyDomain",
    "X DR DataPropertyRange",
    "X D FunctionalDataProperty",
    "X RR DatatypeDefinition",
    "X C[OD]* HasKey",
    "X I+ SameIndividual SameIndividuals DifferentIndividuals",
    "X CI|IC ClassAssertion",
    "X OII ObjectPropertyAssertion NegativeObjectPropertyAssertion",
    "X DIL DataPropertyAssertion NegativeDataPropertyAssertion",
    "X A[UI][UIL] AnnotationAssertion",
    "X AA SubAnnotationPropertyOf",
    "X AU AnnotationPropertyDomain AnnotationPropertyRange",
    "X BE DLSafeRule",
    "B T* Body",
    "E T* Head",
    "T C[IV] ClassAtom",
    "T R[LV] DataRangeAtom",
    "T O[IV][IV] ObjectPropertyAtom",
    "T D[IV][LV] DataPropertyAtom",
    "T [LV]+ BuiltInAtom",
    "T [IV][IV] SameIndividualAtom DifferentIndividualsAtom",
  };

  private final Map<String, Character> kinds = new HashMap<>();
  private final Map<String, Matcher> contents = new HashMap<>();

  /** For each open element, the letters of its children so far. */
  private final Deque<StringBuilder> children = new ArrayDeque<>();

  private final Document document;
  private Locator locator;

  OwlXmlValidator(Document document) {
    this.document = document;
    for (String rule : RULES) {
      String[] words = rule.split(" ");
      Matcher content = Pattern.compile("N*+(?:" + words[1] + ")").matcher("");
      for (int i = 2; i < words.length; i++) {
        kinds.put(words[i], words[0].charAt(0));
        contents.put(words[i], content);
      }
    }
  }

  @Override
  public void setDocumentLocator(Locator documentLocator) {
    locator = documentLocator;
  }

  @Override
  public void startElement(
      String namespace, String name, String qualifiedName, Attributes attributes) {
    Character kind = kinds.get(name);
    if (kind == null) {
      throw createError(
          "not valid OWL/XML: unknown element <" + Messages.abbreviate(qualifiedName) + ">");
    }
    if (children.size() == 1 && kind != 'X' && kind != 'N') {
      throw createError("not valid OWL/XML: <" + name + "> occurs where an axiom is expected");
    }
    if (children.size() > 2 * NestingLimit.MAX_DEPTH) {
      throw createError(NestingLimit.ERROR_MESSAGE);
    }
    if (children.size() > 1) {
      children.peek().append(kind.charValue());
    }
    children.push(new StringBuilder());
  }

  @Override
  public void endElement(String namespace, String name, String qualifiedName) {
    if (!contents.get(name).reset(children.pop()).matches()) {
      throw createError(
          "not valid OWL/XML: <" + name + "> has the wrong number or kind of children");
    }
  }

  /** Discards the open elements below the root. */
  void discardAxiom() {
    while (children.size() > 1) {
      children.pop();
    }
  }

  private DocumentException createError(String cause) {
    return document.createError(locator.getLineNumber(), cause);
  }
}
