package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;

/** Ranks axioms by the number of classes that become satisfiable if one of them is removed. */
public final class RepairRanking {
  private RepairRanking() {}

  /**
   * Returns the best {@code maxCount} candidates, the best first, each with its exact count. One
   * that repairs no class is left out.
   */
  public static Map<OWLAxiom, Integer> rankRepairs(
      Justifier justifier,
      Collection<OWLClass> unsatisfiable,
      Collection<OWLAxiom> candidates,
      int maxCount) {
    return Justifier.runInterruptibly(() -> {
      Map<Integer, IntList> goalsByCandidate =
          findDependentGoals(justifier, unsatisfiable, candidates);
      List<Integer> order = new ArrayList<>(goalsByCandidate.keySet());
      order.sort(Comparator.comparingInt(axiom -> -goalsByCandidate.get(axiom).size()));
      Map<Integer, Integer> countsByAxiom = new HashMap<>();
      List<Integer> best = new ArrayList<>();
      for (int axiom : order) {
        // The number of dependent classes bounds the count, so most candidates need no reasoning.
        IntList goals = goalsByCandidate.get(axiom);
        if (goals.size()
            <= (best.size() < maxCount ? 0 : countsByAxiom.get(best.get(maxCount - 1)))) {
          break;
        }
        countsByAxiom.put(axiom, countRepairedClasses(justifier, axiom, goals));
        if (countsByAxiom.get(axiom) > 0) {
          best.add(axiom);
          best.sort(Comparator.comparingInt(other -> -countsByAxiom.get(other)));
        }
      }
      Map<OWLAxiom, Integer> ranking = new LinkedHashMap<>();
      best.stream()
          .limit(maxCount)
          .forEach(axiom -> ranking.put(justifier.store.toAxiom(axiom), countsByAxiom.get(axiom)));
      return ranking;
    });
  }

  /** For each candidate, the unsatisfiability axioms whose traces contain it. */
  private static Map<Integer, IntList> findDependentGoals(
      Justifier justifier, Collection<OWLClass> unsatisfiable, Collection<OWLAxiom> candidates) {
    Map<Integer, IntList> goalsByCandidate = new LinkedHashMap<>();
    candidates.forEach(axiom -> goalsByCandidate.put(justifier.store.toTerm(axiom), new IntList()));
    AxiomStore store = justifier.store;
    IntSet classes = new IntSet();
    store.toTerms(new TreeSet<>(unsatisfiable)).stream().forEach(classes::insert);
    // Most classes follow from their told axioms and an earlier support, which is a small problem.
    IntSet likelyAxioms = new IntSet();
    Arrays.stream(store.axioms)
        .filter(axiom -> isToldAxiom(store.terms, axiom, classes))
        .forEach(likelyAxioms::insert);
    candidates.forEach(axiom -> likelyAxioms.insert(store.toTerm(axiom)));
    for (int member : classes.toArray()) {
      int goal = new TermFactory(store.terms).subClassOf(member, TermTable.NOTHING);
      IntList support = justifier.finder.findSupport(goal, likelyAxioms);
      support = support != null ? support : justifier.finder.findSupport(goal);
      for (int axiom : support == null ? IntList.NONE : support.toArray()) {
        likelyAxioms.insert(axiom);
        if (goalsByCandidate.containsKey(axiom)) {
          goalsByCandidate.get(axiom).add(goal);
        }
      }
    }
    return goalsByCandidate;
  }

  private static boolean isToldAxiom(TermTable terms, int axiom, IntSet classes) {
    return terms.getKind(axiom) == Kind.SUBCLASS_OF
        ? classes.contains(terms.getOperand(axiom, 0))
        : terms.getKind(axiom) == Kind.EQUIVALENT_CLASSES
            && Arrays.stream(terms.getOperands(axiom)).anyMatch(classes::contains);
  }

  private static int countRepairedClasses(Justifier justifier, int removedAxiom, IntList goals) {
    AxiomStore store = justifier.store;
    IntList axioms = store.extractModule(goals.toArray());
    axioms.retainIf(axiom -> axiom != removedAxiom);
    int[] classes = goals.stream().map(goal -> store.terms.getOperand(goal, 0)).toArray();
    return classes.length
        - UnsatisfiableClassFinder.selectUnsatisfiable(justifier, axioms, classes).length;
  }
}
