package org.r2o2.io.imports;

import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.io.document.Diagnostics;
import org.r2o2.io.document.Document;
import org.r2o2.io.manager.LoaderManager;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfHeader;
import org.r2o2.io.rdf.TurtleReader;
import org.r2o2.io.rdfmapping.AxiomTranslator;
import org.r2o2.io.rdfmapping.TermValidator;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.store.LazyOntology;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Translates batches of triples as if each were a data file beside a loaded ontology. */
public final class TripleBatchTranslator {
  private final OWLOntology ontology;
  private final LoaderManager manager = new LoaderManager(true);
  private final OWLDataFactory factory = manager.getOWLDataFactory();
  private final OWLOntology emptyOntology = manager.createAnonymousOntology();

  /** The meaning of one batch. */
  public static final class Translation {
    /** The axioms of the batch's own triples. */
    public final Set<OWLAxiom> axioms = new LinkedHashSet<>();

    /** What the ontology's triples mean beside the batch, which it may already contain. */
    public final Set<OWLAxiom> contextAxioms = new LinkedHashSet<>();

    /** The axioms of the ontology that {@link #contextAxioms} replace. */
    public final Set<OWLAxiom> obsoleteAxioms = new LinkedHashSet<>();

    private List<Triple> triples;

    /** {@link #axioms}, and the annotations that the same triples are in an ontology document. */
    public Set<OWLAxiom> getAllReadings() {
      Set<OWLAxiom> readings = new LinkedHashSet<>(axioms);
      for (Triple triple : triples) {
        if (triple.term.isEmpty()) {
          readings.add(AxiomTranslator.createAnnotationAssertion(Owl.FACTORY, triple));
        }
      }
      return readings;
    }
  }

  public TripleBatchTranslator(OWLOntology ontology) {
    this.ontology = ontology;
  }

  /** Translates {@code text}, which is N-Triples or Turtle. */
  public synchronized Translation translate(String text) {
    Document document = Document.ofText("the triples", text);
    manager.setDiagnostics(new Diagnostics(false));
    manager.setImportCallback((iri, optional) -> {
      throw document.createError(
          "owl:imports cannot be added to or removed from a loaded ontology");
    });
    RdfGraph batch = new RdfGraph(document, emptyOntology);
    try {
      batch.shareBlankNodes();
      batch.markAsData();
      TurtleReader.read(batch);
      TermValidator.checkGraph(batch, manager.getDiagnostics());
      Translation translation =
          hasOnlyAssertions(batch)
              ? translateAssertions(batch)
              : translateInContext(batch.copy(manager.createAnonymousOntology()));
      translation.triples = batch.getTriples();
      return translation;
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw ImportsClosureLoader.translateError(document, "they are not valid OWL", e);
    } finally {
      for (OWLOntology scratch : manager.getOntologies()) {
        if (scratch != emptyOntology) {
          manager.removeOntology(scratch);
        }
      }
    }
  }

  /** Whether each triple is a membership, or a value of the expected kind for a known property. */
  private boolean hasOnlyAssertions(RdfGraph batch) {
    Set<OWLOntology> closure = ontology.getImportsClosure();
    Set<OWLEntity> properties = new HashSet<>();
    for (Triple triple : batch.getTriples()) {
      if (triple.term.isEmpty()) {
        properties.add(
            triple.object instanceof IRI
                ? factory.getOWLObjectProperty(triple.predicate)
                : factory.getOWLDataProperty(triple.predicate));
      } else if (!triple.isUserTypeAssertion() || RdfGraph.isBlank(triple.object)) {
        return false;
      }
    }
    for (OWLEntity property : properties) {
      OWLEntity annotationProperty = factory.getOWLAnnotationProperty(property.getIRI());
      if (!ontology.containsEntityInSignature(property, Imports.INCLUDED)
          || ontology.containsEntityInSignature(annotationProperty, Imports.INCLUDED)) {
        return false;
      }
    }
    return !BatchContext.hasSpecializedVocabulary(closure);
  }

  /** The usual batch needs none of the analyses of {@link AxiomTranslator}, which cost the most. */
  private Translation translateAssertions(RdfGraph batch) {
    Translation translation = new Translation();
    for (Triple triple : batch.getTriples()) {
      translation.axioms.add(
          triple.term.isEmpty()
              ? AxiomTranslator.createPropertyAssertion(factory, triple.predicate, triple)
              : factory.getOWLClassAssertionAxiom(
                  factory.getOWLClass((IRI) triple.object),
                  RdfGraph.toIndividual(factory, triple.subject)));
    }
    return translation;
  }

  private Translation translateInContext(RdfGraph batch) {
    RdfHeader.read(batch, manager);
    RdfGraph restated = new RdfGraph(batch.getDocument(), manager.createAnonymousOntology());
    BatchContext context = new BatchContext(ontology, batch, factory);
    context.getRestatedTriples().forEach(restated::append);
    OWLOntology declarations = manager.createAnonymousOntology();
    for (OWLEntity entity : context.getDeclaredEntities()) {
      manager.addAxiom(declarations, factory.getOWLDeclarationAxiom(entity));
    }
    AxiomTranslator translator =
        new AxiomTranslator(
            manager, List.of(declarations, batch.getOntology()), List.of(restated, batch));
    translator.translateGraph(restated);
    translator.translateGraph(batch);
    translator.addLinkAxioms(restated.getOntology());
    Translation translation = new Translation();
    ((LazyOntology) batch.getOntology()).forEachAxiom(translation.axioms::add);
    ((LazyOntology) restated.getOntology()).forEachAxiom(translation.contextAxioms::add);
    translation.obsoleteAxioms.addAll(context.getReplacedAxioms());
    translation.obsoleteAxioms.removeAll(translation.contextAxioms);
    return translation;
  }
}
