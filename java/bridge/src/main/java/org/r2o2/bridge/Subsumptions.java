package org.r2o2.bridge;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.r2o2.Classification;
import org.r2o2.R2O2Reasoner;
import org.r2o2.io.BadInputException;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/** A class hierarchy over class indices. Pairs of indices are flattened into one array. */
public final class Subsumptions {
  final Taxonomy<OWLClass> taxonomy;

  private final List<OWLClass> classes;
  private final Map<OWLClass, Integer> classIndices;

  Subsumptions(
      Taxonomy<OWLClass> taxonomy, List<OWLClass> classes, Map<OWLClass, Integer> classIndices) {
    this.taxonomy = taxonomy;
    this.classes = classes;
    this.classIndices = classIndices;
  }

  static Taxonomy<OWLClass> classifyExactly(R2O2Reasoner reasoner) {
    Classification result = reasoner.classify();
    if (result.doubt() != null) {
      throw new BadInputException("embeddings need exact answers, but " + result.doubt());
    }
    return result.taxonomy();
  }

  public int[] listUnsatisfiable() {
    return taxonomy.unsatisfiable().stream()
        .filter(classIndices::containsKey)
        .mapToInt(classIndices::get)
        .toArray();
  }

  /** Pairs each satisfiable class with its direct superclasses. */
  public int[] listDirectPairs() {
    IntStream.Builder pairs = IntStream.builder();
    for (int index = 0; index < classes.size(); index++) {
      OWLClass owlClass = classes.get(index);
      if (!taxonomy.isSubsumed(owlClass, Owl.NOTHING)) {
        addPairs(index, taxonomy.above(owlClass, true), pairs);
      }
    }
    return pairs.build().toArray();
  }

  /** For each pair, 1 if the first class is subsumed by the second, else 0. */
  public int[] checkEntailment(int[] pairs) {
    return IntStream.range(0, pairs.length / 2)
        .map(i ->
            taxonomy.isSubsumed(classes.get(pairs[2 * i]), classes.get(pairs[2 * i + 1])) ? 1 : 0)
        .toArray();
  }

  /**
   * Pairs each satisfiable class with an index in [{@code from}, {@code to}) with its subsumers,
   * including itself.
   */
  public int[] listSubsumerPairs(int from, int to) {
    IntStream.Builder pairs = IntStream.builder();
    for (int index = from; index < to; index++) {
      OWLClass owlClass = classes.get(index);
      if (!taxonomy.isSubsumed(owlClass, Owl.NOTHING)) {
        addPairs(index, List.of(taxonomy.equivalents(owlClass)), pairs);
        addPairs(index, taxonomy.above(owlClass, false), pairs);
      }
    }
    return pairs.build().toArray();
  }

  private void addPairs(int subject, List<List<OWLClass>> groups, IntStream.Builder pairs) {
    for (List<OWLClass> group : groups) {
      for (OWLClass relative : group) {
        Integer index = classIndices.get(relative);
        if (index != null) {
          pairs.add(subject).add(index);
        }
      }
    }
  }
}
