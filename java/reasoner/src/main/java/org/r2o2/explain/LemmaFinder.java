package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.Bound;
import org.r2o2.core.preprocess.rewriting.UnsupportedAxiomsException;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.Threads;

/**
 * Finds the simple statements that proper subsets of a justification entail. It classifies names
 * for their two sides once without each axiom; the axioms whose removal loses a lemma are its
 * <em>support</em>.
 */
final class LemmaFinder {
  /** Names for nominals and restrictions can make a small justification very hard to classify. */
  private static final long TIMEOUT_MILLIS = 10_000;

  private final CancellationToken timeout = new CancellationToken();
  private final TermTable terms;
  private final TermFactory factory;
  private final IntList axioms;

  // A lemma says that a subject is a subclass of a predicate.
  private final IntSet subjects = new IntSet();
  private final IntSet predicates = new IntSet();

  /** Stands for any class, so that a subsumption between restrictions is one between properties. */
  private final int marker;

  LemmaFinder(TermTable terms, IntList justification, int goal) {
    this.terms = terms;
    factory = new TermFactory(terms);
    axioms = justification;
    marker = terms.createFresh(Kind.CLASS);
    collectSides(IntList.of(goal).addAll(justification).toArray());
  }

  /**
   * Each lemma with the indexes of its support, which has at least two axioms. There is none if the
   * engine gives up, or after the timeout.
   */
  Map<Integer, BitSet> findSupportsByLemma() {
    Future<?> timer = Threads.scheduleOnce(TIMEOUT_MILLIS, timeout::cancel);
    try {
      return computeSupports();
    } catch (CancellationException e) {
      Justifier.checkInterrupt();
      return Map.of();
    } finally {
      timer.cancel(false);
    }
  }

  private Map<Integer, BitSet> computeSupports() {
    Map<Long, BitSet> dispensableByPair = new LinkedHashMap<>();
    Map<Integer, BitSet> dispensableByEmptySubject = new HashMap<>();
    for (int removed = 0; removed < axioms.size(); removed++) {
      List<IntList> entailed = classifyWithout(removed);
      if (entailed.isEmpty()) {
        return Map.of();
      }
      for (int i = 0; i < entailed.size(); i++) {
        IntList found = entailed.get(i);
        if (found == null) {
          dispensableByEmptySubject.computeIfAbsent(i, unused -> new BitSet()).set(removed);
          found = IntList.of(TermTable.NOTHING);
        }
        for (int predicate : found.toArray()) {
          dispensableByPair
              .computeIfAbsent(LongIntMap.packPair(i, predicate), unused -> new BitSet())
              .set(removed);
        }
      }
    }
    Map<Integer, BitSet> supportsByLemma = new LinkedHashMap<>();
    dispensableByPair.forEach((pair, dispensable) -> {
      int subjectIndex = (int) (pair >> Integer.SIZE);
      BitSet support = new BitSet();
      support.set(0, axioms.size());
      support.andNot(dispensable);
      support.andNot(dispensableByEmptySubject.getOrDefault(subjectIndex, new BitSet()));
      int lemma =
          support.cardinality() < 2
              ? TermTable.ABSENT
              : toAxiom(subjects.get(subjectIndex), pair.intValue());
      if (lemma != TermTable.ABSENT) {
        supportsByLemma.putIfAbsent(lemma, support);
      }
    });
    return supportsByLemma;
  }

  private void collectSides(int[] roots) {
    IntSet fillers = new IntSet();
    IntSet properties = new IntSet();
    IntSet literals = new IntSet();
    fillers.insert(TermTable.THING);
    for (int root : roots) {
      terms.forEachSubterm(
          root,
          term -> {
            Kind kind = terms.getKind(term);
            if (kind == Kind.NAMED_INDIVIDUAL) {
              fillers.insert(factory.oneOf(term));
            } else if (kind == Kind.CLASS && term != TermTable.NOTHING) {
              fillers.insert(term);
            } else if (kind == Kind.OBJECT_PROPERTY && EngineInput.isSymbol(terms, term)) {
              properties.insert(term);
            } else if (kind == Kind.LITERAL) {
              literals.insert(term);
            } else if (isComplexClass(term)) {
              subjects.insert(term);
              predicates.insert(term);
            }
          });
    }
    for (int filler : fillers.toArray()) {
      subjects.insert(filler);
      predicates.insert(filler);
      properties.stream().forEach(property -> predicates.insert(factory.some(property, filler)));
    }
    for (int property : properties.toArray()) {
      subjects.insert(factory.some(property, marker));
      predicates.insert(factory.some(property, marker));
      predicates.insert(factory.some(factory.inverse(property), marker));
    }
    for (int property : EngineInput.listSymbols(terms, roots, Kind.DATA_PROPERTY)) {
      literals.stream()
          .forEach(
              literal -> predicates.insert(terms.intern(Kind.DATA_HAS_VALUE, property, literal)));
    }
  }

  /** A lemma about an anonymous individual would say only that there is such an element. */
  private boolean isComplexClass(int term) {
    Kind kind = terms.getKind(term);
    return kind.compareTo(Kind.AND) >= 0
        && kind.compareTo(Kind.DATA_EXACT) <= 0
        && !terms.hasSubterm(term, part -> terms.getKind(part) == Kind.ANONYMOUS_INDIVIDUAL);
  }

  /** By subject, its predicates, or null if it is unsatisfiable; empty if the engine gives up. */
  private List<IntList> classifyWithout(int removed) {
    TermCopier copier = new TermCopier(terms);
    TermFactory target = new TermFactory(copier.target);
    IntList input = new IntList();
    IntStream.range(0, axioms.size())
        .filter(i -> i != removed)
        .forEach(i -> input.add(copier.copy(axioms.get(i))));
    IntList names = new IntList();
    LongIntMap predicatesByName = new LongIntMap();
    for (int subject : subjects.toArray()) {
      names.add(copier.target.createFresh(Kind.CLASS));
      input.add(target.subClassOf(names.getLast(), copier.copy(subject)));
    }
    for (int predicate : predicates.toArray()) {
      names.add(copier.target.createFresh(Kind.CLASS));
      input.add(target.subClassOf(copier.copy(predicate), names.getLast()));
      predicatesByName.put(names.getLast(), predicate);
    }
    try {
      Problem problem =
          EngineInput.encode(copier.target, input.toArray(), names.toArray(), Bound.WEAKER)
              .getProblem();
      Engine engine = new Engine(problem, false, 0, timeout);
      List<IntList> entailed = new ArrayList<>();
      engine.run(
          timeout,
          () -> {
            entailed.clear();
            for (int i = 0; engine.isConsistent() && i < subjects.size(); i++) {
              int name = names.get(i);
              List<int[]> groups =
                  engine.classes.findSuperClasses(isPositive -> name, false, false);
              entailed.add(groups == null ? null : selectPredicates(groups, predicatesByName));
            }
          });
      return entailed;
    } catch (IncompleteException | UnsupportedAxiomsException e) {
      Engine.reportIfFault(e);
      return List.of();
    }
  }

  private static IntList selectPredicates(List<int[]> groups, LongIntMap predicatesByName) {
    return IntList.of(
        groups.stream()
            .flatMapToInt(Arrays::stream)
            .map(predicatesByName::get)
            .filter(predicate -> predicate != LongIntMap.ABSENT)
            .sorted()
            .toArray());
  }

  /** The inclusion as the most specific kind of axiom; ABSENT if none can express it. */
  private int toAxiom(int subject, int predicate) {
    boolean isAboutProperty = terms.hasSubterm(subject, term -> term == marker);
    if (isAboutProperty || terms.hasSubterm(predicate, term -> term == marker)) {
      return isAboutProperty && terms.hasSubterm(predicate, term -> term == marker)
          ? terms.intern(
              Kind.SUB_OBJECT_PROPERTY,
              terms.getOperand(subject, 0),
              terms.getOperand(predicate, 0))
          : TermTable.ABSENT;
    }
    if (!isNominal(subject)) {
      return factory.subClassOf(subject, predicate);
    }
    int individual = terms.getOperand(subject, 0);
    if (isNominal(predicate)) {
      return terms.intern(Kind.SAME_INDIVIDUAL, individual, terms.getOperand(predicate, 0));
    }
    Kind kind = terms.getKind(predicate);
    if (kind == Kind.SOME && isNominal(terms.getOperand(predicate, 1))) {
      int object = terms.getOperand(terms.getOperand(predicate, 1), 0);
      return factory.objectAssertion(terms.getOperand(predicate, 0), individual, object);
    }
    return kind == Kind.DATA_HAS_VALUE
        ? terms.intern(
            Kind.DATA_ASSERTION,
            terms.getOperand(predicate, 0),
            individual,
            terms.getOperand(predicate, 1))
        : factory.classAssertion(predicate, individual);
  }

  private boolean isNominal(int term) {
    return terms.getKind(term) == Kind.ONE_OF && terms.getOperandCount(term) == 1;
  }
}
