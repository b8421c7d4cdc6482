package org.r2o2.io.manchester;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLFacetRestriction;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.vocab.OWLFacet;

/**
 * Parses class expressions, data ranges, properties, individuals and literals by recursive descent.
 * The OWL API's parser would misread some: it takes a missing filler for owl:Thing, and in data
 * ranges binds "or" more tightly than "and".
 */
public final class TermParser {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final Set<String> QUANTIFIERS =
      Set.of("some", "only", "value", "min", "max", "exactly", "Self");
  private static final Set<String> OPERATORS = Set.of("and", "that", "or", "not", "inverse", "o");
  private static final Pattern CARDINALITY = Pattern.compile("\\+?\\d{1,10}");

  private final TokenStream tokens;
  private final NameResolver names;
  private final int maxDepth;
  private int depth;

  public TermParser(TokenStream tokens, NameResolver names) {
    this.tokens = tokens;
    this.names = names;
    // A document may bracket every level. NestingLimit checks its axioms exactly, as in any syntax.
    maxDepth = tokens.isDocument() ? 2 * NestingLimit.MAX_DEPTH + 2 : NestingLimit.MAX_DEPTH;
  }

  /** Whether {@code token} is a keyword of class expressions or property chains. */
  public static boolean isOperator(String token) {
    return QUANTIFIERS.contains(token) || OPERATORS.contains(token);
  }

  public OWLClassExpression parseClassExpression() {
    return combine(tokens.parseList("or", this::parseIntersection), FACTORY::getOWLObjectUnionOf);
  }

  public OWLObjectPropertyExpression parseObjectProperty() {
    boolean inverted = false;
    int bracketCount = 0;
    while (acceptPrefixOperator("inverse")) {
      inverted = !inverted;
      bracketCount += tokens.accept("(") ? 1 : 0;
    }
    OWLObjectProperty property = parseEntity(EntityType.OBJECT_PROPERTY);
    for (int i = 0; i < bracketCount; i++) {
      tokens.expect(")");
    }
    return inverted ? FACTORY.getOWLObjectInverseOf(property) : property;
  }

  public OWLDataProperty parseDataProperty() {
    return parseEntity(EntityType.DATA_PROPERTY);
  }

  /** Parses an object property expression or a data property, as its name decides. */
  public OWLPropertyExpression parseProperty() {
    return isAtDataProperty(() -> false) ? parseDataProperty() : parseObjectProperty();
  }

  public OWLIndividual parseIndividual() {
    OWLIndividual individual = names.resolveIndividual(peekName());
    tokens.next();
    return individual;
  }

  public <E extends OWLEntity> E parseEntity(EntityType<E> type) {
    E entity = names.resolveEntity(peekName(), type);
    tokens.next();
    return entity;
  }

  /** Returns the current token without consuming it, or throws if it is not a name. */
  public String peekName() {
    if (!names.isName(tokens.peek(0))) {
      throw tokens.createMismatchError("a name");
    }
    return tokens.peek(0);
  }

  OWLDataRange parseDataRange() {
    return parseDataUnion(tokens::accept);
  }

  OWLLiteral parseLiteral() {
    if (!tokens.peek(0).startsWith("\"")) {
      OWLLiteral literal = BareLiterals.parse(tokens.peek(0));
      if (literal == null) {
        throw tokens.createMismatchError("a literal");
      }
      tokens.next();
      return literal;
    }
    String lexicalForm = tokens.next().substring(1);
    if (tokens.accept("^^")) {
      return Owl.createLiteral(lexicalForm, parseEntity(EntityType.DATATYPE));
    }
    if (!tokens.accept("@")) {
      return tokens.isDocument()
          ? FACTORY.getOWLLiteral(lexicalForm, "")
          : FACTORY.getOWLLiteral(lexicalForm);
    }
    if (!TokenStream.isWord(tokens.peek(0)) || tokens.peek(0).endsWith(":")) {
      throw tokens.createMismatchError("a language tag");
    }
    return FACTORY.getOWLLiteral(lexicalForm, tokens.next());
  }

  boolean isAtDataProperty(BooleanSupplier hasDataOperand) {
    return names.isName(tokens.peek(0)) && names.isDataProperty(tokens.peek(0), hasDataOperand);
  }

  boolean startsLiteral(int lookahead) {
    String token = tokens.peek(lookahead);
    return token.startsWith("\"") || BareLiterals.parse(token) != null && !names.isDeclared(token);
  }

  boolean startsDataRange(int lookahead) {
    int index = lookahead;
    while (tokens.matches(index, "(") || tokens.matches(index, "not")) {
      index++;
    }
    String token = tokens.peek(index);
    return token.equals("{")
        ? startsLiteral(index + 1)
        : names.isName(token) && names.isDatatype(token);
  }

  /** Consumes "not" or "inverse", unless the token is a declared name in this position. */
  boolean acceptPrefixOperator(String operator) {
    return isAtPrefixOperator(operator) && tokens.accept(operator);
  }

  boolean isAtPrefixOperator(String operator) {
    return tokens.matches(0, operator)
        && (!names.isDeclared(tokens.peek(0))
            || tokens.peek(0).equals(operator) && startsPrimary(1));
  }

  /** Runs {@code parser} one nesting level deeper. */
  <T> T parseNested(Supplier<T> parser) {
    try {
      if (++depth > maxDepth) {
        throw new SyntaxException(NestingLimit.ERROR_MESSAGE);
      }
      return parser.get();
    } finally {
      depth--;
    }
  }

  private OWLClassExpression parseIntersection() {
    List<OWLClassExpression> operands = new ArrayList<>();
    do {
      operands.add(parsePrimary());
    } while (tokens.accept("and") || tokens.accept("that"));
    return combine(operands, FACTORY::getOWLObjectIntersectionOf);
  }

  private OWLClassExpression parsePrimary() {
    return parseNested(() -> {
      if (acceptPrefixOperator("not")) {
        return FACTORY.getOWLObjectComplementOf(parsePrimary());
      }
      if (tokens.accept("(")) {
        return closeBracket(parseClassExpression(), ")");
      }
      if (tokens.accept("{")) {
        return closeBracket(
            FACTORY.getOWLObjectOneOf(new HashSet<>(tokens.parseList(",", this::parseIndividual))),
            "}");
      }
      if (isAtPrefixOperator("inverse")) {
        return parseObjectRestriction(parseObjectProperty());
      }
      if (!isQuantifier(1)) {
        if (isAtQueryProperty()) {
          tokens.next();
          throw tokens.createMismatchError("some, only, value, min, max, exactly or Self");
        }
        return parseEntity(EntityType.CLASS);
      }
      return isAtDataProperty(this::hasDataFiller)
          ? parseDataRestriction(parseDataProperty())
          : parseObjectRestriction(parseObjectProperty());
    });
  }

  /** Whether a query has a property and another name, which is then a misspelt quantifier. */
  private boolean isAtQueryProperty() {
    String token = tokens.peek(0);
    return !tokens.isDocument()
        && names.isName(token)
        && names.isName(tokens.peek(1))
        && !names.hasType(token, EntityType.CLASS)
        && (names.hasType(token, EntityType.OBJECT_PROPERTY)
            || names.hasType(token, EntityType.DATA_PROPERTY));
  }

  private boolean isQuantifier(int lookahead) {
    String token = tokens.peek(lookahead);
    String keyword = tokens.isDocument() ? token.toLowerCase(Locale.ROOT) : token;
    return QUANTIFIERS.contains(keyword)
        || tokens.matches(lookahead, "Self")
        || keyword.equals("onlysome");
  }

  /**
   * Whether the restriction at the current position has a literal or a data range as its filler.
   */
  private boolean hasDataFiller() {
    if (tokens.matches(1, "value")) {
      return startsLiteral(2);
    }
    return startsDataRange(CARDINALITY.matcher(tokens.peek(2)).matches() ? 3 : 2);
  }

  private OWLClassExpression parseObjectRestriction(OWLObjectPropertyExpression property) {
    if (!isQuantifier(0)) {
      throw tokens.createMismatchError("some, only, value, min, max, exactly or Self");
    }
    switch (tokens.next().toLowerCase(Locale.ROOT)) {
      case "some":
        return !names.isDeclared(tokens.peek(0)) && tokens.accept("Self")
            ? FACTORY.getOWLObjectHasSelf(property)
            : FACTORY.getOWLObjectSomeValuesFrom(property, parsePrimary());
      case "only":
        return FACTORY.getOWLObjectAllValuesFrom(property, parsePrimary());
      case "onlysome":
        return parseOnlySome(property);
      case "value":
        return FACTORY.getOWLObjectHasValue(property, parseIndividual());
      case "min":
        return FACTORY.getOWLObjectMinCardinality(
            parseCardinality(), property, parseOptionalClass());
      case "max":
        return FACTORY.getOWLObjectMaxCardinality(
            parseCardinality(), property, parseOptionalClass());
      case "exactly":
        return FACTORY.getOWLObjectExactCardinality(
            parseCardinality(), property, parseOptionalClass());
      default:
        return FACTORY.getOWLObjectHasSelf(property);
    }
  }

  /** The OWL API's macro: an existential restriction for each filler, and their closure. */
  private OWLClassExpression parseOnlySome(OWLObjectPropertyExpression property) {
    List<OWLClassExpression> fillers =
        tokens.accept("[")
            ? closeBracket(tokens.parseList(",", this::parseClassExpression), "]")
            : List.of(parseClassExpression());
    Set<OWLClassExpression> operands = new HashSet<>();
    fillers.forEach(filler -> operands.add(FACTORY.getOWLObjectSomeValuesFrom(property, filler)));
    operands.add(
        FACTORY.getOWLObjectAllValuesFrom(
            property, combine(fillers, FACTORY::getOWLObjectUnionOf)));
    return FACTORY.getOWLObjectIntersectionOf(operands);
  }

  private OWLClassExpression parseDataRestriction(OWLDataProperty property) {
    switch (tokens.next().toLowerCase(Locale.ROOT)) {
      case "some":
        return FACTORY.getOWLDataSomeValuesFrom(property, parseDataFiller());
      case "only":
        return FACTORY.getOWLDataAllValuesFrom(property, parseDataFiller());
      case "value":
        return FACTORY.getOWLDataHasValue(property, parseLiteral());
      case "min":
        return FACTORY.getOWLDataMinCardinality(
            parseCardinality(), property, parseOptionalDataFiller());
      case "max":
        return FACTORY.getOWLDataMaxCardinality(
            parseCardinality(), property, parseOptionalDataFiller());
      case "exactly":
        return FACTORY.getOWLDataExactCardinality(
            parseCardinality(), property, parseOptionalDataFiller());
      default:
        throw new SyntaxException("Self and onlysome require an object property");
    }
  }

  private int parseCardinality() {
    String token = tokens.peek(0);
    if (!CARDINALITY.matcher(token).matches() || Long.parseLong(token) > Integer.MAX_VALUE) {
      throw tokens.createMismatchError("a whole number up to " + Integer.MAX_VALUE);
    }
    return Integer.parseInt(tokens.next());
  }

  private OWLClassExpression parseOptionalClass() {
    return startsPrimary(0) ? parsePrimary() : FACTORY.getOWLThing();
  }

  private OWLDataRange parseOptionalDataFiller() {
    return startsPrimary(0) ? parseDataFiller() : FACTORY.getTopDatatype();
  }

  private boolean startsPrimary(int lookahead) {
    String token = tokens.peek(lookahead);
    if (tokens.matches(lookahead, "and")
        || tokens.matches(lookahead, "or")
        || tokens.matches(lookahead, "that")) {
      return !OPERATORS.contains(token) && names.isDeclared(token);
    }
    return names.isName(token)
        || token.equals("(")
        || token.equals("{")
        || tokens.matches(lookahead, "not")
        || tokens.matches(lookahead, "inverse");
  }

  /** As in Protégé, "d some xsd:int or xsd:string" needs no brackets around its data range. */
  private OWLDataRange parseDataFiller() {
    return parseDataUnion(
        operator -> tokens.matches(0, operator) && startsDataRange(1) && tokens.accept(operator));
  }

  private OWLDataRange parseDataUnion(Predicate<String> acceptOperator) {
    List<OWLDataRange> disjuncts = new ArrayList<>();
    do {
      List<OWLDataRange> conjuncts = new ArrayList<>();
      do {
        conjuncts.add(parseDataPrimary());
      } while (acceptOperator.test("and"));
      disjuncts.add(combine(conjuncts, FACTORY::getOWLDataIntersectionOf));
    } while (acceptOperator.test("or"));
    return combine(disjuncts, FACTORY::getOWLDataUnionOf);
  }

  private OWLDataRange parseDataPrimary() {
    return parseNested(() -> {
      if (acceptPrefixOperator("not")) {
        return FACTORY.getOWLDataComplementOf(parseDataPrimary());
      }
      if (tokens.accept("(")) {
        return closeBracket(parseDataRange(), ")");
      }
      if (tokens.accept("{")) {
        return closeBracket(
            FACTORY.getOWLDataOneOf(new HashSet<>(tokens.parseList(",", this::parseLiteral))), "}");
      }
      OWLDatatype datatype = parseEntity(EntityType.DATATYPE);
      if (!tokens.accept("[")) {
        return datatype;
      }
      List<OWLFacetRestriction> facets = tokens.parseList(",", () -> parseFacet(datatype));
      return closeBracket(FACTORY.getOWLDatatypeRestriction(datatype, new HashSet<>(facets)), "]");
    });
  }

  private OWLFacetRestriction parseFacet(OWLDatatype datatype) {
    boolean splitOperator = tokens.matches(1, "=");
    OWLFacet facet = OWLFacet.getFacetBySymbolicName(tokens.peek(0) + (splitOperator ? "=" : ""));
    if (facet == null) {
      throw tokens.createMismatchError("a facet, such as >= or length,");
    }
    tokens.seek(tokens.getPosition() + (splitOperator ? 2 : 1));
    return FACTORY.getOWLFacetRestriction(facet, parseFacetValue(datatype));
  }

  private OWLLiteral parseFacetValue(OWLDatatype datatype) {
    boolean bare = TokenStream.isWord(tokens.peek(0));
    if (bare && tokens.isDocument() && !startsLiteral(0)) {
      // The OWL API accepts any unquoted lexical form of the datatype, such as a date.
      return Owl.createLiteral(tokens.next(), datatype);
    }
    OWLLiteral value = parseLiteral();
    // Floating-point value spaces are disjoint from the decimals, so a bare bound is converted.
    return bare && (datatype.isFloat() || datatype.isDouble())
        ? Owl.createLiteral(value.getLiteral(), datatype)
        : value;
  }

  private <T> T closeBracket(T content, String closingBracket) {
    tokens.expect(closingBracket);
    return content;
  }

  private static <T> T combine(List<T> operands, Function<Set<T>, T> constructor) {
    if (operands.size() == 1) {
      return operands.get(0);
    }
    Set<T> distinctOperands = new HashSet<>(operands);
    return distinctOperands.size() == 1 ? operands.get(0) : constructor.apply(distinctOperands);
  }
}
