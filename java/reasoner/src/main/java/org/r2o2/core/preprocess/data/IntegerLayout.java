package org.r2o2.core.preprocess.data;

import static org.r2o2.core.ir.TermTable.ABSENT;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.datatypes.Cardinality;
import org.r2o2.core.datatypes.Datatype;
import org.r2o2.core.datatypes.Facet;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * Maps the regions of one {@link DataFamily} to consecutive intervals of natural numbers of the
 * same size, or of a size that the problem cannot distinguish from it. Values outside every
 * partition correspond to all remaining data values.
 */
final class IntegerLayout {
  private final TermTable terms;
  private final TermFactory factory;
  private final DataFamily family;
  private final ValueGuess guess;
  private final int integerDatatype;
  private final Map<Object, BigInteger> numbersByValue = new HashMap<>();

  /** For each partition, where each of its regions starts and where the last one ends. */
  private final Map<Partition, List<BigInteger>> boundariesByPartition = new HashMap<>();

  private BigInteger nextNumber = BigInteger.ZERO;

  IntegerLayout(
      TermTable terms,
      DataFamily family,
      ValueGuess guess,
      Cardinality sufficientSize,
      CancellationToken cancellation) {
    this.terms = terms;
    factory = new TermFactory(terms);
    this.family = family;
    this.guess = guess;
    integerDatatype = family.ranges.internDatatype(Datatype.INTEGER);
    for (Partition partition : family.partitions.values()) {
      List<BigInteger> boundaries = new ArrayList<>(List.of(nextNumber));
      for (Region region : partition.getRegions()) {
        cancellation.throwIfCancelled();
        guess.listMembers(region).forEach(this::assignNumber);
        nextNumber =
            nextNumber.add(guess.countAnonymousValues(region, sufficientSize).toBigInteger());
        boundaries.add(nextNumber);
      }
      boundariesByPartition.put(partition, boundaries);
    }
    guess.getUnpartitionedLiterals().forEach(this::assignNumber);
  }

  /** ABSENT for an unknown value that has no guess. */
  int encodeLiteral(int literal) {
    BigInteger number = numbersByValue.get(guess.identifyValue(literal));
    return number == null ? ABSENT : internInteger(number);
  }

  /**
   * Encodes a known datatype other than rdfs:Literal, or a datatype restriction. Both polarities
   * get the same set, in the form that is a conjunction for them, because a reasoner branches on
   * unions.
   */
  int encodeAtom(int atom, boolean positive) {
    Partition partition = family.getPartition(atom);
    int atomIndex = partition.getAtomIndex(atom);
    List<BigInteger> boundaries = boundariesByPartition.get(partition);
    BitSet included = new BitSet();
    for (int index = 0; index < partition.getRegions().size(); index++) {
      included.set(index, partition.getRegions().get(index).atoms.get(atomIndex));
    }
    IntList intervals = createIntervals(included, boundaries);
    if (!positive || intervals.size() < 2) {
      return factory.dataOr(intervals.toArray());
    }
    BitSet hull = new BitSet();
    hull.set(included.nextSetBit(0), included.length());
    IntList conjuncts = createIntervals(hull, boundaries);
    hull.andNot(included);
    createIntervals(hull, boundaries).stream().forEach(gap -> conjuncts.add(factory.dataNot(gap)));
    return factory.dataAnd(conjuncts.toArray());
  }

  private void assignNumber(Object identifier) {
    numbersByValue.put(identifier, nextNumber);
    nextNumber = nextNumber.add(BigInteger.ONE);
  }

  /** One interval for each run of consecutive regions. */
  private IntList createIntervals(BitSet regions, List<BigInteger> boundaries) {
    IntList intervals = new IntList();
    int first = regions.nextSetBit(0);
    while (first >= 0) {
      int end = regions.nextClearBit(first);
      int minimum = internInteger(boundaries.get(first));
      int maximum = internInteger(boundaries.get(end).subtract(BigInteger.ONE));
      intervals.add(
          terms.intern(
              Kind.DATATYPE_RESTRICTION,
              integerDatatype,
              family.ranges.internFacetRestriction(Facet.MIN_INCLUSIVE, minimum),
              family.ranges.internFacetRestriction(Facet.MAX_INCLUSIVE, maximum)));
      first = regions.nextSetBit(end);
    }
    return intervals;
  }

  /**
   * The leading zero keeps the OWL API from storing the number as an int, whose comparison with an
   * integer beyond 32 bits throws.
   */
  private int internInteger(BigInteger number) {
    return factory.internLiteral("0" + number, integerDatatype);
  }
}
