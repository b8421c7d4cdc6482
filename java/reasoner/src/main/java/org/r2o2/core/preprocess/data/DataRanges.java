package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.Datatype;
import org.r2o2.core.datatypes.DatatypeException;
import org.r2o2.core.datatypes.Facet;
import org.r2o2.core.datatypes.ValueSet;
import org.r2o2.core.datatypes.ValueSpace;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.Literal;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;

/**
 * Evaluates literals and data ranges with the datatype library. An <em>unknown datatype</em> has no
 * definition and may be any set of values. An <em>unknown value</em> is a literal that has such a
 * datatype or is ill-formed; it may be any one value, which in the first case is in its datatype.
 */
public final class DataRanges {
  /**
   * Patterns are slow to compile. The key is the lexical form of the facet's value, so an entry
   * lives only as long as its ontology does.
   */
  private static final Map<String, Map<List<Object>, ValueSet>> FACET_CACHE =
      Collections.synchronizedMap(new WeakHashMap<>());

  private final TermTable terms;
  private final TermFactory factory;

  public DataRanges(TermTable terms) {
    this.terms = terms;
    factory = new TermFactory(terms);
  }

  /** Whether the term is an unknown datatype. */
  public boolean isUnknownDatatype(int term) {
    return terms.getKind(term) == Kind.DATATYPE
        && term != TOP_DATATYPE
        && findDatatype(term) == null;
  }

  public boolean isOwl2Datatype(int datatype) {
    Datatype known = findDatatype(datatype);
    return known == null ? datatype == TOP_DATATYPE : known.isInOwl2DatatypeMap();
  }

  /** Whether the term is a datatype or a datatype restriction. */
  boolean isAtom(int term) {
    return terms.getKind(term) == Kind.DATATYPE || terms.getKind(term) == Kind.DATATYPE_RESTRICTION;
  }

  public int internDatatype(Datatype datatype) {
    return factory.internIri(Kind.DATATYPE, datatype.getIri());
  }

  public int internFacetRestriction(Facet facet, int literal) {
    return terms.intern(
        Kind.FACET_RESTRICTION, factory.internIri(Kind.FACET, facet.getIri()), literal);
  }

  /** The value of a literal, or null for an unknown value. */
  public DataValue parseLiteral(int literal) {
    Literal key = terms.getLiteral(literal);
    DataValue value = (DataValue) key.cachedValue;
    if (value == null) {
      value = parse(key);
      key.cachedValue = value;
    }
    return value;
  }

  /** Whether an unknown value is so because its own datatype rejects it. */
  boolean isIllFormed(int unknownValue) {
    Literal literal = terms.getLiteral(unknownValue);
    return !literal.getLanguage().isEmpty() || !isUnknownDatatype(literal.getDatatype());
  }

  /** The same lexical form with the first built-in datatype that puts its value into the range. */
  public int retypeLiteral(int literal, int range) {
    ValueSet values = tryEvaluate(range);
    if (values == null) {
      return literal;
    }
    Set<Integer> datatypes =
        new TreeSet<>(Comparator.comparing(type -> type == TOP_DATATYPE ? "" : terms.getIri(type)));
    terms.forEachSubterm(
        range,
        subterm -> {
          if (terms.getKind(subterm) == Kind.DATATYPE) {
            datatypes.add(subterm);
          } else if (terms.getKind(subterm) == Kind.LITERAL) {
            datatypes.add(terms.getLiteral(subterm).getDatatype());
          }
        });
    String lexicalForm = terms.getLiteral(literal).getLexicalForm();
    for (int datatype : datatypes) {
      DataValue value = parse(new Literal(lexicalForm, "", datatype, null));
      if (value != null && values.contains(value)) {
        return factory.internLiteral(lexicalForm, datatype);
      }
    }
    return literal;
  }

  /** The primitive space of a known datatype other than rdfs:Literal, or of its restriction. */
  ValueSpace getSpace(int atom) {
    return getBaseDatatype(atom).getSpace();
  }

  /**
   * The values of a known datatype or a datatype restriction.
   *
   * @throws DatatypeException if a facet does not apply
   */
  ValueSet evaluateAtom(int atom) {
    if (atom == TOP_DATATYPE) {
      return ValueSet.ALL;
    }
    Datatype datatype = getBaseDatatype(atom);
    if (terms.getKind(atom) == Kind.DATATYPE) {
      return datatype.getValues();
    }
    ValueSet values = ValueSet.ALL;
    for (int facetRestriction : terms.getOperandsFrom(atom, 1)) {
      values = values.intersect(evaluateFacet(datatype, facetRestriction));
    }
    return values;
  }

  /** The values of a data range, or null if they are unknown or cannot be computed. */
  public ValueSet tryEvaluate(int range) {
    return tryIntersect(new int[] {range}, datatype -> false);
  }

  /**
   * The intersection of data ranges, or null if it depends on an unknown value or datatype or
   * cannot be computed.
   *
   * @param isUniversal selects the unknown datatypes that contain every value
   */
  ValueSet tryIntersect(int[] dataRanges, IntPredicate isUniversal) {
    try {
      return evaluateJunction(dataRanges, false, isUniversal);
    } catch (DatatypeException e) {
      // The encodings report it with its axiom if the range turns out to be relevant.
      return null;
    }
  }

  /** The intersection, or null if an operand is null or the result cannot be computed. */
  static ValueSet tryIntersect(ValueSet left, ValueSet right) {
    try {
      return left == null || right == null ? null : left.intersect(right);
    } catch (DatatypeException e) {
      return null;
    }
  }

  private Datatype findDatatype(int datatype) {
    return Datatype.findByIri(terms.getIri(datatype));
  }

  private DataValue parse(Literal literal) {
    String text = literal.getLexicalForm();
    if (!literal.getLanguage().isEmpty()) {
      return DataValue.parseTaggedString(text, literal.getLanguage());
    }
    Datatype datatype =
        literal.getDatatype() == TOP_DATATYPE
            ? Datatype.STRING
            : findDatatype(literal.getDatatype());
    if (datatype == Datatype.FLOAT || datatype == Datatype.DOUBLE) {
      // The OWL API formats INF as Java does.
      return datatype.parse(text.replace("Infinity", "INF"));
    }
    return datatype == null ? null : datatype.parse(text);
  }

  private Datatype getBaseDatatype(int atom) {
    int base = terms.getKind(atom) == Kind.DATATYPE ? atom : terms.getOperand(atom, 0);
    Datatype datatype = findDatatype(base);
    if (datatype == null) {
      String name = base == TOP_DATATYPE ? "rdfs:Literal" : "<" + terms.getIri(base) + ">";
      throw new DatatypeException("no facet applies to the datatype " + name);
    }
    return datatype;
  }

  private ValueSet evaluateFacet(Datatype datatype, int facetRestriction) {
    Facet facet = Facet.findByIri(terms.getIri(terms.getOperand(facetRestriction, 0)));
    Literal literal = terms.getLiteral(terms.getOperand(facetRestriction, 1));
    return FACET_CACHE
        .computeIfAbsent(literal.getLexicalForm(), key -> new ConcurrentHashMap<>())
        .computeIfAbsent(
            Arrays.asList(
                datatype, facet, terms.getIri(literal.getDatatype()), literal.getLanguage()),
            key -> {
              DataValue value = parse(literal);
              if (value == null) {
                throw new DatatypeException(
                    "the value " + literal + " of the facet " + facet + " is ill-formed");
              }
              return datatype.restrict(facet, value);
            });
  }

  private ValueSet evaluate(int range, IntPredicate isUniversal) {
    switch (terms.getKind(range)) {
      case DATA_ONE_OF:
        List<DataValue> values = new ArrayList<>();
        Arrays.stream(terms.getOperands(range))
            .forEach(literal -> values.add(parseLiteral(literal)));
        return values.contains(null) ? null : ValueSet.of(values);
      case DATA_NOT:
        ValueSet operand = evaluate(terms.getOperand(range, 0), isUniversal);
        return operand == null ? null : operand.complement();
      case DATA_AND:
      case DATA_OR:
        return evaluateJunction(
            terms.getOperands(range), terms.getKind(range) == Kind.DATA_OR, isUniversal);
      default:
        if (isUnknownDatatype(range)) {
          return isUniversal.test(range) ? ValueSet.ALL : null;
        }
        return evaluateAtom(range);
    }
  }

  private ValueSet evaluateJunction(int[] operands, boolean isUnion, IntPredicate isUniversal) {
    ValueSet result = isUnion ? ValueSet.EMPTY : ValueSet.ALL;
    for (int operand : operands) {
      ValueSet values = evaluate(operand, isUniversal);
      if (values == null) {
        return null;
      }
      result = isUnion ? result.union(values) : result.intersect(values);
    }
    return result;
  }
}
