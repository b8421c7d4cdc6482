package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Queries about the hierarchy of object properties. */
public final class ObjectPropertyQueries {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final OWLObjectProperty TOP = FACTORY.getOWLTopObjectProperty();
  private static final OWLObjectProperty BOTTOM = FACTORY.getOWLBottomObjectProperty();

  private final KnowledgeBase knowledgeBase;
  private final Entailments entailments;
  private volatile Taxonomy<OWLObjectPropertyExpression> hierarchy;

  public ObjectPropertyQueries(KnowledgeBase knowledgeBase, Entailments entailments) {
    this.knowledgeBase = knowledgeBase;
    this.entailments = entailments;
  }

  public boolean isClassified() {
    return hierarchy != null;
  }

  public TaxonomyPosition<OWLObjectPropertyExpression> getPosition(
      OWLObjectPropertyExpression property) {
    if (hierarchy == null) {
      hierarchy = classify();
    }
    OWLObjectProperty named = property.getNamedProperty();
    return TaxonomyPosition.of(
        hierarchy, named.isTopEntity() || named.isBottomEntity() ? named : property);
  }

  /** Two properties are disjoint if no pair of elements is in both. */
  public List<List<OWLObjectPropertyExpression>> getDisjointProperties(
      OWLObjectPropertyExpression property) {
    List<List<OWLObjectPropertyExpression>> disjoint = new ArrayList<>();
    QueryConcepts<List<OWLObjectPropertyExpression>> delegated = new QueryConcepts<>();
    for (List<OWLObjectPropertyExpression> group : getPosition(TOP).getDescendants(false, false)) {
      Boolean isDisjoint =
          group.contains(BOTTOM)
              ? Boolean.TRUE
              : entailments.refutesLive(
                  Entailments.relateByBoth(
                      property, group.contains(TOP) ? property : group.get(0)));
      if (isDisjoint == null) {
        OWLObjectProperty intersection = FreshEntities.createObjectProperty();
        delegated.addAxiom(FACTORY.getOWLSubObjectPropertyOfAxiom(intersection, property));
        delegated.addAxiom(FACTORY.getOWLSubObjectPropertyOfAxiom(intersection, group.get(0)));
        delegated.addAxiom(
            Owl.subClassOf(delegated.createClass(group), Owl.some(intersection, Owl.THING)));
      } else if (isDisjoint) {
        disjoint.add(group);
      }
    }
    disjoint.addAll(delegated.findUnsatisfiable(knowledgeBase));
    return disjoint;
  }

  private Taxonomy<OWLObjectPropertyExpression> classify() {
    List<OWLObjectPropertyExpression> all = new ArrayList<>();
    for (OWLObjectProperty property : knowledgeBase.getSnapshot().getObjectProperties()) {
      all.add(property);
      all.add(property.getInverseProperty());
    }
    TaxonomyBuilder<OWLObjectPropertyExpression> builder = new TaxonomyBuilder<>(TOP, BOTTOM, all);
    int[][] superProperties =
        knowledgeBase.awaitLive(
            ReasonerProgressMonitor.CLASSIFYING,
            query ->
                query.engine.properties.findSuperProperties(
                    all.stream().mapToInt(query::toTerm).toArray()));
    if (superProperties == null) {
      delegateClassification(all, builder);
    }
    for (int index = 0; superProperties != null && index < all.size(); index++) {
      OWLObjectPropertyExpression property = all.get(index);
      if (superProperties[index] == null) {
        builder.addSubsumption(property, BOTTOM);
      } else {
        Arrays.stream(superProperties[index])
            .forEach(superIndex -> builder.addSubsumption(property, all.get(superIndex)));
      }
    }
    return builder.build();
  }

  /**
   * For a fresh class M with a member, r is below s exactly if "r some M" is below "s some M", and
   * r is universal exactly if everything is an "r some M".
   */
  private void delegateClassification(
      List<OWLObjectPropertyExpression> all, TaxonomyBuilder<OWLObjectPropertyExpression> builder) {
    OWLClass marker = FreshEntities.createAuxiliaryClass();
    QueryConcepts<OWLObjectPropertyExpression> concepts = new QueryConcepts<>();
    concepts.addAxiom(
        FACTORY.getOWLClassAssertionAxiom(marker, FreshEntities.createAnonymousIndividual()));
    all.forEach(property -> concepts.addEquivalentClass(property, Owl.some(property, marker)));
    Function<OWLClass, OWLObjectPropertyExpression> toProperty =
        concept ->
            concept.isOWLThing() ? TOP : concept.isOWLNothing() ? BOTTOM : concepts.getKey(concept);
    concepts
        .classify(knowledgeBase)
        .forEachLink((subClass, superClass) ->
            builder.addSubsumption(toProperty.apply(subClass), toProperty.apply(superClass)));
  }
}
