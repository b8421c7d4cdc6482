package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.TreeSet;
import org.r2o2.core.engine.RelationReasoner;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.GroupIndex;
import org.r2o2.taxonomy.Relations;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/** Computes {@link Relations} with the live engine, and with the portfolio where that fails. */
public final class RelationQueries {
  private static final String TASK_NAME = "Finding relations";

  private final KnowledgeBase knowledgeBase;
  private final GroupIndex index;
  private RelationReasoner reasoner;

  /** Classifies the ontology, which must be consistent. */
  public RelationQueries(KnowledgeBase knowledgeBase) {
    this.knowledgeBase = knowledgeBase;
    index = new GroupIndex(knowledgeBase.getTaxonomy());
  }

  /** Ignores the top and the bottom property, whose inclusions are trivial. */
  public Relations findRelations(Collection<OWLObjectProperty> properties) {
    Relations relations = new Relations(index);
    QueryConcepts<OWLObjectProperty> delegated = new QueryConcepts<>();
    boolean hasEngine = knowledgeBase.awaitLive(TASK_NAME, this::getReasoner) != null;
    for (OWLObjectProperty property : new TreeSet<>(properties)) {
      if (property.isBuiltIn()) {
        continue;
      }
      int[][] fillers =
          hasEngine
              ? knowledgeBase.awaitLive(TASK_NAME, query -> findFillersLive(query, property))
              : null;
      if (fillers != null) {
        relations.putFillers(property, fillers);
      } else {
        delegated.addSuperClass(property, Owl.some(property, Owl.THING));
      }
    }
    for (OWLObjectProperty property : findUsedProperties(delegated)) {
      relations.putFillers(property, delegateProperty(property));
    }
    return relations;
  }

  /** Returns null if preprocessing rewrites the property. */
  private int[][] findFillersLive(EngineQuery query, OWLObjectProperty property) {
    OWLClassExpression restriction = Owl.some(property, Owl.THING);
    return query.toQuery(restriction).translate(false) == query.toTerm(restriction)
        ? getReasoner(query).findFillers(query.toTerm(property))
        : null;
  }

  private RelationReasoner getReasoner(EngineQuery query) {
    if (reasoner == null || !reasoner.belongsTo(query.engine)) {
      int[][] termsByGroup = new int[index.size()][];
      for (int group = 0; group < index.size(); group++) {
        termsByGroup[group] = index.getMembers(group).stream().mapToInt(query::toTerm).toArray();
      }
      reasoner = new RelationReasoner(query.engine, index.getOrder(), termsByGroup);
    }
    return reasoner;
  }

  /** One classification excludes the properties for which no class needs a value. */
  private Collection<OWLObjectProperty> findUsedProperties(
      QueryConcepts<OWLObjectProperty> domains) {
    Collection<OWLObjectProperty> used = new TreeSet<>();
    if (!domains.getClasses().isEmpty()) {
      GroupIndex extended = classifyWith(domains);
      int[] groups = new int[index.size()];
      for (int group = 0; group < groups.length; group++) {
        groups[group] = extended.getGroup(index.getMembers(group).get(0));
      }
      extended.findSubsumers(groups).stream()
          .filter(domains.getClasses()::contains)
          .forEach(domain -> used.add(domains.getKey(domain)));
    }
    return used;
  }

  /** Classifies with one class above ∃property.B for each group B. */
  private int[][] delegateProperty(OWLObjectProperty property) {
    QueryConcepts<Integer> restrictions = new QueryConcepts<>();
    for (int group = 0; group < index.size(); group++) {
      restrictions.addSuperClass(group, Owl.some(property, index.getMembers(group).get(0)));
    }
    GroupIndex extended = classifyWith(restrictions);
    int[][] fillers = new int[index.size()][];
    for (int group = 0; group < index.size(); group++) {
      IntList found = new IntList();
      extended.findSubsumers(extended.getGroup(index.getMembers(group).get(0))).stream()
          .filter(restrictions.getClasses()::contains)
          .forEach(restriction -> found.add(restrictions.getKey(restriction)));
      fillers[group] = index.getOrder().findMinimal(found);
    }
    return fillers;
  }

  private GroupIndex classifyWith(QueryConcepts<?> concepts) {
    List<OWLClass> classes = new ArrayList<>(knowledgeBase.getSnapshot().getClasses());
    classes.addAll(concepts.getClasses());
    return new GroupIndex(knowledgeBase.classifyWith(concepts.getAxioms(), classes));
  }
}
