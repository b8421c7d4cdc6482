package org.r2o2.core.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.util.UndoLog;

/**
 * The individuals of the current model. It is updated in place, and records what to check again.
 */
public final class AboxModel {
  private final UndoLog undoLog;
  private final List<Individual> individuals = new ArrayList<>();
  private final List<Individual> unchecked = new ArrayList<>();

  /** The individuals whose labels the construction of an unnamed element has ever read. */
  private final BitSet consulted = new BitSet();

  private long version = 1;
  private long latestVersion = 1;

  public AboxModel(UndoLog undoLog) {
    this.undoLog = undoLog;
  }

  public int size() {
    return individuals.size();
  }

  public Individual getIndividual(int index) {
    return individuals.get(index);
  }

  /** Identifies the labels that unnamed elements were fitted to; never 0. */
  public long getVersion() {
    return version;
  }

  /** Returns an individual whose label an unnamed element is about to depend on. */
  public Individual consult(int index) {
    consulted.set(index);
    return individuals.get(index);
  }

  public void addIndividual() {
    undoLog.add(individuals, new Individual(individuals.size(), undoLog.getDepth()));
  }

  /**
   * Replaces an individual's labels.
   *
   * @param hasNewBase whether an edit has changed the context below the labels
   */
  public void setLabels(
      Individual individual, ConceptSet label, ConceptSet certainLabel, boolean hasNewBase) {
    beginChange(individual);
    if (hasNewBase || individual.label == null || !haveSameAtoms(individual.label, label)) {
      individual.hasUncheckedAtoms = true;
      if (consulted.get(individual.index)) {
        long previous = version;
        version = ++latestVersion;
        undoLog.record(() -> version = previous);
      }
    }
    individual.label = label;
    individual.certainLabel = certainLabel;
  }

  /** Must precede a change to the individual's fields. */
  public void beginChange(Individual individual) {
    if (individual.scopeDepth != undoLog.getDepth()) {
      save(individual);
    }
    if (individual.checkedEdges == null) {
      individual.checkedEdges = individual.edges;
      unchecked.add(individual);
      undoLog.record(unchecked::clear);
    }
  }

  /** Returns the individuals that have changed since the last call. */
  public List<Individual> takeUnchecked() {
    List<Individual> taken = new ArrayList<>(unchecked);
    unchecked.clear();
    return taken;
  }

  /** A scope opens only on a checked model, so that is the state to restore. */
  private void save(Individual individual) {
    ConceptSet label = individual.label;
    ConceptSet certainLabel = individual.certainLabel;
    List<? extends Element.Edge> edges = individual.edges;
    Individual representative = individual.representative;
    boolean isMerged = individual.isMerged;
    int scopeDepth = individual.scopeDepth;
    individual.scopeDepth = undoLog.getDepth();
    undoLog.record(() -> {
      individual.label = label;
      individual.certainLabel = certainLabel;
      individual.edges = edges;
      individual.representative = representative;
      individual.isMerged = isMerged;
      individual.checkedEdges = null;
      individual.hasUncheckedAtoms = false;
      individual.scopeDepth = scopeDepth;
    });
  }

  private static boolean haveSameAtoms(ConceptSet first, ConceptSet second) {
    return first == second || isSubset(first, second) && isSubset(second, first);
  }

  /** Ignores the atoms of the search, which stand for edges. */
  private static boolean isSubset(ConceptSet subset, ConceptSet superset) {
    for (ConceptSet layer = subset; !superset.hasLayer(layer); layer = layer.base) {
      for (int i = 0; i < layer.atoms.size(); i++) {
        if (!ClauseIndex.isSearchAtom(layer.atoms.get(i))
            && !superset.contains(layer.atoms.get(i))) {
          return false;
        }
      }
    }
    return true;
  }
}
