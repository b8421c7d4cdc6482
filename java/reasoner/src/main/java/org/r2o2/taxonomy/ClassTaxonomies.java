package org.r2o2.taxonomy;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Reads class hierarchies from reasoners, writes them as axioms and compares them. */
public final class ClassTaxonomies {
  private ClassTaxonomies() {}

  /** The hierarchy of an inconsistent ontology. */
  public static Taxonomy<OWLClass> createInconsistent(Collection<OWLClass> classes) {
    return TaxonomyBuilder.ofClasses(classes).addSubsumption(Owl.THING, Owl.NOTHING).build();
  }

  /** Classifies {@code ontology} and its imports with any OWL API reasoner. */
  public static Taxonomy<OWLClass> read(OWLReasoner reasoner, OWLOntology ontology) {
    return read(reasoner, ontology.getClassesInSignature(Imports.INCLUDED));
  }

  /**
   * Classifies the ontology of {@code reasoner}, and restricts the hierarchy to {@code classes}.
   */
  public static Taxonomy<OWLClass> read(OWLReasoner reasoner, Collection<OWLClass> classes) {
    if (!reasoner.isConsistent()) {
      return createInconsistent(classes);
    }
    reasoner.precomputeInferences(InferenceType.CLASS_HIERARCHY);
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(classes);
    Set<OWLClass> visited = new HashSet<>();
    for (OWLClass unsatisfiable : reasoner.getUnsatisfiableClasses()) {
      builder.addSubsumption(unsatisfiable, Owl.NOTHING);
      visited.add(unsatisfiable);
    }
    Deque<OWLClass> stack = new ArrayDeque<>(classes);
    // JFact treats owl:Thing as owl:Nothing in a query argument. Skip it: the queries for its
    // equivalent classes report the equivalence.
    visited.add(Owl.THING);
    while (!stack.isEmpty()) {
      OWLClass current = stack.pop();
      if (!visited.add(current)) {
        continue;
      }
      for (OWLClass equivalent : reasoner.getEquivalentClasses(current)) {
        builder.addEquivalence(current, equivalent);
        visited.add(equivalent);
      }
      for (Node<OWLClass> parent : reasoner.getSuperClasses(current, true)) {
        // JFact adds empty nodes.
        if (parent.getSize() > 0) {
          builder.addSubsumption(current, parent.getRepresentativeElement());
          stack.push(parent.getRepresentativeElement());
        }
      }
    }
    return builder.build();
  }

  /** Declarations, equivalences and direct subclass axioms that state the hierarchy. */
  public static Set<OWLAxiom> toAxioms(Taxonomy<OWLClass> taxonomy) {
    Set<OWLAxiom> axioms = new HashSet<>();
    for (List<OWLClass> group : taxonomy.groups()) {
      if (group.size() > 1) {
        axioms.add(Owl.FACTORY.getOWLEquivalentClassesAxiom(new HashSet<>(group)));
      }
      for (OWLClass member : group) {
        if (!member.isBuiltIn()) {
          axioms.add(Owl.FACTORY.getOWLDeclarationAxiom(member));
        }
      }
      if (!group.contains(Owl.NOTHING)) {
        for (List<OWLClass> parents : taxonomy.above(group.get(0), true)) {
          OWLClass parent = parents.contains(Owl.THING) ? Owl.THING : Collections.min(parents);
          group.forEach(member -> axioms.add(Owl.subClassOf(member, parent)));
        }
      }
    }
    return axioms;
  }

  /** Up to {@code limit} statements that hold in only one of two hierarchies; none if equal. */
  public static List<String> differences(
      Taxonomy<OWLClass> first, Taxonomy<OWLClass> second, int limit) {
    List<String> differences = new ArrayList<>();
    addMissingSubsumptions(first, second, " only in the first", differences, limit);
    addMissingSubsumptions(second, first, " only in the second", differences, limit);
    return differences;
  }

  /** Direct subsumptions generate the rest, so they are all that needs checking. */
  private static void addMissingSubsumptions(
      Taxonomy<OWLClass> source,
      Taxonomy<OWLClass> target,
      String suffix,
      List<String> differences,
      int limit) {
    for (List<OWLClass> group : source.groups()) {
      for (int i = 0; i < group.size() && differences.size() < limit; i++) {
        OWLClass sub = group.get(i);
        List<OWLClass> superclasses = new ArrayList<>();
        if (source.isSubsumed(sub, Owl.NOTHING)) {
          superclasses.add(Owl.NOTHING);
        } else {
          superclasses.add(group.get((i + 1) % group.size()));
          source.above(sub, true).forEach(parents -> superclasses.add(parents.get(0)));
        }
        for (OWLClass sup : superclasses) {
          boolean holds =
              target.contains(sub) && target.contains(sup) && target.isSubsumed(sub, sup);
          if (!holds && differences.size() < limit) {
            differences.add(
                Taxonomy.formatMember(sub) + " SubClassOf " + Taxonomy.formatMember(sup) + suffix);
          }
        }
      }
    }
  }
}
