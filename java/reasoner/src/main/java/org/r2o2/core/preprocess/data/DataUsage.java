package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;

/** Collects how a problem uses its data properties and datatypes. */
final class DataUsage extends AxiomRewriter {
  final DataRanges ranges;

  private final PropertyAxiomPatterns patterns;
  private final Map<Integer, PropertyUsage> usagesByProperty = new LinkedHashMap<>();
  private final IntSet testedDatatypes = new IntSet();
  private final Map<Integer, Integer> unknownValueCounts = new HashMap<>();
  private final Map<Integer, IntSet> illFormedLiteralsBySource = new LinkedHashMap<>();

  /** For each unknown value or datatype, a property that mentions it. */
  private final Map<Integer, PropertyUsage> usagesByUnknown = new HashMap<>();

  /** Rules pass values between properties, so their properties are in one family. */
  private final PropertyUsage ruleUsage = new PropertyUsage(ABSENT);

  /** The property whose data range or literal is being visited. */
  private PropertyUsage currentUsage = ruleUsage;

  private boolean inAssertion;

  DataUsage(Problem problem, CancellationToken cancellation) {
    super(problem.getTerms(), cancellation);
    ranges = new DataRanges(terms);
    patterns = new PropertyAxiomPatterns(terms);
    AxiomList dataAxioms = problem.getAxiomList().filter(terms::containsData);
    rewriteAll(dataAxioms);
  }

  /** The usage of a property; for one that no axiom mentions, an empty usage that is not stored. */
  PropertyUsage getUsage(int property) {
    PropertyUsage usage = usagesByProperty.get(property);
    return usage == null ? new PropertyUsage(property) : usage;
  }

  PropertyUsage getUsageOfUnknownValue(int literal) {
    return usagesByUnknown.get(literal);
  }

  PropertyUsage getRuleUsage() {
    return ruleUsage;
  }

  Collection<PropertyUsage> getPropertyUsages() {
    return usagesByProperty.values();
  }

  /** Whether some axiom has membership in the unknown datatype as a condition. */
  boolean isTested(int datatype) {
    return testedDatatypes.contains(datatype);
  }

  boolean hasUnknowns(PropertyUsage property) {
    return usagesByUnknown.containsValue(property);
  }

  boolean hasUnknowns() {
    return !usagesByUnknown.isEmpty();
  }

  int countOccurrences(int unknownValue) {
    return unknownValueCounts.getOrDefault(unknownValue, 0);
  }

  Map<Integer, IntSet> getIllFormedLiterals() {
    return illFormedLiteralsBySource;
  }

  @Override
  protected void emit(int axiom) {}

  @Override
  protected void rewriteAxiom(int axiom) {
    Kind kind = patterns.match(axiom);
    inAssertion = kind == Kind.DATA_ASSERTION;
    switch (kind) {
      case DATA_PROPERTY_RANGE:
        currentUsage = addUsage(patterns.getProperty(axiom));
        currentUsage.ranges.add(patterns.getDomainOrRange(axiom));
        rewriteDataRange(patterns.getDomainOrRange(axiom), true);
        break;
      case DATA_PROPERTY_DOMAIN:
        PropertyUsage usage = addUsage(patterns.getProperty(axiom));
        int domain = patterns.getDomainOrRange(axiom);
        usage.domains.add(domain);
        // A domain is copied to where values are demanded, so it must not demand any itself.
        usage.tested |= terms.containsData(domain);
        rewrite(domain, true);
        break;
      case SUB_DATA_PROPERTY:
        PropertyUsage subproperty = addUsage(terms.getOperand(axiom, 0));
        PropertyUsage superproperty = addUsage(terms.getOperand(axiom, 1));
        subproperty.parents.add(superproperty);
        subproperty.joinFamily(superproperty);
        break;
      default:
        super.rewriteAxiom(axiom);
        if (inAssertion) {
          currentUsage.demands.add(axiom);
        } else if (kind == Kind.DISJOINT_DATA_PROPERTIES || kind == Kind.HAS_KEY) {
          markTested(axiom, kind);
        }
    }
  }

  private void markTested(int axiom, Kind kind) {
    for (int operand : terms.getOperands(axiom)) {
      if (terms.getKind(operand) == Kind.DATA_PROPERTY) {
        addUsage(operand).tested = true;
        if (kind == Kind.DISJOINT_DATA_PROPERTIES) {
          addUsage(operand).joinFamily(currentUsage);
        }
      }
    }
  }

  @Override
  protected int rewriteAtom(int atom, boolean inHead) {
    currentUsage = ruleUsage;
    if (terms.getKind(atom) == Kind.BUILT_IN_ATOM) {
      Arrays.stream(terms.getOperands(atom))
          .filter(operand ->
              terms.getKind(operand) == Kind.LITERAL && ranges.parseLiteral(operand) == null)
          .forEach(this::rewriteLiteral);
    }
    if (terms.getKind(atom) == Kind.DATA_PROPERTY_ATOM) {
      PropertyUsage usage = addUsage(terms.getOperand(atom, 0));
      usage.joinFamily(ruleUsage);
      usage.tested = true;
      usage.derived |= inHead;
    }
    return super.rewriteAtom(atom, inHead);
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    if (kind.isDataRestriction()) {
      PropertyUsage usage = addUsage(terms.getOperand(expression, 0));
      if (kind.isExistential(positive)) {
        usage.demands.add(expression);
      } else if (kind.hasCardinality()) {
        usage.counted = true;
      } else {
        usage.tested = true;
      }
    }
    return terms.containsData(expression)
        ? super.rewriteExpression(expression, positive)
        : expression;
  }

  @Override
  protected int rewriteDataProperty(int property) {
    currentUsage = addUsage(property);
    return property;
  }

  @Override
  protected int rewriteDataRange(int range, boolean positive) {
    if (ranges.isAtom(range)) {
      currentUsage.sourcesByAtom.putIfAbsent(range, getCurrentSource());
    }
    if (terms.getKind(range) == Kind.DATATYPE_RESTRICTION) {
      for (int facetRestriction : terms.getOperandsFrom(range, 1)) {
        currentUsage.constants.insert(terms.getOperand(facetRestriction, 1));
      }
    } else if (ranges.isUnknownDatatype(range)) {
      joinUsagesOf(range);
      if (!positive) {
        testedDatatypes.insert(range);
      }
    }
    return super.rewriteDataRange(range, positive);
  }

  @Override
  protected int rewriteLiteral(int literal) {
    currentUsage.literals.add(literal);
    if (!inAssertion) {
      currentUsage.constants.insert(literal);
    }
    if (ranges.parseLiteral(literal) == null) {
      joinUsagesOf(literal);
      unknownValueCounts.merge(literal, 1, Integer::sum);
      if (ranges.isIllFormed(literal)) {
        illFormedLiteralsBySource
            .computeIfAbsent(getCurrentSource(), source -> new IntSet())
            .insert(literal);
      } else {
        joinUsagesOf(terms.getLiteral(literal).getDatatype());
      }
    }
    return literal;
  }

  private PropertyUsage addUsage(int property) {
    return usagesByProperty.computeIfAbsent(property, PropertyUsage::new);
  }

  /** What one property implies about an unknown value or datatype holds for all others too. */
  private void joinUsagesOf(int unknown) {
    usagesByUnknown.computeIfAbsent(unknown, key -> currentUsage).joinFamily(currentUsage);
  }
}
