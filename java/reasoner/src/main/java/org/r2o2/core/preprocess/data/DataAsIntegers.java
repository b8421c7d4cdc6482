package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.ABSENT;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * Restates all data values as natural numbers and all datatypes as unions of their intervals. This
 * keeps the identity of values and the size of every range, so it applies where {@link
 * DataAsObjects} does not, and a delegate needs only its simplest datatype reasoning.
 *
 * <p>Unknown datatypes stay as they are, and so do unknown values that occur only in assertions:
 * HermiT treats those as variables. Any other unknown value is guessed for the stronger bound. For
 * the weaker one it becomes an unknown datatype, and the rules that mention it are omitted.
 */
public final class DataAsIntegers extends AxiomRewriter {
  private final Problem problem;
  private final DataFamilies families;
  private final DataRanges ranges;
  private final Bound bound;
  private final Map<DataFamily, IntegerLayout> layouts = new LinkedHashMap<>();
  private final Map<Integer, Integer> datatypesByUnknownValue = new HashMap<>();
  private final Map<Integer, Integer> renamedProperties = new HashMap<>();
  private final IntList approximatedSources = new IntList();
  private final Set<DataFamily> approximatedFamilies = new HashSet<>();

  /** The family of the property whose data range or literal is being rewritten. */
  private DataFamily family;

  public DataAsIntegers(
      Problem problem, DataFamilies families, Bound bound, CancellationToken cancellation) {
    super(problem.getTerms(), cancellation);
    this.problem = problem;
    this.families = families;
    ranges = families.getRanges();
    this.bound = bound;
  }

  public Problem encode() {
    AxiomList axioms = problem.getAxiomList();
    if (families.hasUnknownValues()) {
      axioms = axioms.filterByIndex(this::analyzeUnknownValues);
    }
    return problem.withAxioms(rewriteAll(axioms));
  }

  /** The source axioms that could only be bounded; none if the result is exact. */
  public int[] getApproximatedSources() {
    return approximatedSources.toArray();
  }

  /** Records the axiom's unknown values outside assertions, and returns whether to keep it. */
  private boolean analyzeUnknownValues(int axiomIndex) {
    cancellation.throwIfCancelled();
    int axiom = problem.getAxioms()[axiomIndex];
    if (terms.getKind(axiom) == Kind.DATA_ASSERTION || !terms.containsData(axiom)) {
      return true;
    }
    IntList unknownValues = new IntList();
    terms.forEachSubterm(axiom, unknownValues::add);
    unknownValues.retainIf(
        term -> terms.getKind(term) == Kind.LITERAL && ranges.parseLiteral(term) == null);
    if (unknownValues.isEmpty()) {
      return true;
    }
    approximatedSources.add(problem.getAxiomList().getSource(axiomIndex));
    unknownValues.stream()
        .forEach(value -> approximatedFamilies.add(families.getFamilyOfUnknownValue(value)));
    return bound == Bound.STRONGER || terms.getKind(axiom) != Kind.RULE;
  }

  /** Puts each unknown value into its own datatype, as the value of a fresh property. */
  @Override
  protected void emitFinalAxioms() {
    for (DataFamily encodedFamily : List.copyOf(layouts.keySet())) {
      family = encodedFamily;
      for (int literal : family.unknownValues.keySet()) {
        int datatype = terms.getLiteral(literal).getDatatype();
        if (family.unknownDatatypes.contains(datatype)) {
          int property = terms.createFresh(Kind.DATA_PROPERTY);
          int subject = terms.createFresh(Kind.ANONYMOUS_INDIVIDUAL);
          emit(terms.intern(Kind.DATA_ASSERTION, property, subject, rewriteLiteral(literal)));
          emit(factory.classAssertion(terms.intern(Kind.DATA_ALL, property, datatype), subject));
        }
      }
    }
  }

  private IntegerLayout getLayout() {
    return layouts.computeIfAbsent(family, key -> createLayout());
  }

  private IntegerLayout createLayout() {
    // Rules and keys compare the values of named individuals; unknown values occupy values too.
    boolean comparesElements =
        problem.getExpressivity(cancellation).hasAny(Construct.RULE, Construct.KEY);
    long elementCount =
        1L + family.unknownValues.size() + (comparesElements ? problem.getIndividuals().length : 0);
    boolean guessesValues = bound == Bound.STRONGER && approximatedFamilies.contains(family);
    return new IntegerLayout(
        terms,
        family,
        new ValueGuess(family, guessesValues, cancellation),
        family.getSufficientSize(elementCount),
        cancellation);
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    if (!terms.containsData(axiom)) {
      emit(axiom);
      return;
    }
    super.rewriteAxiom(axiom);
    if (terms.getKind(axiom) == Kind.DATA_ASSERTION
        && approximatedFamilies.contains(family)
        && getLayout().encodeLiteral(terms.getOperand(axiom, 2)) == ABSENT) {
      super.rewriteAxiom(new Demands(terms).toClassAssertion(axiom));
    }
  }

  @Override
  protected int rewriteAtom(int atom, boolean inHead) {
    family = families.getFamilyOfRules();
    return super.rewriteAtom(atom, inHead);
  }

  /** A fresh name distinguishes the property from an object property with the same IRI. */
  @Override
  protected int rewriteDataProperty(int property) {
    family = families.getFamily(property);
    return renamedProperties.computeIfAbsent(
        property, key -> terms.createFresh(Kind.DATA_PROPERTY));
  }

  @Override
  protected int rewriteDataRange(int range, boolean positive) {
    if (terms.getKind(range) == Kind.DATA_ONE_OF) {
      return encodeEnumeration(range);
    }
    return ranges.isAtom(range) && range != TOP_DATATYPE && !ranges.isUnknownDatatype(range)
        ? getLayout().encodeAtom(range, positive)
        : super.rewriteDataRange(range, positive);
  }

  private int encodeEnumeration(int enumeration) {
    IntList numbers = new IntList();
    IntList alternatives = new IntList();
    for (int literal : terms.getOperands(enumeration)) {
      int number = getLayout().encodeLiteral(literal);
      int datatype = terms.getLiteral(literal).getDatatype();
      if (number != ABSENT) {
        numbers.add(number);
      } else if (family.unknownDatatypes.contains(datatype)) {
        alternatives.add(factory.dataAnd(getDatatypeOf(literal), datatype));
      } else {
        alternatives.add(getDatatypeOf(literal));
      }
    }
    if (!numbers.isEmpty()) {
      alternatives.add(terms.intern(Kind.DATA_ONE_OF, numbers.toArray()));
    }
    return factory.dataOr(alternatives.toArray());
  }

  @Override
  protected int rewriteLiteral(int literal) {
    int number = getLayout().encodeLiteral(literal);
    // HermiT distinguishes unknown values by their lexical forms alone.
    return number == ABSENT
        ? factory.internLiteral("unknown" + literal, getDatatypeOf(literal))
        : number;
  }

  private int getDatatypeOf(int unknownValue) {
    return datatypesByUnknownValue.computeIfAbsent(
        unknownValue, key -> terms.createFresh(Kind.DATATYPE));
  }
}
