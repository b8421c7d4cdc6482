package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.io.Labels;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.reasoner.Node;

/**
 * Assigns consecutive ids to the entities in query results, so that each IRI and label is converted
 * for Python once. An entity whose label changes gets a new id.
 */
final class EntityRegistry {
  private final Labels labels;
  private final Map<OWLEntity, Integer> ids = new HashMap<>();

  /** Serialised on registration, because only then the caller holds the workspace's lock. */
  private final List<String> jsonById = new ArrayList<>();

  EntityRegistry(Labels labels) {
    this.labels = labels;
  }

  int[] getIds(Iterable<? extends Node<? extends OWLEntity>> nodes) {
    List<OWLEntity> entities = new ArrayList<>();
    nodes.forEach(node -> node.forEach(entities::add));
    return getEntityIds(entities);
  }

  synchronized int[] getEntityIds(Collection<? extends OWLEntity> entities) {
    int[] result = new int[entities.size()];
    int index = 0;
    for (OWLEntity entity : entities) {
      Integer id = ids.get(entity);
      result[index++] = id != null ? id : registerEntity(entity);
    }
    return result;
  }

  synchronized void invalidateLabel(IRI iri) {
    EntityType.values().forEach(type -> ids.remove(Owl.FACTORY.getOWLEntity(type, iri)));
  }

  synchronized String getEntitiesAsJson(int firstId) {
    return "[" + String.join(",", jsonById.subList(firstId, jsonById.size())) + "]";
  }

  private int registerEntity(OWLEntity entity) {
    jsonById.add(Json.of(entity, labels));
    ids.put(entity, jsonById.size() - 1);
    return jsonById.size() - 1;
  }
}
