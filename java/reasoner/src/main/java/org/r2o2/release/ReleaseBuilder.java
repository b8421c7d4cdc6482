package org.r2o2.release;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.r2o2.R2O2Reasoner;
import org.r2o2.io.manager.OntologyCopies;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.InferenceType;

/** Builds a copy of an ontology with its inferences. The ontology itself is not changed. */
public final class ReleaseBuilder {
  /** The marker that ROBOT and the OBO tools use. */
  private static final OWLAnnotation IS_INFERRED =
      Owl.FACTORY.getOWLAnnotation(
          Owl.FACTORY.getOWLAnnotationProperty(
              IRI.create("http://www.geneontology.org/formats/oboInOwl#is_inferred")),
          Owl.FACTORY.getOWLLiteral("true"));

  private final OWLOntology source;
  private final boolean mergesImports;
  private final Set<OWLAxiom> assertedAxioms;
  private final Set<OWLAxiom> inferredAxioms = new HashSet<>();
  private final Set<OWLAxiom> redundantAxioms = new HashSet<>();

  /** Copies the axioms now, so that the result has those that lenient reasoning removes later. */
  public ReleaseBuilder(OWLOntology source, boolean mergesImports) {
    this.source = source;
    this.mergesImports = mergesImports;
    assertedAxioms = new HashSet<>(source.getAxioms(Imports.fromBoolean(mergesImports)));
  }

  /**
   * Finds the direct subsumptions, equivalences and unsatisfiable classes that are not asserted,
   * and with {@code includesTypes} the direct types. The ontology must be consistent.
   *
   * @return the number of new axioms
   */
  public int addInferences(R2O2Reasoner reasoner, boolean includesTypes) {
    inferredAxioms.clear();
    Taxonomy<OWLClass> taxonomy = reasoner.classify().taxonomy();
    if (!taxonomy.isConsistent()) {
      throw new InconsistentOntologyException();
    }
    taxonomy.unsatisfiable().forEach(each -> inferredAxioms.add(Owl.subClassOf(each, Owl.NOTHING)));
    for (List<OWLClass> group : taxonomy.groups()) {
      if (!group.contains(Owl.NOTHING)) {
        addGroupAxioms(group, taxonomy.above(group.get(0), true));
      }
    }
    if (includesTypes) {
      reasoner.precomputeInferences(InferenceType.CLASS_ASSERTIONS);
      for (OWLNamedIndividual individual : source.getIndividualsInSignature(Imports.INCLUDED)) {
        reasoner.getTypes(individual, true).getFlattened().stream()
            .filter(type -> !type.isOWLThing())
            .map(type -> Owl.FACTORY.getOWLClassAssertionAxiom(type, individual))
            .forEach(inferredAxioms::add);
      }
    }
    inferredAxioms.removeIf(
        AxiomSets.stripAnnotations(AxiomSets.collectReasonerInput(source))::contains);
    return inferredAxioms.size();
  }

  /** Equivalences are pairs, because OBO and RDF have no longer ones. */
  private void addGroupAxioms(List<OWLClass> group, List<List<OWLClass>> parentGroups) {
    OWLClass representative = new TreeSet<>(group).first();
    for (OWLClass member : group) {
      if (!member.equals(representative)) {
        inferredAxioms.add(Owl.FACTORY.getOWLEquivalentClassesAxiom(representative, member));
      }
      parentGroups.stream()
          .flatMap(List::stream)
          .filter(parent -> !parent.isOWLThing())
          .forEach(parent -> inferredAxioms.add(Owl.subClassOf(member, parent)));
    }
  }

  /**
   * Removes the asserted subclass axioms that the inferences make redundant. It keeps the direct
   * subsumptions, each axiom with an annotation, and the axioms of unsatisfiable classes, which are
   * needed to repair them.
   *
   * @return the number of removed axioms
   */
  public int removeRedundantAxioms(
      Taxonomy<OWLClass> taxonomy, Function<OWLOntology, R2O2Reasoner> reasonerFactory) {
    Set<OWLAxiom> axioms = AxiomSets.collectReasonerInput(source);
    axioms.addAll(inferredAxioms);
    List<OWLSubClassOfAxiom> subClassAxioms =
        axioms.stream()
            .filter(axiom -> assertedAxioms.contains(axiom) || inferredAxioms.contains(axiom))
            .filter(OWLSubClassOfAxiom.class::isInstance)
            .map(OWLSubClassOfAxiom.class::cast)
            .collect(Collectors.toList());
    Set<OWLClass> unsatisfiable = new HashSet<>(taxonomy.unsatisfiable());
    redundantAxioms.clear();
    redundantAxioms.addAll(
        new Reducer(axioms, Reducer.Scope.SUBPROPERTIES, reasonerFactory)
            .findRedundantAxioms(
                subClassAxioms,
                axiom ->
                    !axiom.isAnnotated()
                        && !unsatisfiable.contains(axiom.getSubClass())
                        && !(Reducer.isNamed(axiom)
                            && !axiom.getSuperClass().isOWLThing()
                            && Reducer.isDirect(axiom, taxonomy))));
    return redundantAxioms.size();
  }

  /** The result has the source's ID and annotations. Its imports are declared but not loaded. */
  public OWLOntology build(boolean annotatesInferences) {
    Set<OWLAxiom> axioms = new HashSet<>(assertedAxioms);
    axioms.removeAll(redundantAxioms);
    inferredAxioms.forEach(axiom -> axioms.add(annotatesInferences ? markInferred(axiom) : axiom));
    return OntologyCopies.copyHeader(source, !mergesImports, axioms);
  }

  public static OWLAxiom markInferred(OWLAxiom axiom) {
    return axiom.getAnnotatedAxiom(Set.of(IS_INFERRED));
  }
}
