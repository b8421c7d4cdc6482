package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.clauses.NormalForms;
import org.r2o2.core.clauses.NormalForms.Form;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/** Converts normal forms back to axioms, to classify exactly the training data of an embedding. */
final class NormalFormAxioms {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;

  private final Set<OWLAxiom> axioms = new HashSet<>();
  private final NormalForms forms;

  private NormalFormAxioms(NormalForms forms) {
    this.forms = forms;
  }

  static Set<OWLAxiom> create(
      NormalForms forms, List<OWLClass> classes, List<OWLObjectProperty> properties) {
    List<OWLClass> concepts = new ArrayList<>(classes);
    concepts.add(Owl.THING);
    while (concepts.size() < forms.getConceptCount()) {
      concepts.add(FreshEntities.createQueryClass());
    }
    List<OWLObjectProperty> roles = new ArrayList<>(properties);
    while (roles.size() < forms.getPropertyCount()) {
      roles.add(FreshEntities.createObjectProperty());
    }
    NormalFormAxioms builder = new NormalFormAxioms(forms);
    classes.forEach(owlClass -> builder.axioms.add(FACTORY.getOWLDeclarationAxiom(owlClass)));
    builder.addRows(Form.NF1, 2, r -> Owl.subClassOf(concepts.get(r[0]), concepts.get(r[1])));
    builder.addRows(
        Form.NF2,
        3,
        r -> Owl.subClassOf(Owl.and(concepts.get(r[0]), concepts.get(r[1])), concepts.get(r[2])));
    builder.addRows(
        Form.NF3,
        3,
        r -> Owl.subClassOf(concepts.get(r[0]), Owl.some(roles.get(r[1]), concepts.get(r[2]))));
    builder.addRows(
        Form.NF4,
        3,
        r -> Owl.subClassOf(Owl.some(roles.get(r[0]), concepts.get(r[1])), concepts.get(r[2])));
    builder.addRows(
        Form.DISJOINT,
        2,
        r -> Owl.subClassOf(Owl.and(concepts.get(r[0]), concepts.get(r[1])), Owl.NOTHING));
    builder.addRows(
        Form.SUBPROPERTY,
        2,
        r -> FACTORY.getOWLSubObjectPropertyOfAxiom(roles.get(r[0]), roles.get(r[1])));
    builder.addRows(
        Form.CHAIN,
        3,
        r ->
            FACTORY.getOWLSubPropertyChainOfAxiom(
                List.of(roles.get(r[0]), roles.get(r[1])), roles.get(r[2])));
    return builder.axioms;
  }

  private void addRows(Form form, int columnCount, Function<int[], OWLAxiom> toAxiom) {
    int[] table = forms.getTable(form);
    for (int start = 0; start < table.length; start += columnCount) {
      axioms.add(toAxiom.apply(Arrays.copyOfRange(table, start, start + columnCount)));
    }
  }
}
