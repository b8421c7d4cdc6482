package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.elk.owlapi.ElkReasonerFactory;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObjectSomeValuesFrom;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** The class hierarchy for the HTML report, compared with the stated axioms and with ELK. */
public final class ReportQueries {
  private final ReasonerSession session;

  public ReportQueries(Workspace workspace) {
    session = workspace.getSession();
  }

  /**
   * Returns JSON with the groups of equivalent satisfiable classes as {@code nodes}, owl:Thing's
   * first. {@code edges} and {@code restrictions} refer to them by index.
   */
  public String describeHierarchy() {
    Taxonomy<OWLClass> taxonomy = session.runQuery(session.reasoner::classify).taxonomy();
    // R2O2's own component would rewrite the axioms, so its answer is not what ELK's users get.
    OWLReasoner elk = new ElkReasonerFactory().createReasoner(session.ontology);
    try {
      return session.toJson(describeHierarchy(taxonomy, elk));
    } finally {
      elk.dispose();
    }
  }

  private Map<String, Object> describeHierarchy(Taxonomy<OWLClass> taxonomy, OWLReasoner elk) {
    boolean isElkConsistent = elk.isConsistent();
    List<List<OWLClass>> groups =
        taxonomy.groups().stream().filter(group -> !group.contains(Owl.NOTHING)).toList();
    Map<OWLClass, Integer> nodeIndices = new HashMap<>();
    for (int index = 0; index < groups.size(); index++) {
      for (OWLClass member : groups.get(index)) {
        nodeIndices.put(member, index);
      }
    }
    StatedSuperclasses stated = new StatedSuperclasses(session.ontology);
    List<Object> edges = new ArrayList<>();
    List<Object> missedEquivalences = new ArrayList<>();
    List<Object> restrictions = new ArrayList<>();
    Map<OWLEntity, Integer> propertyIndices = new LinkedHashMap<>();
    for (int index = 0; index < groups.size(); index++) {
      List<OWLClass> group = groups.get(index);
      for (List<OWLClass> parents : taxonomy.above(group.getFirst(), true)) {
        boolean isTrivial = parents.contains(Owl.THING);
        boolean isInferred = !isTrivial && !stated.containsAny(group, parents);
        boolean isMissed = isInferred && isElkConsistent && !entailsAny(elk, group, parents);
        int status = isMissed ? 2 : isInferred ? 1 : 0;
        edges.add(List.of(index, nodeIndices.get(parents.getFirst()), status));
      }
      if (group.size() > 1
          && isElkConsistent
          && !elk.getEquivalentClasses(group.getFirst()).getEntities().containsAll(group)) {
        missedEquivalences.add(index);
      }
      for (OWLObjectSomeValuesFrom restriction : stated.getNamedRestrictions(group)) {
        Integer filler = nodeIndices.get(restriction.getFiller().asOWLClass());
        OWLEntity property = restriction.getProperty().asOWLObjectProperty();
        if (filler != null) {
          propertyIndices.putIfAbsent(property, propertyIndices.size());
          restrictions.add(List.of(index, propertyIndices.get(property), filler));
        }
      }
    }
    List<OWLClass> missedUnsatisfiable = new ArrayList<>();
    if (taxonomy.isConsistent() && isElkConsistent) {
      Set<OWLClass> found = elk.getUnsatisfiableClasses().getEntities();
      taxonomy.unsatisfiable().stream()
          .filter(member -> !found.contains(member))
          .forEach(missedUnsatisfiable::add);
    }
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put("nodes", groups);
    reply.put("edges", edges);
    reply.put("properties", propertyIndices.keySet());
    reply.put("restrictions", restrictions);
    reply.put("elk_consistent", isElkConsistent);
    reply.put("missed_equivalences", missedEquivalences);
    reply.put("missed_unsatisfiable", missedUnsatisfiable);
    return reply;
  }

  private static boolean entailsAny(
      OWLReasoner elk, List<OWLClass> subclasses, List<OWLClass> superclasses) {
    return subclasses.stream()
        .map(subclass -> elk.getSuperClasses(subclass, false).getFlattened())
        .anyMatch(found -> superclasses.stream().anyMatch(found::contains));
  }
}
