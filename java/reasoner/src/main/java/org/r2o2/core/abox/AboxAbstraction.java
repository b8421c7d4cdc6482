package org.r2o2.core.abox;

import java.util.Arrays;
import java.util.BitSet;
import org.r2o2.core.clauses.ClauseDelta;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.model.Element;
import org.r2o2.core.model.IndividualGraph;
import org.r2o2.core.rules.RuleLimitException;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.IntList;

/**
 * A model of the assertions in which individuals point to shared contexts, as in abstraction
 * refinement (Glimm, Kazakov, Liebig, Tran and Vialard, 2014). It takes time linear in the number
 * of assertions, because it never backtracks across an edge. After a method has returned false, the
 * abstraction is usable only if {@link #isValid} says so.
 */
public final class AboxAbstraction {
  /** About this many abstractions cost as much as the full model, which follows edits in place. */
  public static final int MAX_BUILD_COUNT = 8;

  public final IndividualGraph graph;

  private final ClauseIndex clauses;
  private final SearchStrategy strategy;
  private final AboxSaturator abox;
  private final ElementAssigner assigner;

  /** The individuals whose certain labels are known to have all their types. */
  private final BitSet settledIndividuals = new BitSet();

  private TypeHierarchy hierarchy;
  private boolean isValid = true;
  private boolean isConsistent = true;
  private int clauseVersion;
  private int atomCount;
  private int version;
  private int strongerBuildCount;

  private AboxAbstraction(Saturator saturator, SearchStrategy strategy) {
    this.strategy = strategy;
    clauses = saturator.clauses;
    abox = new AboxSaturator(saturator, strategy);
    graph = abox.graph;
    assigner = new ElementAssigner(abox);
    clauseVersion = clauses.getVersion();
  }

  /** Whether the clauses are such that an abstraction can be tried. */
  public static boolean isApplicable(ClauseIndex clauses) {
    return (clauses.getRules() == null || !clauses.getRules().hasMarkers())
        && clauses.getConjectureAtom() == ClauseIndex.NONE;
  }

  /** Returns null if the consistency stays open. No scope may be open. */
  public static AboxAbstraction tryBuild(Saturator saturator, SearchStrategy strategy) {
    AboxAbstraction abstraction = new AboxAbstraction(saturator, strategy);
    return abstraction.tryAddIndividuals() ? abstraction : null;
  }

  /** Whether it is a model of the present clauses, or a proof that there is none. */
  public boolean isValid() {
    return isValid && clauseVersion == clauses.getVersion();
  }

  public boolean isConsistent() {
    return isConsistent;
  }

  /** Changes whenever an individual, a label, an edge or a value may have. */
  public int getVersion() {
    return version;
  }

  /** If not, the certain labels with their required edges are the model. */
  public boolean hasSearchedElements() {
    return assigner.hasSearchedElements;
  }

  /** The atoms that the individual has in every model. */
  public Context getCertainLabel(int individual) {
    return abox.getContext(graph.findRepresentative(individual));
  }

  /** The individual in one model, without its edges to individuals and its known data values. */
  public Element getElement(int individual) {
    return assigner.getElement(graph.findRepresentative(individual));
  }

  /** Takes in the individuals that are new; false if the consistency stays open. */
  public boolean tryAddIndividuals() {
    return graph.size() == clauses.nominals.size() || tryUpdate(() -> {});
  }

  /** Follows an edit if that adds only plain assertions, and otherwise becomes invalid. */
  public void addAssertions(ClauseDelta delta) {
    if (isValid && clauseVersion + 1 == clauses.getVersion() && hasOnlyAssertions(delta)) {
      clauseVersion++;
      settledIndividuals.clear();
      tryUpdate(() -> {
        for (int i = 0; i < delta.implications.size(); i += 2) {
          abox.addAssertedAtom(
              clauses.getIndividual(delta.implications.get(i)), delta.implications.get(i + 1));
        }
        for (int i = 0; i < delta.edges.size(); i += 3) {
          abox.readEdge(delta.edges.get(i), delta.edges.get(i + 1), delta.edges.get(i + 2));
        }
      });
    }
  }

  /** Returns whether the certain labels have all types of the individuals afterwards. */
  public boolean trySettleTypes(int[] individuals) {
    IntList open = IntList.of(individuals);
    open.retainIf(individual -> !settledIndividuals.get(individual));
    try {
      TypeSearch search = open.isEmpty() ? null : new TypeSearch(abox, assigner, this::update);
      if (search != null && !search.settle(open.toArray()) && !tryRefuteByEqualities(search)) {
        return false;
      }
    } catch (AbstractionException e) {
      isValid = false;
      return false;
    }
    open.stream().forEach(settledIndividuals::set);
    return true;
  }

  /**
   * The superclasses of a class, itself among them, or null if they stay open.
   *
   * @param candidates all types of an instance of the class
   */
  public int[] findSuperClasses(int atom, int[] candidates) {
    return hierarchy.findSuperClasses(atom, candidates);
  }

  /**
   * A definition, or a clause about an individual of a class expression, could change shared
   * contexts.
   */
  private boolean hasOnlyAssertions(ClauseDelta delta) {
    for (int atom = atomCount; atom < clauses.size(); atom++) {
      byte type = clauses.getType(atom);
      if (type != ClauseIndex.NOMINAL && type != ClauseIndex.CLASS && !graph.isValue(atom)) {
        return false;
      }
    }
    return delta.conjunctions.isEmpty()
        && Arrays.stream(delta.getBodyAtoms())
            .allMatch(body ->
                clauses.getType(body) == ClauseIndex.NOMINAL
                    && !abox.namedElements.isNamed(clauses.getIndividual(body)));
  }

  /** Without unique names, a counterexample to an at-least restriction makes neighbours equal. */
  private boolean tryRefuteByEqualities(TypeSearch search) {
    IntList pairs =
        strongerBuildCount++ < MAX_BUILD_COUNT ? search.proposeEqualities() : new IntList();
    if (pairs.isEmpty()) {
      return false;
    }
    AboxAbstraction stronger = new AboxAbstraction(abox.saturator, strategy);
    stronger.strongerBuildCount = MAX_BUILD_COUNT;
    Runnable addEqualities =
        () -> {
          for (int i = 0; i < pairs.size(); i += 2) {
            stronger.abox.deriveEquality(pairs.get(i), pairs.get(i + 1));
          }
        };
    try {
      return stronger.tryUpdate(addEqualities)
          && stronger.isConsistent
          && search.isRefutedBy(stronger);
    } catch (RuleLimitException e) {
      // The equalities can close a cycle that the ontology lacks.
      return false;
    }
  }

  private boolean tryUpdate(Runnable addFacts) {
    try {
      abox.addIndividuals();
      addFacts.run();
      update();
    } catch (AbstractionException e) {
      isValid = false;
    }
    return isValid;
  }

  private void update() {
    version++;
    hierarchy = new TypeHierarchy(abox, assigner);
    isConsistent = isConsistent && abox.saturate();
    atomCount = clauses.size();
    if (isConsistent) {
      assigner.assignElements(abox.changed.removeAll(), individual -> IntList.NONE);
    }
  }
}
