package org.r2o2.core.preprocess;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.EnumSet;
import java.util.Set;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataFamilies;
import org.r2o2.core.preprocess.data.IncrementalDataTranslator;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.preprocess.roles.RoleBox;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * Translates input that arrives after an ontology was encoded, and is interned in the same table,
 * into the core language . It refuses input that would violate a precondition of the passes over
 * the whole ontology.
 *
 * <p>Its state never changes and refers to no later term, so the table may be truncated after a
 * call. Results are compositional: any of them may be combined in one query or ontology. They may
 * contain fresh classes. If the encoding is a stronger bound, it stays one.
 */
public final class IncrementalPreprocessor {
  private static final Set<Kind> EDITABLE_KINDS =
      EnumSet.of(
          Kind.SUBCLASS_OF,
          Kind.EQUIVALENT_CLASSES,
          Kind.DISJOINT_CLASSES,
          Kind.DISJOINT_UNION,
          Kind.OBJECT_PROPERTY_DOMAIN,
          Kind.OBJECT_PROPERTY_RANGE,
          Kind.FUNCTIONAL,
          Kind.INVERSE_FUNCTIONAL);

  private final TermTable terms;
  private final PreparedProblem prepared;
  private final RoleBox roleBox;
  private final IncrementalDataTranslator dataTranslator;
  private final DataFamilies encodedFamilies;
  private final int namedClass;

  private final boolean omitsInapplicableRules;

  IncrementalPreprocessor(
      PreparedProblem prepared, RoleBox roleBox, RuleRollUp rules, DataFamilies encodedFamilies) {
    this.encodedFamilies = encodedFamilies;
    terms = prepared.getProblem().getTerms();
    this.prepared = prepared;
    this.roleBox = roleBox;
    dataTranslator = new IncrementalDataTranslator(terms, prepared.dataRelevance, encodedFamilies);
    namedClass = rules == null ? ABSENT : rules.getNamedClass();

    omitsInapplicableRules = rules != null && rules.omitsInapplicableRules();
  }

  /**
   * Translates a class expression of a query. Subterms of the result may be shared, so a caller
   * that traverses it must memoize.
   *
   * @param positive true if the query asserts the expression, false if it asserts the complement of
   *     the result
   * @return {@link TermTable#ABSENT} if there is no exact translation
   */
  public int translateExpression(int expression, boolean positive) {
    try {
      return dataTranslator.translateExpression(
          new RestrictedNormalizer(true).rewrite(expression, positive), positive);
    } catch (UnsupportedAxiomsException e) {
      return ABSENT;
    }
  }

  /**
   * Translates an axiom that is added or removed. The result is always the same, and is what the
   * encoded problem contains for the axiom. Other axioms may have the same core axioms, so the
   * caller must count their occurrences.
   *
   * @return null if the ontology has to be preprocessed again
   */
  public int[] translateAxiom(int axiom) {
    Kind kind = terms.getKind(axiom);

    if (!EDITABLE_KINDS.contains(kind) && !kind.isAssertion()) {
      return null;
    }
    try {
      AxiomList normalized = new RestrictedNormalizer(false).rewriteAll(AxiomList.of(axiom));
      return dataTranslator.translateAxioms(normalized).asArray();
    } catch (UnsupportedAxiomsException e) {
      return null;
    }
  }

  /**
   * The core axioms to add when a named individual enters the signature or a query, and to remove
   * when it leaves.
   *
   * @return null if a new individual requires the ontology to be preprocessed again
   */
  public int[] describeIndividual(int individual) {
    if (omitsInapplicableRules) {
      return null;
    }
    return namedClass == ABSENT
        ? IntList.NONE
        : new int[] {terms.intern(Kind.CLASS_ASSERTION, namedClass, individual)};
  }

  /**
   * Whether the ontology has to be preprocessed again if the individual leaves its signature.
   * Otherwise it suffices to remove the axioms of {@link #describeIndividual}.
   */
  public boolean dependsOnIndividual(int individual) {
    return individual == prepared.hubIndividual;
  }

  /**
   * Whether elements represent data values. If so, the caller must confirm after each edit that
   * nominals do not bound the domain.
   */
  public boolean requiresSpareElements() {
    return encodedFamilies != null;
  }

  /** The data property and its told superproperties. */
  public int[] listSuperProperties(int dataProperty) {
    return prepared.dataRelevance.listSuperProperties(dataProperty);
  }

  /** Whether the data property has become an object property. */
  public boolean isEncoded(int dataProperty) {
    return encodedFamilies != null && encodedFamilies.contains(dataProperty);
  }

  /** Whether the engine gets every value of the data property, because none is harmless. */
  public boolean keepsAllValues(int dataProperty) {
    return prepared.dataRelevance.keepsAllValues(dataProperty);
  }

  /** Normalizes without the steps that introduce names or need further axioms. */
  private final class RestrictedNormalizer extends Normalizer {
    private final boolean isQuery;

    RestrictedNormalizer(boolean isQuery) {
      super(
          IncrementalPreprocessor.this.terms,
          IntList.NONE,
          prepared.definitionsByDatatype,
          new CancellationToken());
      this.isQuery = isQuery;
      // In an axiom, each occurrence must be seen to find the nested exact cardinalities.
      if (isQuery) {
        enableMemoization();
      }
    }

    @Override
    int nameNestedFiller(int filler) {
      if (!isQuery) {
        throw createUnsupportedException("a nested exact cardinality needs a fresh name");
      }
      return filler;
    }

    @Override
    int replaceBuiltInProperty(int builtIn) {
      throw createUnsupportedException("owl:topObjectProperty needs a property chain");
    }

    @Override
    protected int rewriteExpression(int expression, boolean positive) {
      int result = super.rewriteExpression(expression, positive);
      Kind kind = terms.getKind(result);
      if ((kind.hasCardinality() || kind == Kind.SELF)
          && roleBox.isComplexProperty(terms.getOperand(result, 0))) {
        throw createUnsupportedException("the restriction needs a simple property");
      }
      return result;
    }
  }
}
