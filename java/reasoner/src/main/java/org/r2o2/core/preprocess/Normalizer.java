package org.r2o2.core.preprocess;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.BOTTOM_DATA_PROPERTY;
import static org.r2o2.core.ir.TermTable.BOTTOM_OBJECT_PROPERTY;
import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;
import static org.r2o2.core.ir.TermTable.TOP_DATA_PROPERTY;
import static org.r2o2.core.ir.TermTable.TOP_OBJECT_PROPERTY;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.core.preprocess.data.Demands;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;

/**
 * Translates OWL 2 into the <em>core language</em>, which is the input of all later passes. It has
 * no derived constructor, built-in property, junction of fewer than two operands or cardinality
 * that an existential restriction can express.
 */
public class Normalizer extends AxiomRewriter {
  private static final Set<String> ANY_TYPES =
      Set.of(
          "http://www.w3.org/2001/XMLSchema#anyType",
          "http://www.w3.org/2001/XMLSchema#anySimpleType");

  private final int[] individuals;
  private final Map<Integer, IntSet> definitionsByDatatype;
  private final AxiomExpander expander;
  private final DataRanges ranges;
  private final BitSet unfoldingDatatypes = new BitSet();
  private final Map<Integer, Integer> replacementsByProperty = new HashMap<>();
  private final Map<Integer, Integer> namesByFiller = new HashMap<>();
  private int hubIndividual = ABSENT;
  private int exactCardinalityDepth;

  Normalizer(
      TermTable terms,
      int[] individuals,
      Map<Integer, IntSet> definitionsByDatatype,
      CancellationToken cancellation) {
    super(terms, cancellation);
    this.individuals = individuals;
    this.definitionsByDatatype = definitionsByDatatype;
    expander = new AxiomExpander(terms);
    ranges = new DataRanges(terms);
  }

  /** The equivalent problem in the core language. */
  public static Problem normalize(Problem problem, CancellationToken cancellation) {
    Normalizer normalizer =
        new Normalizer(
            problem.getTerms(), problem.getIndividuals(), findDefinitions(problem), cancellation);
    return problem.withAxioms(normalizer.rewriteAll(problem.getAxiomList()));
  }

  /** The definition axioms of each datatype that has any. */
  static Map<Integer, IntSet> findDefinitions(Problem problem) {
    TermTable terms = problem.getTerms();
    Map<Integer, IntSet> definitions = new HashMap<>();
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.DATATYPE_DEFINITION) {
        definitions.computeIfAbsent(terms.getOperand(axiom, 0), key -> new IntSet()).insert(axiom);
      }
    }
    return definitions;
  }

  /** The individual through which the top object property is encoded, or ABSENT. */
  int getHubIndividual() {
    return hubIndividual;
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    Kind kind = terms.getKind(axiom);
    if (kind == Kind.SUBCLASS_OF || kind == Kind.CLASS_ASSERTION) {
      super.rewriteAxiom(axiom);
    } else if (kind == Kind.RULE) {
      BuiltInRewriter builtIns = new BuiltInRewriter(terms, ranges);
      if (!builtIns.isQuery(axiom)) {
        super.rewriteAxiom(builtIns.replaceComparisons(axiom));
      }
    } else if (kind != Kind.DATATYPE_DEFINITION) {
      int[] expansion = expander.expand(axiom);
      if (expansion == null) {
        super.rewriteAxiom(axiom);
      } else {
        Arrays.stream(expansion).forEach(this::rewriteAxiom);
      }
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    if (kind == Kind.CLASS) {
      return expression;
    }
    if (kind == Kind.EXACT) {
      return rewriteExactCardinality(expression, positive);
    }
    int simplified = simplify(expression, kind);
    return simplified == expression
        ? super.rewriteExpression(expression, positive)
        : rewrite(simplified, positive);
  }

  private int rewriteExactCardinality(int restriction, boolean positive) {
    int filler = terms.getOperand(restriction, 1);
    if (exactCardinalityDepth > 0 && terms.getKind(filler) != Kind.CLASS) {
      filler = nameNestedFiller(filler);
    }
    exactCardinalityDepth++;
    int result = rewrite(splitExactCardinality(restriction, Kind.MIN, Kind.MAX, filler), positive);
    exactCardinalityDepth--;
    return result;
  }

  /** An exact cardinality repeats its filler, so nested ones get names to keep the size linear. */
  int nameNestedFiller(int filler) {
    if (!namesByFiller.containsKey(filler)) {
      namesByFiller.put(filler, terms.createFresh(Kind.CLASS));
      rewriteAxiom(terms.intern(Kind.EQUIVALENT_CLASSES, namesByFiller.get(filler), filler));
    }
    return namesByFiller.get(filler);
  }

  private int splitExactCardinality(int restriction, Kind minimum, Kind maximum, int filler) {
    int property = terms.getOperand(restriction, 0);
    int cardinality = terms.getCardinality(restriction);
    return factory.and(
        terms.intern(minimum, property, filler, cardinality),
        terms.intern(maximum, property, filler, cardinality));
  }

  /** Applies one simplification step at the root of the expression, if there is one. */
  private int simplify(int expression, Kind kind) {
    switch (kind) {
      case AND:
      case OR:
        if (terms.getOperandCount(expression) > 1) {
          return expression;
        }
        int[] operands = terms.getOperands(expression);
        return kind == Kind.AND ? factory.and(operands) : factory.or(operands);
      case NOT:
        return expression;
      case ONE_OF:
        return terms.getOperandCount(expression) == 0 ? NOTHING : expression;
      case HAS_VALUE:
        return factory.some(
            terms.getOperand(expression, 0), factory.oneOf(terms.getOperand(expression, 1)));
      case DATA_HAS_VALUE:
        return factory.hasLiteral(terms.getOperand(expression, 0), terms.getOperand(expression, 1));
      case DATA_EXACT:
        return splitExactCardinality(
            expression, Kind.DATA_MIN, Kind.DATA_MAX, terms.getOperand(expression, 1));
      default:
        return simplifyRestriction(expression, kind);
    }
  }

  private int simplifyRestriction(int restriction, Kind kind) {
    int property = terms.getOperand(restriction, 0);
    boolean isExistential = kind.isExistential(true);
    if (kind.hasCardinality() && terms.getCardinality(restriction) <= (isExistential ? 1 : 0)) {
      if (isExistential && terms.getCardinality(restriction) == 0) {
        return THING;
      }
      Kind someKind = kind.isDataRestriction() ? Kind.DATA_SOME : Kind.SOME;
      int some = terms.intern(someKind, property, terms.getOperand(restriction, 1));
      return isExistential ? some : factory.not(some);
    }
    int named = factory.getNamedProperty(property);
    if (named == BOTTOM_OBJECT_PROPERTY || named == BOTTOM_DATA_PROPERTY) {
      return isExistential ? NOTHING : THING;
    }
    return named == TOP_DATA_PROPERTY ? evaluateOnTopDataProperty(restriction) : restriction;
  }

  /** Every element has every value for the top property, so the size of the data range decides. */
  private int evaluateOnTopDataProperty(int restriction) {
    Demands demands = new Demands(terms);
    if (demands.findSingleValue(restriction) != ABSENT) {
      return THING;
    }
    ValueSet values = ranges.tryEvaluate(rewriteDataRange(demands.getRange(restriction), true));
    if (values == null) {
      return restriction;
    }
    boolean isSatisfied = values.hasAtLeast(demands.countValues(restriction));
    return isSatisfied == terms.getKind(restriction).isExistential(true) ? THING : NOTHING;
  }

  @Override
  protected int rewriteObjectProperty(int property) {
    int named = factory.getNamedProperty(property);
    if (named != TOP_OBJECT_PROPERTY && named != BOTTOM_OBJECT_PROPERTY) {
      return property;
    }
    int replacement = replaceBuiltInProperty(named);
    return property == named ? replacement : factory.inverse(replacement);
  }

  @Override
  protected int rewriteDataProperty(int property) {
    if (property == TOP_DATA_PROPERTY) {
      throw createUnsupportedException(
          "OWL 2 DL allows owl:topDataProperty only as a superproperty");
    }
    return property == BOTTOM_DATA_PROPERTY ? replaceBuiltInProperty(property) : property;
  }

  /** Returns a fresh property, and on the first call emits the axioms that define it. */
  int replaceBuiltInProperty(int builtIn) {
    if (!replacementsByProperty.containsKey(builtIn)) {
      int fresh = terms.createFresh(terms.getKind(builtIn));
      replacementsByProperty.put(builtIn, fresh);
      if (builtIn == TOP_OBJECT_PROPERTY) {
        makeUniversal(fresh);
      } else {
        emitSubClassOf(
            builtIn == BOTTOM_DATA_PROPERTY ? factory.someValue(fresh) : factory.some(fresh, THING),
            NOTHING);
      }
    }
    return replacementsByProperty.get(builtIn);
  }

  /** Links every element to one hub, and so through the hub to every other element. */
  private void makeUniversal(int property) {
    int spoke = terms.createFresh(Kind.OBJECT_PROPERTY);
    hubIndividual =
        individuals.length == 0 ? terms.createFresh(Kind.NAMED_INDIVIDUAL) : individuals[0];
    emitSubClassOf(THING, factory.some(spoke, factory.oneOf(hubIndividual)));
    emit(terms.intern(Kind.PROPERTY_CHAIN, spoke, factory.inverse(spoke), property));
  }

  @Override
  protected int rewriteLiteral(int literal) {
    int datatype = terms.getLiteral(literal).getDatatype();
    // OWL 2 gives a defined datatype no literals, but XML Schema does, and ontologies contain them.
    return definitionsByDatatype.containsKey(datatype) && ranges.isUnknownDatatype(datatype)
        ? ranges.retypeLiteral(literal, unfoldDefinition(datatype, true))
        : literal;
  }

  @Override
  protected int rewriteDataRange(int range, boolean positive) {
    switch (terms.getKind(range)) {
      case DATATYPE_RESTRICTION:
        return addFacets(
            rewriteDataRange(terms.getOperand(range, 0), positive),
            terms.getOperandsFrom(range, 1));
      case DATATYPE:
        if (definitionsByDatatype.containsKey(range)) {
          return unfoldDefinition(range, positive);
        }
        String iri = terms.getIri(range);
        return iri != null && ANY_TYPES.contains(iri) ? TOP_DATATYPE : range;
      default:
        return terms.getKind(range) == Kind.DATA_ONE_OF && terms.getOperandCount(range) == 0
            ? factory.dataNot(TOP_DATATYPE)
            : super.rewriteDataRange(range, positive);
    }
  }

  private int unfoldDefinition(int datatype, boolean positive) {
    cancellation.throwIfCancelled();
    IntSet definitions = definitionsByDatatype.get(datatype);
    if (definitions.size() > 1
        || ranges.isOwl2Datatype(datatype)
        || unfoldingDatatypes.get(datatype)) {
      throw new UnsupportedAxiomsException(
          "a datatype is built in and also defined, defined twice, or defined by itself",
          terms,
          definitions.toArray());
    }
    unfoldingDatatypes.set(datatype);
    int range = rewriteDataRange(terms.getOperand(definitions.get(0), 1), positive);
    unfoldingDatatypes.clear(datatype);
    return range;
  }

  /**
   * OWL 2 allows facets on built-in datatypes only, but ontologies put them on defined ones too.
   */
  private int addFacets(int base, int[] facetRestrictions) {
    if (facetRestrictions.length == 0) {
      return base;
    }
    Kind kind = terms.getKind(base);
    if (kind != Kind.DATATYPE && kind != Kind.DATATYPE_RESTRICTION) {
      throw createUnsupportedException(
          "facets restrict a datatype that is defined as a combination of others");
    }
    IntList operands =
        kind == Kind.DATATYPE ? IntList.of(base) : IntList.of(terms.getOperands(base));
    return terms.intern(Kind.DATATYPE_RESTRICTION, operands.addAll(facetRestrictions).toArray());
  }
}
