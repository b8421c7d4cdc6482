package org.r2o2.robot;

import java.util.Collection;
import java.util.Collections;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.r2o2.R2O2Reasoner;
import org.semanticweb.owl.explanation.impl.rootderived.StructuralRootDerivedReasoner;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.structural.StructuralReasonerFactory;

/** The values of {@code explain --unsatisfiable}, which select the classes that ROBOT does. */
final class UnsatisfiableSelection {
  private static final String RANDOM_PREFIX = "random:";

  private UnsatisfiableSelection() {}

  static boolean isValid(String selection) {
    return selection.matches("all|root|most_general|list|" + RANDOM_PREFIX + "[1-9]\\d{0,8}");
  }

  static Collection<OWLClass> selectClasses(String selection, R2O2Reasoner reasoner) {
    if (!reasoner.classify().taxonomy().isConsistent()) {
      throw new IllegalArgumentException("the ontology is inconsistent; use --mode inconsistency");
    }
    OWLOntology ontology = reasoner.getRootOntology();
    Set<OWLClass> classes =
        new TreeSet<>(reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom());
    if (selection.equals("root")) {
      return new StructuralRootDerivedReasoner(
              ontology.getOWLOntologyManager(), reasoner, new SingleReasonerFactory(reasoner))
          .getRootUnsatisfiableClasses();
    }
    if (selection.equals("most_general")) {
      OWLReasoner told = new StructuralReasonerFactory().createReasoner(ontology);
      return classes.stream()
          .filter(each ->
              Collections.disjoint(classes, told.getSuperClasses(each, false).getFlattened()))
          .collect(Collectors.toList());
    }
    // Despite its name, ROBOT's random:N takes the first N.
    return selection.startsWith(RANDOM_PREFIX)
        ? classes.stream()
            .limit(Integer.parseInt(selection.substring(RANDOM_PREFIX.length())))
            .collect(Collectors.toList())
        : classes;
  }
}
