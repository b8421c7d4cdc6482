package org.r2o2.release;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.R2O2Reasoner;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.GroupIndex;
import org.r2o2.taxonomy.Relations;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/**
 * Finds the direct superclasses among the named classes and the restrictions ∃r.B, as ROBOT's
 * {@code materialize} does. That defines a class for every r and B. Here only a restriction with a
 * named subclass gets one, and only as its subclass, which is enough to find its superclasses.
 */
public final class RestrictionMaterializer {
  private final OWLOntology ontology;
  private final Set<OWLClass> signature;
  private final GroupIndex index;

  /** By property and by the group of a filler, the fresh class for that restriction. */
  private final Map<OWLObjectProperty, Map<Integer, OWLClass>> names = new HashMap<>();

  /** By fresh class, its restrictions whose filler is in {@link #signature}, if there are any. */
  private final Map<OWLClass, List<OWLClassExpression>> restrictionsByName = new HashMap<>();

  private RestrictionMaterializer(OWLOntology ontology, Relations relations) {
    this.ontology = ontology;
    signature = ontology.getClassesInSignature();
    index = relations.getIndex();
    relations.getProperties().forEach(property -> nameRestrictions(property, relations));
  }

  /**
   * Returns the axioms that state the direct superclasses, except those that are asserted or that
   * mention owl:Thing or their own subclass. Subclasses and fillers come from the root ontology of
   * {@code reasoner}, without its imports.
   */
  public static Set<OWLAxiom> findAxioms(
      R2O2Reasoner reasoner,
      Collection<OWLObjectProperty> properties,
      Function<OWLOntology, R2O2Reasoner> reasonerFactory) {
    RestrictionMaterializer materializer =
        new RestrictionMaterializer(reasoner.getRootOntology(), reasoner.findRelations(properties));
    return materializer.createAxioms(
        materializer.buildTaxonomy(materializer.findExtendedRelations(reasonerFactory)));
  }

  private void nameRestrictions(OWLObjectProperty property, Relations relations) {
    int[][] fillersByGroup = relations.getMinimalFillers(property);
    IntList minimal = new IntList();
    for (int[] fillers : fillersByGroup) {
      minimal.addAll(fillers);
    }
    Map<Integer, OWLClass> namesByFiller = new HashMap<>();
    for (int group : index.getOrder().findClosure(minimal.toArray())) {
      OWLClass name = FreshEntities.createQueryClass();
      namesByFiller.put(group, name);
      for (OWLClass filler : index.getMembers(group)) {
        if (signature.contains(filler)) {
          restrictionsByName
              .computeIfAbsent(name, unused -> new ArrayList<>(1))
              .add(Owl.some(property, filler));
        }
      }
    }
    names.put(property, namesByFiller);
  }

  private Relations findExtendedRelations(Function<OWLOntology, R2O2Reasoner> reasonerFactory) {
    Set<OWLAxiom> axioms = AxiomSets.collectReasonerInput(ontology);
    restrictionsByName.forEach(
        (name, restrictions) -> axioms.add(Owl.subClassOf(name, restrictions.get(0))));
    R2O2Reasoner reasoner = reasonerFactory.apply(AxiomSets.createOntology(axioms));
    try {
      return reasoner.findRelations(names.keySet());
    } finally {
      reasoner.dispose();
    }
  }

  /** The hierarchy in which each fresh class is equivalent to its restrictions. */
  private Taxonomy<OWLClass> buildTaxonomy(Relations relations) {
    GroupIndex extended = relations.getIndex();
    List<OWLClass> members = new ArrayList<>();
    for (int group = 0; group < extended.size(); group++) {
      members.addAll(extended.getMembers(group));
    }
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(members);
    for (int group = 0; group < extended.size(); group++) {
      OWLClass representative = extended.getMembers(group).get(0);
      extended.getMembers(group).forEach(member -> builder.addEquivalence(member, representative));
      for (int parent : extended.getOrder().getParents(group)) {
        builder.addSubsumption(representative, extended.getMembers(parent).get(0));
      }
    }
    names.forEach((property, namesByFiller) -> {
      namesByFiller.forEach((filler, name) -> {
        for (int parent : index.getOrder().getParents(filler)) {
          builder.addSubsumption(name, namesByFiller.get(parent));
        }
      });
      int[][] fillersByGroup = relations.getMinimalFillers(property);
      for (int group = 0; group < extended.size(); group++) {
        for (int filler : fillersByGroup[group]) {
          builder.addSubsumption(
              extended.getMembers(group).get(0),
              namesByFiller.get(index.getGroup(extended.getMembers(filler).get(0))));
        }
      }
    });
    return builder.build();
  }

  private Set<OWLAxiom> createAxioms(Taxonomy<OWLClass> taxonomy) {
    Set<OWLAxiom> axioms = new HashSet<>();
    for (OWLClass subClass : signature) {
      if (!taxonomy.contains(subClass)
          || subClass.isOWLNothing()
          || ontology.getAxioms(subClass, Imports.EXCLUDED).isEmpty()) {
        continue;
      }
      taxonomy.above(subClass, true).stream()
          .flatMap(List::stream)
          .flatMap(parent -> restrictionsByName.getOrDefault(parent, List.of(parent)).stream())
          .filter(parent -> !parent.containsEntityInSignature(Owl.THING))
          .filter(parent -> !parent.containsEntityInSignature(subClass))
          .forEach(parent -> axioms.add(Owl.subClassOf(subClass, parent)));
    }
    ontology.getImportsClosure().forEach(member -> axioms.removeIf(member::containsAxiom));
    return axioms;
  }
}
