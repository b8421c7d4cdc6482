package org.r2o2.owlapi.store;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.r2o2.core.ir.Kind;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAnnotationSubject;
import org.semanticweb.owlapi.model.OWLAnonymousIndividual;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLDeclarationAxiom;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLMutableOntology;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLOntologyID;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.OWLPrimitive;
import org.semanticweb.owlapi.model.OWLPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.parameters.ChangeApplied;
import uk.ac.manchester.cs.owl.owlapi.OWLOntologyImpl;

/**
 * An ontology whose loaded axioms stay in an {@link AxiomStore}. The methods here serve reasoning,
 * names, labels and edits from the store; any other first builds and indexes all axioms, once. Sets
 * are not sorted. It needs OWL API 4.
 */
public final class LazyOntology extends MaterializingOntology {
  private static final long serialVersionUID = 1L;

  /** Materializing fewer axioms than this is too quick to need cancellation. */
  private static final int INTERRUPT_CHECK_INTERVAL = 1 << 15;

  /** Empty once materialized. An axiom may be both here and in {@link #indexed}. */
  private transient AxiomStore store = new AxiomStore();

  /** Whether new axioms go into the store. Its table is shared between threads afterwards. */
  private boolean isLoading = true;

  private boolean isMaterialized;

  public LazyOntology(OWLOntologyManager manager, OWLOntologyID id) {
    super(new OWLOntologyImpl(manager, id));
  }

  /** Takes over a store that a reader has filled. The ontology must have no axioms yet. */
  public synchronized void setStore(AxiomStore filledStore) {
    store = filledStore;
  }

  /** Takes the axioms of {@code source}, which stays independent. Ends the loading of both. */
  public synchronized void copyAxioms(LazyOntology source) {
    source.finishLoading();
    finishLoading();
    store = new AxiomStore(source.store);
    source.indexed.getAxioms().forEach(this::addIndexedAxiom);
  }

  /** Moves the stored axioms into a table that no other ontology shares, and stores new ones. */
  public synchronized void resumeLoading() {
    AxiomStore sharedStore = store;
    store = new AxiomStore();
    sharedStore.forEachAxiom(store::tryAdd);
    isLoading = true;
  }

  /** See {@link AxiomStore#reserveTerms}. It has no effect after loading. */
  public synchronized void reserveTerms(int termCount) {
    if (isLoading) {
      store.reserveTerms(termCount);
    }
  }

  /** Must precede the first snapshot. Later axioms are indexed, as in any ontology. */
  public synchronized void finishLoading() {
    isLoading = false;
  }

  /** Whether some call has made the ontology build and index all of its axioms. */
  public synchronized boolean isMaterialized() {
    return isMaterialized;
  }

  @Override
  synchronized void materialize() {
    if (isMaterialized) {
      return;
    }
    int[] axiomCount = {0};
    store.forEachAxiom(axiom -> {
      if (++axiomCount[0] % INTERRUPT_CHECK_INTERVAL == 0
          && Thread.currentThread().isInterrupted()) {
        throw new CancellationException("indexing the axioms was interrupted");
      }
      addIndexedAxiom(axiom);
    });
    store = new AxiomStore();
    isLoading = false;
    isMaterialized = true;
  }

  /** Builds each axiom without indexing it. An axiom may come more than once. */
  public synchronized void forEachAxiom(Consumer<OWLAxiom> action) {
    store.forEachAxiom(action);
    indexed.getAxioms().forEach(action);
  }

  /** Passes a copy of the stored axioms, and the ontology that holds the others. */
  synchronized void copyParts(BiConsumer<TermAxioms, OWLOntology> action) {
    finishLoading();
    action.accept(new TermAxioms(store.termAxioms), indexed);
  }

  /** While loading, adding a duplicate also counts as a change. */
  @Override
  public synchronized ChangeApplied applyChange(OWLOntologyChange change) {
    if (change.isAddAxiom()) {
      if (isLoading && store.tryAdd(change.getAxiom())) {
        return ChangeApplied.SUCCESSFULLY;
      }
      if (store.contains(change.getAxiom())) {
        return ChangeApplied.NO_OPERATION;
      }
    }
    boolean wasStored = change.isRemoveAxiom() && store.remove(change.getAxiom());
    ChangeApplied result = ((OWLMutableOntology) indexed).applyChange(change);
    return wasStored ? ChangeApplied.SUCCESSFULLY : result;
  }

  @Override
  public synchronized boolean containsAxiom(OWLAxiom axiom) {
    return store.contains(axiom) || indexed.containsAxiom(axiom);
  }

  @Override
  public synchronized boolean containsEntityInSignature(OWLEntity entity) {
    return store.signature.contains(entity) || indexed.containsEntityInSignature(entity);
  }

  @Override
  public synchronized boolean isDeclared(OWLEntity entity) {
    TermAxioms stored = store.termAxioms;
    return stored.isStated(stored.findTerm(Owl.FACTORY.getOWLDeclarationAxiom(entity)))
        || indexed.isDeclared(entity);
  }

  @Override
  public synchronized <T extends OWLAxiom> Set<T> getAxioms(AxiomType<T> type) {
    Set<T> axioms = new LinkedHashSet<>(indexed.getAxioms(type));
    store.forEachAxiom(type, axiom -> axioms.add(type.getActualClass().cast(axiom)));
    return axioms;
  }

  @Override
  public synchronized Set<OWLAnnotationAssertionAxiom> getAnnotationAssertionAxioms(
      OWLAnnotationSubject subject) {
    Set<OWLAnnotationAssertionAxiom> axioms = new LinkedHashSet<>(store.getAssertions(subject));
    axioms.addAll(indexed.getAnnotationAssertionAxioms(subject));
    return axioms;
  }

  @Override
  public synchronized Set<OWLAxiom> getAxiomsIgnoreAnnotations(OWLAxiom axiom) {
    TermAxioms stored = store.termAxioms;
    Set<OWLAxiom> axioms =
        new LinkedHashSet<>(
            stored.createAxioms(stored.findTerm(axiom), new TermsToOwl(stored.terms)));
    for (OWLAxiom candidate : findCandidates(axiom)) {
      if (candidate.equalsIgnoreAnnotations(axiom)) {
        axioms.add(candidate);
      }
    }
    return axioms;
  }

  @Override
  public synchronized Set<OWLAxiom> getReferencingAxioms(OWLPrimitive primitive) {
    if (!(primitive instanceof OWLEntity)
        || primitive instanceof OWLDatatype
        || primitive instanceof OWLAnnotationProperty) {
      return super.getReferencingAxioms(primitive);
    }
    Set<OWLAxiom> axioms = new LinkedHashSet<>(indexed.getReferencingAxioms(primitive));
    store.forEachReferencingAxiom((OWLEntity) primitive, axioms::add);
    return axioms;
  }

  @Override
  public Set<OWLClass> getClassesInSignature() {
    return collectEntities(OWLClass.class, Kind.CLASS, OWLOntology::getClassesInSignature);
  }

  @Override
  public Set<OWLObjectProperty> getObjectPropertiesInSignature() {
    return collectEntities(
        OWLObjectProperty.class, Kind.OBJECT_PROPERTY, OWLOntology::getObjectPropertiesInSignature);
  }

  @Override
  public Set<OWLDataProperty> getDataPropertiesInSignature() {
    return collectEntities(
        OWLDataProperty.class, Kind.DATA_PROPERTY, OWLOntology::getDataPropertiesInSignature);
  }

  @Override
  public Set<OWLNamedIndividual> getIndividualsInSignature() {
    return collectEntities(
        OWLNamedIndividual.class, Kind.NAMED_INDIVIDUAL, OWLOntology::getIndividualsInSignature);
  }

  @Override
  public Set<OWLDatatype> getDatatypesInSignature() {
    return collectEntities(OWLDatatype.class, Kind.DATATYPE, OWLOntology::getDatatypesInSignature);
  }

  @Override
  public Set<OWLAnnotationProperty> getAnnotationPropertiesInSignature() {
    return collectEntities(
        OWLAnnotationProperty.class, null, OWLOntology::getAnnotationPropertiesInSignature);
  }

  @Override
  public Set<OWLAnonymousIndividual> getAnonymousIndividuals() {
    return collectEntities(
        OWLAnonymousIndividual.class,
        Kind.ANONYMOUS_INDIVIDUAL,
        OWLOntology::getAnonymousIndividuals);
  }

  /** The OWL API would compare {@code axiom} with every axiom of its type. */
  private Set<? extends OWLAxiom> findCandidates(OWLAxiom axiom) {
    if (axiom instanceof OWLAnnotationAssertionAxiom) {
      return getAnnotationAssertionAxioms(((OWLAnnotationAssertionAxiom) axiom).getSubject());
    }
    OWLObject subject = null;
    if (axiom instanceof OWLClassAssertionAxiom) {
      subject = ((OWLClassAssertionAxiom) axiom).getIndividual();
    } else if (axiom instanceof OWLPropertyAssertionAxiom) {
      subject = ((OWLPropertyAssertionAxiom<?, ?>) axiom).getSubject();
    } else if (axiom instanceof OWLDeclarationAxiom) {
      subject = ((OWLDeclarationAxiom) axiom).getEntity();
    }
    return subject == null
        ? indexed.getAxioms(axiom.getAxiomType())
        : indexed.getReferencingAxioms((OWLPrimitive) subject);
  }

  private synchronized <T extends OWLObject> Set<T> collectEntities(
      Class<T> type, Kind kind, Function<OWLOntology, Set<T>> read) {
    Set<T> entities = new LinkedHashSet<>();
    store.signature.collect(type, kind, entities);
    entities.addAll(read.apply(indexed));
    return entities;
  }

  private void addIndexedAxiom(OWLAxiom axiom) {
    OwlApi.applyDirectly(new AddAxiom(indexed, axiom));
  }
}
