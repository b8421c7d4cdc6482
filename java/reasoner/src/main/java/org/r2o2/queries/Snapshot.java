package org.r2o2.queries;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.owlapi.store.ClosureAxioms;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;

/** The logical axioms and the signature of an ontology with its imports, at one moment. */
public final class Snapshot {
  /** Beyond this many changes, reading the ontology again costs no more than following them. */
  static final int MAX_CHANGES = 1000;

  private final Set<OWLOntology> closure;
  private final ClosureAxioms baseAxioms;
  private final OverlaySet<OWLAxiom> axioms;
  private final OverlaySet<OWLAxiom> declarations;
  private final OverlaySet<OWLClass> classes;
  private final OverlaySet<OWLNamedIndividual> individuals;
  private final OverlaySet<OWLObjectProperty> objectProperties;
  private final OverlaySet<OWLDataProperty> dataProperties;

  /** The difference from the preceding snapshot; null if the ontology was read whole. */
  private final SnapshotChange change;

  /** The number of changes since the ontology was last read whole. */
  private final long generation;

  /** The annotated logical axioms without their annotations. Null until first needed. */
  private volatile Set<OWLAxiom> strippedAxioms;

  public Snapshot(OWLOntology root) {
    closure = Collections.newSetFromMap(new IdentityHashMap<>());
    closure.addAll(root.getImportsClosure());
    baseAxioms = ClosureAxioms.getLogicalAxioms(closure);
    axioms = new OverlaySet<>(baseAxioms);
    declarations = new OverlaySet<>(ClosureAxioms.getDeclarations(closure));
    classes = collectEntities(OWLOntology::getClassesInSignature);
    individuals = collectEntities(OWLOntology::getIndividualsInSignature);
    objectProperties = collectEntities(OWLOntology::getObjectPropertiesInSignature);
    dataProperties = collectEntities(OWLOntology::getDataPropertiesInSignature);
    change = null;
    generation = 0;
  }

  private Snapshot(Snapshot earlier, Set<OWLAxiom> changedAxioms) {
    closure = earlier.closure;
    baseAxioms = earlier.baseAxioms;
    generation = earlier.generation + 1;
    change = new SnapshotChange();
    SetChange<OWLAxiom> declarationChange = new SetChange<>();
    Set<OWLEntity> entities = new LinkedHashSet<>();
    for (OWLAxiom axiom : changedAxioms) {
      boolean isPresent = closure.stream().anyMatch(ontology -> ontology.containsAxiom(axiom));
      if (axiom.isLogicalAxiom()) {
        change.axioms.record(axiom, earlier.axioms.contains(axiom), isPresent);
      } else {
        declarationChange.record(axiom, earlier.declarations.contains(axiom), isPresent);
      }
      entities.addAll(axiom.getSignature());
    }
    axioms = earlier.axioms.apply(change.axioms);
    declarations = earlier.declarations.apply(declarationChange);
    classes = updateEntities(earlier.classes, OWLClass.class, entities, change.classes);
    individuals =
        updateEntities(earlier.individuals, OWLNamedIndividual.class, entities, change.individuals);
    objectProperties =
        updateEntities(
            earlier.objectProperties, OWLObjectProperty.class, entities, new SetChange<>());
    dataProperties =
        updateEntities(earlier.dataProperties, OWLDataProperty.class, entities, new SetChange<>());
  }

  /** Loading or removing an imported ontology changes the closure without any change event. */
  public boolean hasClosureOf(OWLOntology root) {
    if (root.getOWLOntologyManager() == null) {
      // An ontology that was removed from its manager has no closure any more.
      return true;
    }
    Set<OWLOntology> current = root.getImportsClosure();
    return current.size() == closure.size() && closure.containsAll(current);
  }

  /** The snapshot of the ontology, to which these changes have been applied since this one. */
  public Snapshot applyChanges(List<OWLOntologyChange> changes, OWLOntology root) {
    if (changes.size() > MAX_CHANGES
        || !hasClosureOf(root)
        || !changes.stream().allMatch(OWLOntologyChange::isAxiomChange)) {
      return new Snapshot(root);
    }
    return new Snapshot(
        this,
        changes.stream()
            .map(OWLOntologyChange::getAxiom)
            .collect(Collectors.toCollection(LinkedHashSet::new)));
  }

  /** A new set of the logical axioms and the declarations. */
  public Set<OWLAxiom> getAllAxioms() {
    Set<OWLAxiom> all = new HashSet<>();
    Stream.concat(axioms.stream(), declarations.stream()).forEach(all::add);
    return all;
  }

  /**
   * Whether this is a class, property or individual that is neither built in nor in the ontology.
   */
  public boolean isFresh(OWLEntity entity) {
    return !(classes.contains(entity)
        || individuals.contains(entity)
        || objectProperties.contains(entity)
        || dataProperties.contains(entity)
        || entity.isTopEntity()
        || entity.isBottomEntity()
        || entity.isOWLDatatype()
        || entity.isOWLAnnotationProperty());
  }

  /** The logical axioms. An iteration may have to build each of them from its term. */
  public Set<OWLAxiom> getAxioms() {
    return axioms;
  }

  /** The logical axioms of one type. Unlike {@link #getAxioms()}, it builds no others. */
  public <T extends OWLAxiom> List<T> getAxioms(AxiomType<T> type) {
    return applyEdits(baseAxioms.streamAxioms(type))
        .filter(axiom -> axiom.getAxiomType() == type)
        .map(type.getActualClass()::cast)
        .collect(Collectors.toList());
  }

  /** A subset of the logical axioms that has all those that are interned as {@code sources}. */
  public List<OWLAxiom> findCandidateAxioms(TermTable terms, int[] sources) {
    return applyEdits(baseAxioms.streamCandidates(terms, sources)).collect(Collectors.toList());
  }

  /** Whether the logical axiom, which has no annotations, is stated with or without any. */
  public boolean containsAxiom(OWLAxiom axiom) {
    if (strippedAxioms == null) {
      strippedAxioms =
          applyEdits(baseAxioms.streamAnnotatedAxioms())
              .filter(OWLAxiom::isAnnotated)
              .<OWLAxiom>map(annotated -> annotated.getAxiomWithoutAnnotations())
              .collect(Collectors.toSet());
    }
    return axioms.contains(axiom) || !strippedAxioms.isEmpty() && strippedAxioms.contains(axiom);
  }

  Set<OWLClass> getClasses() {
    return classes;
  }

  Set<OWLNamedIndividual> getIndividuals() {
    return individuals;
  }

  Set<OWLObjectProperty> getObjectProperties() {
    return objectProperties;
  }

  Set<OWLDataProperty> getDataProperties() {
    return dataProperties;
  }

  boolean isSuccessorOf(Snapshot earlier) {
    return earlier != null && closure == earlier.closure && generation == earlier.generation + 1;
  }

  SnapshotChange getChange() {
    return change;
  }

  /** Interns the ontology with extra axioms in a new table. */
  Problem createProblem(
      Task task, Collection<? extends OWLAxiom> extraAxioms, Collection<OWLClass> queriedClasses) {
    SetChange<OWLAxiom> edits = axioms.getChange();
    edits.added.addAll(extraAxioms);
    Set<OWLNamedIndividual> allIndividuals =
        extraAxioms.isEmpty() ? individuals : new LinkedHashSet<>(individuals);
    extraAxioms.forEach(axiom -> allIndividuals.addAll(axiom.getIndividualsInSignature()));
    return baseAxioms.createProblem(
        task, edits.removed, edits.added, queriedClasses, allIndividuals);
  }

  private Stream<OWLAxiom> applyEdits(Stream<OWLAxiom> base) {
    SetChange<OWLAxiom> edits = axioms.getChange();
    return Stream.concat(
        base.filter(axiom -> !edits.removed.contains(axiom)), edits.added.stream());
  }

  /** Takes a function that returns a new collection of distinct elements. */
  private <E> OverlaySet<E> collect(Function<OWLOntology, Collection<E>> read) {
    if (closure.size() == 1) {
      return new OverlaySet<>(read.apply(closure.iterator().next()));
    }
    Set<E> all = new LinkedHashSet<>();
    closure.forEach(ontology -> all.addAll(read.apply(ontology)));
    return new OverlaySet<>(all);
  }

  private <E extends OWLEntity> OverlaySet<E> collectEntities(Function<OWLOntology, Set<E>> read) {
    return collect(ontology -> {
      List<E> entities = new ArrayList<>(read.apply(ontology));
      entities.removeIf(Snapshot::isTopOrBottom);
      return entities;
    });
  }

  private <E extends OWLEntity> OverlaySet<E> updateEntities(
      OverlaySet<E> earlier, Class<E> type, Set<OWLEntity> mentioned, SetChange<E> entityChange) {
    for (OWLEntity entity : mentioned) {
      if (type.isInstance(entity) && !isTopOrBottom(entity)) {
        entityChange.record(
            type.cast(entity),
            earlier.contains(entity),
            closure.stream().anyMatch(ontology -> ontology.containsEntityInSignature(entity)));
      }
    }
    return earlier.apply(entityChange);
  }

  private static boolean isTopOrBottom(OWLEntity entity) {
    return entity.isTopEntity() || entity.isBottomEntity();
  }
}
