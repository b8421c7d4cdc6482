package org.r2o2.taxonomy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.r2o2.core.util.IntList;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/**
 * The entailed inclusions A ⊑ ∃r.B between the satisfiable classes of an ontology. It stores only
 * the minimal fillers B, by the groups of a {@link GroupIndex}. Not thread-safe.
 */
public final class Relations {
  private final GroupIndex index;
  private final SortedMap<OWLObjectProperty, int[][]> fillersByProperty = new TreeMap<>();

  public Relations(GroupIndex index) {
    this.index = index;
  }

  /** Stores the minimal fillers of each group. */
  public void putFillers(OWLObjectProperty property, int[][] fillersByGroup) {
    if (Arrays.stream(fillersByGroup).anyMatch(fillers -> fillers.length > 0)) {
      fillersByProperty.put(property, fillersByGroup);
    }
  }

  public GroupIndex getIndex() {
    return index;
  }

  /** The properties that occur in some inclusion, sorted. */
  public List<OWLObjectProperty> getProperties() {
    return new ArrayList<>(fillersByProperty.keySet());
  }

  /** By group, its minimal fillers; callers must not change the arrays. */
  public int[][] getMinimalFillers(OWLObjectProperty property) {
    int[][] fillers = fillersByProperty.get(property);
    if (fillers == null) {
      fillers = new int[index.size()][];
      Arrays.fill(fillers, IntList.NONE);
    }
    return fillers;
  }

  /** Each B with subject ⊑ ∃property.B, owl:Thing included; none for an unsatisfiable subject. */
  public List<OWLClass> findFillers(OWLClass subject, OWLObjectProperty property) {
    int group = index.getGroup(subject);
    int[][] fillers = fillersByProperty.get(property);
    return group == GroupIndex.ABSENT || fillers == null
        ? List.of()
        : index.findSubsumers(fillers[group]);
  }
}
