package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.semanticweb.owlapi.model.OWLEntity;

/** A relation between entities, dictionary-encoded so that each entity is serialised once. */
final class EntityRelation {
  private final Map<OWLEntity, Integer> indices = new LinkedHashMap<>();
  private final List<List<Integer>> rows = new ArrayList<>();

  void add(OWLEntity key, Collection<? extends OWLEntity> values) {
    List<Integer> row = new ArrayList<>(values.size() + 1);
    row.add(internEntity(key));
    values.forEach(value -> row.add(internEntity(value)));
    rows.add(row);
  }

  void extendLastRow(OWLEntity value) {
    rows.getLast().add(internEntity(value));
  }

  /** The entities, and rows of indices into them: a key followed by its values. */
  Object reply() {
    return List.of(indices.keySet(), rows);
  }

  private Integer internEntity(OWLEntity entity) {
    return indices.computeIfAbsent(entity, unused -> indices.size());
  }
}
