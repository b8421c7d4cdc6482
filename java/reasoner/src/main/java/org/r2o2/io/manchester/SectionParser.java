package org.r2o2.io.manchester;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;

/**
 * Parses the part of a logical axiom that follows its keyword. In a document that is one item of a
 * frame's section; in a query, such as "A SubClassOf B", it is the right side.
 */
public final class SectionParser {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final Map<String, Function<OWLObjectPropertyExpression, OWLAxiom>>
      CHARACTERISTICS =
          Map.of(
              "functional", FACTORY::getOWLFunctionalObjectPropertyAxiom,
              "inversefunctional", FACTORY::getOWLInverseFunctionalObjectPropertyAxiom,
              "symmetric", FACTORY::getOWLSymmetricObjectPropertyAxiom,
              "asymmetric", FACTORY::getOWLAsymmetricObjectPropertyAxiom,
              "antisymmetric", FACTORY::getOWLAsymmetricObjectPropertyAxiom,
              "transitive", FACTORY::getOWLTransitiveObjectPropertyAxiom,
              "reflexive", FACTORY::getOWLReflexiveObjectPropertyAxiom,
              "irreflexive", FACTORY::getOWLIrreflexiveObjectPropertyAxiom);

  private final TokenStream tokens;
  private final NameResolver names;
  private final TermParser terms;

  public SectionParser(TokenStream tokens, NameResolver names, TermParser terms) {
    this.tokens = tokens;
    this.names = names;
    this.terms = terms;
  }

  public static boolean isCharacteristic(String word) {
    return CHARACTERISTICS.containsKey(word.toLowerCase(Locale.ROOT));
  }

  /** The axiom that {@code property} has the characteristic, such as "Transitive". */
  public static OWLAxiom createCharacteristic(
      String characteristic, OWLPropertyExpression property) {
    if (!(property instanceof OWLDataProperty)) {
      return CHARACTERISTICS
          .get(characteristic.toLowerCase(Locale.ROOT))
          .apply((OWLObjectPropertyExpression) property);
    }
    if (!characteristic.equalsIgnoreCase("Functional")) {
      throw new SyntaxException("a data property cannot be " + characteristic);
    }
    return FACTORY.getOWLFunctionalDataPropertyAxiom((OWLDataProperty) property);
  }

  /** A subproperty axiom if {@code chain} has one member, otherwise a property chain axiom. */
  public static OWLAxiom createChain(
      List<OWLObjectPropertyExpression> chain, OWLObjectPropertyExpression superproperty) {
    return chain.size() == 1
        ? FACTORY.getOWLSubObjectPropertyOfAxiom(chain.get(0), superproperty)
        : FACTORY.getOWLSubPropertyChainOfAxiom(chain, superproperty);
  }

  /** Parses one item of the section {@code keyword} in the frame of {@code subject}. */
  public OWLAxiom parseItem(OWLObject subject, Keyword keyword) {
    if (subject instanceof OWLClassExpression) {
      return parseClassItem((OWLClassExpression) subject, keyword);
    }
    if (subject instanceof OWLObjectPropertyExpression) {
      return parseObjectPropertyItem((OWLObjectPropertyExpression) subject, keyword);
    }
    if (subject instanceof OWLDataProperty) {
      return parseDataPropertyItem((OWLDataProperty) subject, keyword);
    }
    if (subject instanceof OWLIndividual) {
      return parseIndividualItem((OWLIndividual) subject, keyword);
    }
    if (subject instanceof OWLDatatype && keyword == Keyword.EQUIVALENT_TO) {
      return FACTORY.getOWLDatatypeDefinitionAxiom((OWLDatatype) subject, terms.parseDataRange());
    }
    throw createSectionError("this frame");
  }

  /** Parses the operands of an axiom such as "DisjointClasses:". Null for any other keyword. */
  public OWLAxiom parseNaryAxiom(Keyword keyword) {
    switch (keyword) {
      case EQUIVALENT_CLASSES:
        return FACTORY.getOWLEquivalentClassesAxiom(
            new HashSet<>(parseOperands(terms::parseClassExpression)));
      case DISJOINT_CLASSES:
        return createDisjointClasses(parseOperands(terms::parseClassExpression));
      case EQUIVALENT_PROPERTIES:
        return terms.isAtDataProperty(this::hasDataPropertyOperand)
            ? FACTORY.getOWLEquivalentDataPropertiesAxiom(
                new HashSet<>(parseOperands(terms::parseDataProperty)))
            : FACTORY.getOWLEquivalentObjectPropertiesAxiom(
                new HashSet<>(parseOperands(terms::parseObjectProperty)));
      case DISJOINT_PROPERTIES:
        return terms.isAtDataProperty(this::hasDataPropertyOperand)
            ? createDisjointDataProperties(parseOperands(terms::parseDataProperty))
            : createDisjointObjectProperties(parseOperands(terms::parseObjectProperty));
      case SAME_INDIVIDUAL:
        return FACTORY.getOWLSameIndividualAxiom(
            new HashSet<>(parseOperands(terms::parseIndividual)));
      case DIFFERENT_INDIVIDUALS:
        return createDifferentIndividuals(parseOperands(terms::parseIndividual));
      default:
        return null;
    }
  }

  /** Parses the property and the value of an assertion about {@code subject}. */
  public OWLAxiom parseFact(OWLIndividual subject, boolean negative) {
    if (terms.isAtDataProperty(() -> terms.startsLiteral(1))) {
      OWLDataProperty property = terms.parseDataProperty();
      OWLLiteral value = terms.parseLiteral();
      return negative
          ? FACTORY.getOWLNegativeDataPropertyAssertionAxiom(property, subject, value)
          : FACTORY.getOWLDataPropertyAssertionAxiom(property, subject, value);
    }
    OWLObjectPropertyExpression property = terms.parseObjectProperty();
    OWLIndividual value = terms.parseIndividual();
    return negative
        ? FACTORY.getOWLNegativeObjectPropertyAssertionAxiom(property, subject, value)
        : FACTORY.getOWLObjectPropertyAssertionAxiom(property, subject, value);
  }

  static SyntaxException createSectionError(String frameDescription) {
    return new SyntaxException("the section is not allowed in " + frameDescription);
  }

  private OWLAxiom parseClassItem(OWLClassExpression subject, Keyword keyword) {
    switch (keyword) {
      case SUB_CLASS_OF:
        return FACTORY.getOWLSubClassOfAxiom(subject, terms.parseClassExpression());
      case SUPER_CLASS_OF:
        return FACTORY.getOWLSubClassOfAxiom(terms.parseClassExpression(), subject);
      case EQUIVALENT_TO:
        return FACTORY.getOWLEquivalentClassesAxiom(subject, terms.parseClassExpression());
      case DISJOINT_WITH:
        return createDisjointClasses(List.of(subject, terms.parseClassExpression()));
      case DISJOINT_UNION_OF:
        if (subject.isAnonymous()) {
          throw new SyntaxException("the subject of DisjointUnionOf must be a named class");
        }
        return FACTORY.getOWLDisjointUnionAxiom(
            subject.asOWLClass(), new HashSet<>(parseOperands(terms::parseClassExpression)));
      case HAS_KEY:
        return FACTORY.getOWLHasKeyAxiom(subject, parseKeyProperties());
      case INDIVIDUALS:
        return FACTORY.getOWLClassAssertionAxiom(subject, terms.parseIndividual());
      default:
        throw createSectionError("the frame of a class");
    }
  }

  private OWLAxiom parseObjectPropertyItem(OWLObjectPropertyExpression subject, Keyword keyword) {
    switch (keyword) {
      case SUB_PROPERTY_OF:
        return FACTORY.getOWLSubObjectPropertyOfAxiom(subject, terms.parseObjectProperty());
      case SUPER_PROPERTY_OF:
        return FACTORY.getOWLSubObjectPropertyOfAxiom(terms.parseObjectProperty(), subject);
      case SUB_PROPERTY_CHAIN:
        return createChain(tokens.parseList("o", terms::parseObjectProperty), subject);
      case EQUIVALENT_TO:
        return FACTORY.getOWLEquivalentObjectPropertiesAxiom(subject, terms.parseObjectProperty());
      case DISJOINT_WITH:
        return createDisjointObjectProperties(List.of(subject, terms.parseObjectProperty()));
      case INVERSE_OF:
        return FACTORY.getOWLInverseObjectPropertiesAxiom(subject, terms.parseObjectProperty());
      case DOMAIN:
        return FACTORY.getOWLObjectPropertyDomainAxiom(subject, terms.parseClassExpression());
      case RANGE:
        return FACTORY.getOWLObjectPropertyRangeAxiom(subject, terms.parseClassExpression());
      case CHARACTERISTICS:
        return parseCharacteristic(subject);
      default:
        throw createSectionError("the frame of an object property");
    }
  }

  private OWLAxiom parseDataPropertyItem(OWLDataProperty subject, Keyword keyword) {
    switch (keyword) {
      case SUB_PROPERTY_OF:
        return FACTORY.getOWLSubDataPropertyOfAxiom(subject, terms.parseDataProperty());
      case EQUIVALENT_TO:
        return FACTORY.getOWLEquivalentDataPropertiesAxiom(subject, terms.parseDataProperty());
      case DISJOINT_WITH:
        return createDisjointDataProperties(List.of(subject, terms.parseDataProperty()));
      case DOMAIN:
        return FACTORY.getOWLDataPropertyDomainAxiom(subject, terms.parseClassExpression());
      case RANGE:
        return FACTORY.getOWLDataPropertyRangeAxiom(subject, terms.parseDataRange());
      case CHARACTERISTICS:
        return parseCharacteristic(subject);
      default:
        throw createSectionError("the frame of a data property");
    }
  }

  private OWLAxiom parseIndividualItem(OWLIndividual subject, Keyword keyword) {
    switch (keyword) {
      case TYPES:
        return FACTORY.getOWLClassAssertionAxiom(terms.parseClassExpression(), subject);
      case FACTS:
        return parseFact(subject, terms.acceptPrefixOperator("not"));
      case SAME_AS:
        return FACTORY.getOWLSameIndividualAxiom(
            new HashSet<>(List.of(subject, terms.parseIndividual())));
      case DIFFERENT_FROM:
        return createDifferentIndividuals(List.of(subject, terms.parseIndividual()));
      default:
        throw createSectionError("the frame of an individual");
    }
  }

  private OWLAxiom parseCharacteristic(OWLPropertyExpression property) {
    if (!isCharacteristic(tokens.peek(0))) {
      throw tokens.createMismatchError("a characteristic, such as Functional,");
    }
    OWLAxiom axiom = createCharacteristic(tokens.peek(0), property);
    tokens.next();
    return axiom;
  }

  /** The specification separates key properties by spaces, the OWL API by commas. */
  private Set<OWLPropertyExpression> parseKeyProperties() {
    Set<OWLPropertyExpression> properties = new HashSet<>();
    do {
      properties.addAll(parseOperands(terms::parseProperty));
    } while (names.isDeclared(tokens.peek(0)) || terms.isAtPrefixOperator("inverse"));
    return properties;
  }

  /** Whether the comma-separated names at the current position include a data property. */
  private boolean hasDataPropertyOperand() {
    for (int i = 2; tokens.matches(i - 1, ",") && names.isName(tokens.peek(i)); i += 2) {
      if (names.isDataProperty(tokens.peek(i), () -> false)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Operands form a set, as in every syntax. A query rejects a duplicate instead of dropping it.
   */
  private <T> List<T> parseOperands(Supplier<T> operandParser) {
    List<T> operands = tokens.parseList(",", operandParser);
    if (!tokens.isDocument() && new HashSet<>(operands).size() < operands.size()) {
      throw new SyntaxException("a member of the list is repeated");
    }
    return operands;
  }

  private OWLAxiom createDisjointClasses(List<OWLClassExpression> operands) {
    Set<OWLClassExpression> distinctOperands = new HashSet<>(operands);
    if (operands.size() == 1) {
      throw new SyntaxException("DisjointClasses needs two different members");
    }
    return distinctOperands.size() == 1
        ? FACTORY.getOWLSubClassOfAxiom(operands.get(0), FACTORY.getOWLNothing())
        : FACTORY.getOWLDisjointClassesAxiom(distinctOperands);
  }

  private OWLAxiom createDisjointObjectProperties(List<OWLObjectPropertyExpression> operands) {
    return isSelfDisjoint(operands)
        ? FACTORY.getOWLObjectPropertyDomainAxiom(operands.get(0), FACTORY.getOWLNothing())
        : FACTORY.getOWLDisjointObjectPropertiesAxiom(new HashSet<>(operands));
  }

  private OWLAxiom createDisjointDataProperties(List<OWLDataProperty> operands) {
    return isSelfDisjoint(operands)
        ? FACTORY.getOWLDataPropertyDomainAxiom(operands.get(0), FACTORY.getOWLNothing())
        : FACTORY.getOWLDisjointDataPropertiesAxiom(new HashSet<>(operands));
  }

  private OWLAxiom createDifferentIndividuals(List<OWLIndividual> operands) {
    return isSelfDisjoint(operands)
        ? FACTORY.getOWLClassAssertionAxiom(FACTORY.getOWLNothing(), operands.get(0))
        : FACTORY.getOWLDifferentIndividualsAxiom(new HashSet<>(operands));
  }

  /** Whether {@code operands} repeats a single member, which a set could not represent. */
  private boolean isSelfDisjoint(List<?> operands) {
    boolean singleton = new HashSet<>(operands).size() == 1;
    if (singleton && !tokens.isDocument()) {
      throw new SyntaxException("the axiom needs two different members");
    }
    return singleton && operands.size() > 1;
  }
}
