package org.r2o2.core.preprocess.modules;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;

/**
 * Extracts locality modules of core axioms. The module for some classes determines their
 * superclasses, the types of individuals, and whether the axioms are consistent.
 */
public final class ModuleExtractor {
  /** Removing a property from a signature tends to remove many classes too. */
  private static final int PROPERTY_COST = 1000;

  private final Problem problem;
  private final TermTable terms;
  private final int[] axioms;
  private final CancellationToken cancellation;

  /** For each class and property, the indexes of the axioms that mention it. */
  private IntList[] axiomIndexesBySymbol;

  public ModuleExtractor(Problem problem, CancellationToken cancellation) {
    this.problem = problem;
    terms = problem.getTerms();
    axioms = problem.getAxioms();
    this.cancellation = cancellation;
  }

  /** The problem restricted to the module for these classes. */
  public Problem extractModule(int... seedClasses) {
    BitSet signature = new BitSet();
    Arrays.stream(seedClasses).forEach(signature::set);
    return restrictTo(closeSignature(signature, createLocality(signature)));
  }

  /** The problem restricted to the axioms that constrain an arbitrary anonymous element. */
  public Problem extractAnonymousModule() {
    BitSet signature = new BitSet();
    return restrictTo(closeSignature(signature, createLocality(signature).withEmptyNominals()));
  }

  /**
   * The problem's classes whose modules may need an axiom outside a fragment. The other classes
   * form what MORe calls an L-signature, found by removing symbols until all other axioms are
   * local.
   */
  public int[] findClassesOutside(int[] fragmentAxioms) {
    buildIndex();
    BitSet fragment = new BitSet();
    Arrays.stream(fragmentAxioms).forEach(fragment::set);
    BitSet global = new BitSet();
    closeSignature(global, createLocality(global));
    BitSet removed = new BitSet();
    Locality locality =
        new Locality(
            terms,
            symbol -> !removed.get(symbol),
            symbol -> global.get(symbol) ? Locality.NOT_REMOVABLE : getRemovalCost(symbol));
    Deque<Integer> pending = new ArrayDeque<>();
    Deque<Integer> deferred = new ArrayDeque<>();
    IntStream.range(0, axioms.length).filter(i -> !fragment.get(axioms[i])).forEach(pending::add);
    while (!pending.isEmpty() || !deferred.isEmpty()) {
      cancellation.throwIfCancelled();
      // Forced removals go first, because they often make a choice unnecessary.
      boolean mayChoose = pending.isEmpty();
      int index = (mayChoose ? deferred : pending).pop();
      int[] removal = locality.findRemoval(axioms[index]);
      if (removal == null) {
        return problem.getClasses();
      }
      if (removal.length > 0 && locality.hadAlternatives() && !mayChoose) {
        deferred.add(index);
        continue;
      }
      for (int symbol : removal) {
        if (!removed.get(symbol)) {
          removed.set(symbol);
          axiomIndexesBySymbol[symbol].stream().forEach(pending::add);
        }
      }
    }
    return Arrays.stream(problem.getClasses()).filter(removed::get).toArray();
  }

  private int getRemovalCost(int symbol) {
    return axiomIndexesBySymbol[symbol].size()
        * (terms.getKind(symbol) == Kind.CLASS ? 1 : PROPERTY_COST);
  }

  private Locality createLocality(BitSet signature) {
    return new Locality(terms, signature::get, symbol -> Locality.NOT_REMOVABLE);
  }

  private Problem restrictTo(BitSet axiomIndexes) {
    return problem.withAxioms(problem.getAxiomList().filterByIndex(axiomIndexes::get));
  }

  /**
   * Extends the signature to that of its module, and returns the indexes of the module's axioms.
   */
  private BitSet closeSignature(BitSet signature, Locality locality) {
    BitSet module = new BitSet();
    BitSet pending = new BitSet();
    pending.set(0, axioms.length);
    IntConsumer addSymbol =
        symbol -> {
          if (isSymbol(symbol) && !signature.get(symbol)) {
            signature.set(symbol);
            IntList indexes = axiomIndexesBySymbol[symbol];
            for (int i = 0; i < indexes.size(); i++) {
              pending.set(indexes.get(i));
            }
          }
        };
    // A sweep in index order checks an axiom with many symbols once, not once per symbol.
    for (int i = pending.nextSetBit(0); i >= 0; i = findNextCyclic(pending, i)) {
      cancellation.throwIfCancelled();
      pending.clear(i);
      if (!module.get(i) && locality.findRemoval(axioms[i]) == null) {
        buildIndex();
        module.set(i);
        terms.forEachSubterm(axioms[i], addSymbol);
      }
    }
    return module;
  }

  private static int findNextCyclic(BitSet bits, int fromIndex) {
    int next = bits.nextSetBit(fromIndex);
    return next >= 0 ? next : bits.nextSetBit(0);
  }

  /**
   * Runs on demand: in most ontologies without individuals, the module for consistency is empty.
   */
  private void buildIndex() {
    if (axiomIndexesBySymbol != null) {
      return;
    }
    axiomIndexesBySymbol = new IntList[terms.size()];
    for (int i = 0; i < axioms.length; i++) {
      cancellation.throwIfCancelled();
      int axiomIndex = i;
      terms.forEachSubterm(axioms[i], subterm -> addToIndex(subterm, axiomIndex));
    }
  }

  private void addToIndex(int term, int axiomIndex) {
    if (isSymbol(term)) {
      if (axiomIndexesBySymbol[term] == null) {
        axiomIndexesBySymbol[term] = new IntList();
      }
      axiomIndexesBySymbol[term].add(axiomIndex);
    }
  }

  private boolean isSymbol(int term) {
    Kind kind = terms.getKind(term);
    return kind == Kind.CLASS || kind == Kind.OBJECT_PROPERTY || kind == Kind.DATA_PROPERTY;
  }
}
