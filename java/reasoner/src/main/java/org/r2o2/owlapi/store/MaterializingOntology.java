package org.r2o2.owlapi.store;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationProperty;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLNamedObjectVisitor;
import org.semanticweb.owlapi.model.OWLNamedObjectVisitorEx;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectVisitor;
import org.semanticweb.owlapi.model.OWLObjectVisitorEx;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyID;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import org.semanticweb.owlapi.model.parameters.Imports;
import uk.ac.manchester.cs.owl.owlapi.concurrent.ConcurrentOWLOntologyImpl;
import uk.ac.manchester.cs.owl.owlapi.concurrent.NoOpReadWriteLock;

/**
 * Forwards to an ordinary ontology, after {@link #materialize} has completed it. The superclass
 * requests a lock in every method, which makes that the default for whatever is not overridden. The
 * overrides here need no axioms, or combine the answers of the imports closure.
 */
abstract class MaterializingOntology extends ConcurrentOWLOntologyImpl {
  private static final long serialVersionUID = 1L;

  /** Holds the ID, the imports, the ontology's annotations and the indexed axioms. */
  final OWLOntology indexed;

  MaterializingOntology(OWLOntology indexed) {
    super(indexed, new NoOpReadWriteLock());
    this.indexed = indexed;
    setLock(
        new NoOpReadWriteLock() {
          private static final long serialVersionUID = 1L;

          @Override
          public Lock readLock() {
            materialize();
            return super.readLock();
          }

          @Override
          public Lock writeLock() {
            return readLock();
          }
        });
  }

  /** Moves all axioms into {@link #indexed}. */
  abstract void materialize();

  @Override
  public void accept(OWLObjectVisitor visitor) {
    visitor.visit(this);
  }

  @Override
  public <O> O accept(OWLObjectVisitorEx<O> visitor) {
    return visitor.visit(this);
  }

  @Override
  public void accept(OWLNamedObjectVisitor visitor) {
    visitor.visit(this);
  }

  @Override
  public <O> O accept(OWLNamedObjectVisitorEx<O> visitor) {
    return visitor.visit(this);
  }

  @Override
  public int hashCode() {
    return indexed.hashCode();
  }

  @Override
  public boolean equals(Object other) {
    return indexed.equals(other);
  }

  @Override
  public int compareTo(OWLObject other) {
    return indexed.compareTo(
        other instanceof MaterializingOntology ? ((MaterializingOntology) other).indexed : other);
  }

  @Override
  public OWLOntologyManager getOWLOntologyManager() {
    return indexed.getOWLOntologyManager();
  }

  @Override
  public void setOWLOntologyManager(OWLOntologyManager manager) {
    indexed.setOWLOntologyManager(manager);
  }

  @Override
  public OWLOntologyID getOntologyID() {
    return indexed.getOntologyID();
  }

  @Override
  public boolean isAnonymous() {
    return indexed.isAnonymous();
  }

  @Override
  public Set<OWLAnnotation> getAnnotations() {
    return indexed.getAnnotations();
  }

  @Override
  public Set<OWLImportsDeclaration> getImportsDeclarations() {
    return indexed.getImportsDeclarations();
  }

  @Override
  public Set<OWLOntology> getDirectImports() {
    return getOWLOntologyManager().getDirectImports(this);
  }

  @Override
  public Set<OWLOntology> getImports() {
    return getOWLOntologyManager().getImports(this);
  }

  @Override
  public Set<OWLOntology> getImportsClosure() {
    return getOWLOntologyManager().getImportsClosure(this);
  }

  @Override
  public Set<OWLEntity> getSignature() {
    Set<OWLEntity> signature = new LinkedHashSet<>(getClassesInSignature());
    signature.addAll(getObjectPropertiesInSignature());
    signature.addAll(getDataPropertiesInSignature());
    signature.addAll(getIndividualsInSignature());
    signature.addAll(getDatatypesInSignature());
    signature.addAll(getAnnotationPropertiesInSignature());
    return signature;
  }

  @Override
  public Set<OWLEntity> getSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getSignature);
  }

  @Override
  public Set<OWLClass> getClassesInSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getClassesInSignature);
  }

  @Override
  public Set<OWLObjectProperty> getObjectPropertiesInSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getObjectPropertiesInSignature);
  }

  @Override
  public Set<OWLDataProperty> getDataPropertiesInSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getDataPropertiesInSignature);
  }

  @Override
  public Set<OWLNamedIndividual> getIndividualsInSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getIndividualsInSignature);
  }

  @Override
  public Set<OWLDatatype> getDatatypesInSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getDatatypesInSignature);
  }

  @Override
  public Set<OWLAnnotationProperty> getAnnotationPropertiesInSignature(Imports imports) {
    return collectMembers(imports, OWLOntology::getAnnotationPropertiesInSignature);
  }

  @Override
  public <T extends OWLAxiom> Set<T> getAxioms(AxiomType<T> type, Imports imports) {
    return collectMembers(imports, member -> member.getAxioms(type));
  }

  @Override
  public boolean containsEntityInSignature(OWLEntity entity, Imports imports) {
    return imports == Imports.EXCLUDED
        ? containsEntityInSignature(entity)
        : getImportsClosure().stream().anyMatch(member -> member.containsEntityInSignature(entity));
  }

  /** Takes a function that returns a new set. */
  private <T> Set<T> collectMembers(Imports imports, Function<OWLOntology, Set<T>> read) {
    Set<T> all = read.apply(this);
    if (imports == Imports.INCLUDED) {
      getImports().forEach(member -> all.addAll(read.apply(member)));
    }
    return all;
  }
}
