package org.r2o2.io.manager;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BiFunction;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.NestingLimit;
import org.r2o2.owlapi.OwlApi;
import org.r2o2.owlapi.store.AxiomStore;
import org.r2o2.owlapi.store.LazyOntology;
import org.semanticweb.owlapi.model.AddAxiom;
import org.semanticweb.owlapi.model.AddImport;
import org.semanticweb.owlapi.model.AddOntologyAnnotation;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDocumentFormat;
import org.semanticweb.owlapi.model.OWLImportsDeclaration;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyBuilder;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyID;
import org.semanticweb.owlapi.model.OWLOntologyLoaderConfiguration;
import org.semanticweb.owlapi.model.SetOntologyID;
import org.semanticweb.owlapi.model.parameters.ChangeApplied;
import uk.ac.manchester.cs.owl.owlapi.OWLOntologyFactoryImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLOntologyManagerImpl;
import uk.ac.manchester.cs.owl.owlapi.concurrent.NoOpReadWriteLock;
import uk.ac.manchester.cs.owl.owlapi.concurrent.NonConcurrentOWLOntologyBuilder;

/**
 * An ontology manager without the OWL API's parser registry and injector, which are slow to start.
 * It never fetches anything: the parsers' requests for imports go to a callback.
 */
public final class LoaderManager extends OWLOntologyManagerImpl {
  private static final long serialVersionUID = 1L;

  private final Map<IRI, OWLOntology> imported = new HashMap<>();
  private final boolean lazy;

  /** Null once loading is over. */
  private transient BiFunction<IRI, Boolean, OWLOntology> importer;

  private transient Diagnostics diagnostics;

  public LoaderManager() {
    this(false);
  }

  /** If {@code lazy}, each ontology is a {@link LazyOntology}. */
  public LoaderManager(boolean lazy) {
    super(new InterningDataFactory(!lazy), new NoOpReadWriteLock());
    this.lazy = lazy;
    OWLOntologyBuilder builder = lazy ? LazyOntology::new : new NonConcurrentOWLOntologyBuilder();
    getOntologyFactories().add(new OWLOntologyFactoryImpl(builder));
  }

  public boolean isLazy() {
    return lazy;
  }

  public OWLOntology createAnonymousOntology() {
    try {
      return createOntology();
    } catch (OWLOntologyCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  public Diagnostics getDiagnostics() {
    return diagnostics;
  }

  public void setDiagnostics(Diagnostics value) {
    diagnostics = value;
  }

  /** The callback takes the arguments of {@link #loadImport}. */
  public void setImportCallback(BiFunction<IRI, Boolean, OWLOntology> callback) {
    importer = callback;
    ((InterningDataFactory) getOWLDataFactory()).setLoading(callback != null);
    if (lazy && callback == null) {
      getOntologies().forEach(ontology -> ((LazyOntology) ontology).finishLoading());
    }
    resetImportsClosureCache();
  }

  /** Sets the ontology IRI and the version IRI, which may be null. */
  @SuppressWarnings("deprecation") // The other constructor takes Guava's Optional.
  public static void setOntologyId(OWLOntology ontology, IRI iri, IRI version) {
    ontology
        .getOWLOntologyManager()
        .applyChange(new SetOntologyID(ontology, new OWLOntologyID(iri, version)));
  }

  @Override
  public void makeLoadImportRequest(
      OWLImportsDeclaration declaration, OWLOntologyLoaderConfiguration configuration) {
    loadImport(declaration.getIRI(), false);
  }

  /** If an optional import fails, that is an omission even in a load that is not lenient. */
  public void loadImport(IRI iri, boolean optional) {
    if (importer != null && !imported.containsKey(iri)) {
      imported.put(iri, importer.apply(iri, optional));
      resetImportsClosureCache();
    }
  }

  /** Makes {@code ontology} import {@code target}, which is loaded already, as {@code iri}. */
  public void addImport(OWLOntology ontology, IRI iri, OWLOntology target) {
    imported.put(iri, target);
    applyChange(new AddImport(ontology, getOWLDataFactory().getOWLImportsDeclaration(iri)));
    resetImportsClosureCache();
  }

  /** Copies the ontologies of {@code source} with their imports, and maps each to its copy. */
  public Map<OWLOntology, OWLOntology> copyOntologies(LoaderManager source) {
    Map<OWLOntology, OWLOntology> copies = new IdentityHashMap<>();
    source.getOntologies().forEach(ontology -> copies.put(ontology, createAnonymousOntology()));
    source.imported.forEach((iri, ontology) -> imported.put(iri, copies.get(ontology)));
    copies.forEach((original, copy) -> {
      applyChange(new SetOntologyID(copy, original.getOntologyID()));
      setOntologyDocumentIRI(copy, source.getOntologyDocumentIRI(original));
      OWLDocumentFormat format = source.getOntologyFormat(original);
      if (format != null) {
        setOntologyFormat(copy, format);
      }
      original.getImportsDeclarations().forEach(each -> applyChange(new AddImport(copy, each)));
      original.getAnnotations().forEach(each -> applyChange(new AddOntologyAnnotation(copy, each)));
      if (lazy) {
        ((LazyOntology) copy).copyAxioms((LazyOntology) original);
      } else {
        addAxioms(copy, original.getAxioms());
      }
    });
    resetImportsClosureCache();
    return copies;
  }

  @Override
  public OWLOntology getImportedOntology(OWLImportsDeclaration declaration) {
    OWLOntology ontology = imported.get(declaration.getIRI());
    return ontology == null ? super.getImportedOntology(declaration) : ontology;
  }

  /** The indexed part of a lazy ontology passes itself, and must not stand for the whole. */
  @Override
  public Set<OWLOntology> getImportsClosure(OWLOntology ontology) {
    OWLOntology whole =
        lazy && !(ontology instanceof LazyOntology) ? getOntology(ontology.getOntologyID()) : null;
    return super.getImportsClosure(whole == null ? ontology : whole);
  }

  /** Gives an ontology that has no axioms yet those of {@code store}. */
  public void addStore(OWLOntology ontology, AxiomStore store) {
    if (lazy) {
      ((LazyOntology) ontology).setStore(store);
    } else {
      store.forEachAxiom(axiom -> addAxiom(ontology, axiom));
    }
  }

  /** The superclass would hash the axiom. */
  @Override
  public ChangeApplied addAxiom(OWLOntology ontology, OWLAxiom axiom) {
    return applyChanges(List.of(new AddAxiom(ontology, axiom)));
  }

  @Override
  public ChangeApplied applyChanges(List<? extends OWLOntologyChange> changes) {
    if (importer == null) {
      return super.applyChanges(changes);
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("loading was interrupted");
    }
    for (OWLOntologyChange change : changes) {
      if (change.isAddAxiom()) {
        NestingLimit.check(change.getAxiom());
      }
      if (change.isAxiomChange()) {
        // No listener is registered yet, so notification and rollback are skipped.
        OwlApi.applyDirectly(change);
      } else if (!(change instanceof SetOntologyID) || canSetId((SetOntologyID) change)) {
        super.applyChanges(List.of(change));
      }
    }
    return ChangeApplied.SUCCESSFULLY;
  }

  /**
   * Of two documents with one ontology ID, the second stays anonymous, so that both keep their
   * axioms.
   */
  private boolean canSetId(SetOntologyID change) {
    OWLOntologyID name = change.getNewOntologyID();
    return change.getOntology().isAnonymous()
        && !name.isAnonymous()
        && getOntologies().stream().noneMatch(other -> other.getOntologyID().equals(name));
  }
}
