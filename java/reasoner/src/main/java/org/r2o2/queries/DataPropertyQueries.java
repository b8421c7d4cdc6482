package org.r2o2.queries;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLSubDataPropertyOfAxiom;

/**
 * Queries about the hierarchy of data properties. They need fresh subproperties, which the live
 * engine cannot add, so they go to the portfolio.
 */
public final class DataPropertyQueries {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final OWLDataProperty TOP = FACTORY.getOWLTopDataProperty();
  private static final OWLDataProperty BOTTOM = FACTORY.getOWLBottomDataProperty();

  private final KnowledgeBase knowledgeBase;
  private volatile Taxonomy<OWLDataProperty> hierarchy;

  public DataPropertyQueries(KnowledgeBase knowledgeBase) {
    this.knowledgeBase = knowledgeBase;
  }

  public boolean isClassified() {
    return hierarchy != null;
  }

  public TaxonomyPosition<OWLDataProperty> getPosition(OWLDataProperty property) {
    if (hierarchy == null) {
      hierarchy = classify();
    }
    return TaxonomyPosition.of(hierarchy, property);
  }

  /** Two properties are disjoint if nothing can have a value for a common subproperty. */
  public List<List<OWLDataProperty>> getDisjointProperties(OWLDataProperty property) {
    QueryConcepts<List<OWLDataProperty>> concepts = new QueryConcepts<>();
    for (List<OWLDataProperty> group : getPosition(TOP).getDescendants(false, false)) {
      OWLDataProperty intersection = FreshEntities.createDataProperty();
      concepts.addAxiom(FACTORY.getOWLSubDataPropertyOfAxiom(intersection, property));
      concepts.addAxiom(FACTORY.getOWLSubDataPropertyOfAxiom(intersection, group.get(0)));
      concepts.addAxiom(Owl.subClassOf(concepts.createClass(group), Owl.someValue(intersection)));
    }
    return concepts.findUnsatisfiable(knowledgeBase);
  }

  /**
   * Data values cannot be marked, so this takes two steps. Only a property whose subjects all have
   * values for another can be below it; those pairs that are not told are then tested.
   */
  private Taxonomy<OWLDataProperty> classify() {
    knowledgeBase.requireConsistent();
    Set<OWLDataProperty> all = knowledgeBase.getSnapshot().getDataProperties();
    TaxonomyBuilder<OWLDataProperty> builder = new TaxonomyBuilder<>(TOP, BOTTOM, all);
    if (all.isEmpty()) {
      return builder.build();
    }
    Taxonomy<OWLDataProperty> told = buildToldHierarchy();
    told.forEachLink(builder::addSubsumption);
    QueryConcepts<OWLDataProperty> subjects = new QueryConcepts<>();
    all.forEach(property -> subjects.addEquivalentClass(property, Owl.someValue(property)));
    Taxonomy<OWLClass> subjectHierarchy = subjects.classify(knowledgeBase);
    QueryConcepts<List<OWLDataProperty>> pairs = new QueryConcepts<>();
    for (OWLClass concept : subjects.getClasses()) {
      OWLDataProperty subProperty = subjects.getKey(concept);
      if (subjectHierarchy.isSubsumed(concept, Owl.NOTHING)) {
        builder.addSubsumption(subProperty, BOTTOM);
        continue;
      }
      for (OWLClass subsumer : subjectHierarchy.subsumers(concept)) {
        OWLDataProperty superProperty = subjects.getKey(subsumer);
        if (superProperty != null && !told.isSubsumed(subProperty, superProperty)) {
          OWLDataProperty difference = FreshEntities.createDataProperty();
          pairs.addAxiom(FACTORY.getOWLSubDataPropertyOfAxiom(difference, subProperty));
          pairs.addAxiom(FACTORY.getOWLDisjointDataPropertiesAxiom(difference, superProperty));
          pairs.addAxiom(
              Owl.subClassOf(
                  pairs.createClass(List.of(subProperty, superProperty)),
                  Owl.someValue(difference)));
        }
      }
    }
    pairs
        .findUnsatisfiable(knowledgeBase)
        .forEach(pair -> builder.addSubsumption(pair.get(0), pair.get(1)));
    return builder.build();
  }

  Taxonomy<OWLDataProperty> buildToldHierarchy() {
    TaxonomyBuilder<OWLDataProperty> told =
        new TaxonomyBuilder<>(TOP, BOTTOM, knowledgeBase.getSnapshot().getDataProperties());
    Consumer<OWLSubDataPropertyOfAxiom> addInclusion =
        axiom ->
            told.addSubsumption(
                axiom.getSubProperty().asOWLDataProperty(),
                axiom.getSuperProperty().asOWLDataProperty());
    Snapshot snapshot = knowledgeBase.getSnapshot();
    snapshot.getAxioms(AxiomType.SUB_DATA_PROPERTY).forEach(addInclusion);
    snapshot
        .getAxioms(AxiomType.EQUIVALENT_DATA_PROPERTIES)
        .forEach(axiom -> axiom.asSubDataPropertyOfAxioms().forEach(addInclusion));
    return told.build();
  }
}
