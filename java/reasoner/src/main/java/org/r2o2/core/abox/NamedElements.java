package org.r2o2.core.abox;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.model.Individual;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.ModelBuilder;
import org.r2o2.core.search.SatisfiabilityNode;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.IntList;

/**
 * Constructs elements for the abstraction. They may lead to the individuals that class expressions
 * name, so those individuals keep their nominals in their contexts, and publish their labels.
 */
final class NamedElements {
  /** Each change of a published label repeats the constructions that have read one. */
  private static final int MAX_VERSION_COUNT = 64;

  final ModelBuilder builder;
  private final ClauseIndex clauses;
  private final BitSet namedIndividuals = new BitSet();
  private long saturatedVersion;
  private long assignedVersion;
  private int versionCount;
  private boolean hasNewCertainLabel;

  NamedElements(Saturator saturator, SearchStrategy strategy) {
    clauses = saturator.clauses;
    builder = new ModelBuilder(saturator, strategy);
    saturatedVersion = builder.model.getVersion();
    for (int atom = 0; clauses.hasNominalConcepts() && atom < clauses.size(); atom++) {
      byte type = clauses.getType(atom);
      if (type == ClauseIndex.SOME || type == ClauseIndex.ALL || type == ClauseIndex.AT_MOST) {
        markIfNominal(clauses.getFiller(atom));
      } else if (type == ClauseIndex.UNION) {
        Arrays.stream(clauses.getMembers(atom)).forEach(this::markIfNominal);
      }
      for (int head : type == ClauseIndex.NOMINAL ? IntList.NONE : clauses.getImplied(atom)) {
        markIfNominal(head);
      }
    }
    clauses.reservedNominals.stream().forEach(this::markIfNominal);
    while (builder.model.size() < namedIndividuals.length()) {
      builder.model.addIndividual();
    }
  }

  /** Whether a clause can give the individual's nominal to another element. */
  boolean isNamed(int individual) {
    return namedIndividuals.get(individual);
  }

  /** Publishes the labels of the individual that the context names, if there is one. */
  void publishLabels(ContextSummary summary, ConceptSet label, Context certainLabel) {
    for (int nominal : summary.nominals) {
      Individual individual = builder.model.getIndividual(clauses.getIndividual(nominal));
      hasNewCertainLabel |= individual.certainLabel != certainLabel;
      builder.model.setLabels(individual, label, certainLabel, false);
      individual.representative =
          builder.model.getIndividual(clauses.getIndividual(summary.nominals[0]));
    }
  }

  /** The indexes of the elements that have read a label before it changed, since the last call. */
  int[] takeOutdated(List<SatisfiabilityNode> elements) {
    long previous = assignedVersion;
    long version = builder.model.getVersion();
    if (previous == version) {
      return IntList.NONE;
    }
    countVersion();
    assignedVersion = version;
    clauses.undoLog.record(() -> assignedVersion = previous);
    return IntStream.range(0, elements.size())
        .filter(index ->
            elements.get(index) != null
                && elements.get(index).modelVersion != 0
                && elements.get(index).modelVersion != version)
        .toArray();
  }

  void resetVersionCount() {
    versionCount = 0;
  }

  /** Whether a certain label that an element has read has changed since the last call. */
  boolean takeCertainChange() {
    boolean hasChanged = hasNewCertainLabel && saturatedVersion != builder.model.getVersion();
    hasNewCertainLabel = false;
    saturatedVersion = builder.model.getVersion();
    if (hasChanged) {
      countVersion();
    }
    return hasChanged;
  }

  private void countVersion() {
    if (++versionCount > MAX_VERSION_COUNT) {
      throw new AbstractionException("the individuals of class expressions keep changing");
    }
  }

  /** A nominal brings along those that it is asserted to be equal to. */
  private void markIfNominal(int atom) {
    for (IntList pending = IntList.of(atom); !pending.isEmpty(); ) {
      int next = pending.pop();
      if (clauses.getType(next) == ClauseIndex.NOMINAL && !isNamed(clauses.getIndividual(next))) {
        namedIndividuals.set(clauses.getIndividual(next));
        pending.addAll(clauses.getImplied(next));
      }
    }
  }
}
