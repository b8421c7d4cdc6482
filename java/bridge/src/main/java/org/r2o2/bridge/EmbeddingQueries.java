package org.r2o2.bridge;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.r2o2.R2O2Reasoner;
import org.r2o2.core.clauses.NormalForms;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.io.BadInputException;
import org.r2o2.io.Labels;
import org.r2o2.io.OntologyWriter;
import org.r2o2.owlapi.ElFragment;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.syntax.Vocabulary;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;

/**
 * The queries that embeddings need on one snapshot of a consistent ontology. Classes are indexed in
 * IRI order, and pairs of indices are flattened into one array.
 */
public final class EmbeddingQueries {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final List<String> DEFINITION_PROPERTIES =
      List.of(
          "http://purl.obolibrary.org/obo/IAO_0000115",
          "http://www.w3.org/2004/02/skos/core#definition",
          "http://www.w3.org/2000/01/rdf-schema#comment");

  private final R2O2Reasoner reasoner;
  private final Function<OWLOntology, R2O2Reasoner> reasonerFactory;
  private final Labels labels;
  private final Vocabulary vocabulary;
  private final List<OWLClass> classes;
  private final List<OWLObjectProperty> properties;
  private final Map<OWLClass, Integer> classIndices = new HashMap<>();
  private final Subsumptions subsumptions;
  private NormalForms forms;
  private volatile CancellationToken cancellation = new CancellationToken();

  EmbeddingQueries(
      R2O2Reasoner reasoner,
      Function<OWLOntology, R2O2Reasoner> reasonerFactory,
      Labels labels,
      Vocabulary vocabulary) {
    this.reasoner = reasoner;
    this.reasonerFactory = reasonerFactory;
    this.labels = labels;
    this.vocabulary = vocabulary;
    Taxonomy<OWLClass> taxonomy = Subsumptions.classifyExactly(reasoner);
    if (!taxonomy.isConsistent()) {
      throw new InconsistentOntologyException();
    }
    classes = sortByIri(reasoner.getRootOntology().getClassesInSignature(Imports.INCLUDED));
    properties =
        sortByIri(reasoner.getRootOntology().getObjectPropertiesInSignature(Imports.INCLUDED));
    classes.forEach(owlClass -> classIndices.put(owlClass, classIndices.size()));
    subsumptions = new Subsumptions(taxonomy, classes, classIndices);
  }

  /** The classes and the object properties. */
  public String listEntities() {
    return Json.of(List.of(classes, properties), labels);
  }

  public int getClassIndex(String name) {
    Integer index = classIndices.get(vocabulary.getEntity(name, EntityType.CLASS));
    if (index == null) {
      throw new BadInputException(name + " is built in; name a class of the ontology");
    }
    return index;
  }

  public int[] listDeprecated() {
    return classes.stream()
        .filter(
            c -> getAnnotations(c).anyMatch(OWLAnnotationAssertionAxiom::isDeprecatedIRIAssertion))
        .mapToInt(classIndices::get)
        .toArray();
  }

  /** For each class, the text of its definition, or else of a comment, or else "", as JSON. */
  public String listDefinitions() {
    return Json.of(classes.stream().map(this::findDefinition).toList(), labels);
  }

  /** Computes the normal forms, and returns their sizes as JSON. */
  public String normalise() {
    cancellation = new CancellationToken();
    Set<? extends OWLAxiom> axioms = reasoner.getRootOntology().getLogicalAxioms(Imports.INCLUDED);
    ElFragment part = new ElFragment(axioms, cancellation);
    Problem problem = OwlProblem.intern(Task.CLASSIFICATION, part.getAxioms(), classes, List.of());
    forms =
        new NormalForms(
            problem, new OwlToTerms(problem.getTerms()).convertAll(properties), cancellation);
    return Json.of(
        List.of(
            forms.getConceptCount(),
            forms.getPropertyCount(),
            axioms.size(),
            part.getOmittedAxiomCount()),
        labels);
  }

  /** The flattened rows of one normal form. Call {@link #normalise} first. */
  public int[] getTable(String form) {
    return forms.getTable(NormalForms.Form.valueOf(form));
  }

  /** The subsumptions that the whole ontology entails. */
  public Subsumptions getSubsumptions() {
    return subsumptions;
  }

  /** Classifies the normal forms without {@code pairs}. Call {@link #normalise} first. */
  public Subsumptions classifyWithout(int[] pairs) {
    Set<OWLAxiom> axioms = NormalFormAxioms.create(forms, classes, properties);
    toInclusions(pairs).forEach(axioms::remove);
    OWLOntology part = Owl.createEmptyOntology();
    part.getOWLOntologyManager().addAxioms(part, axioms);
    R2O2Reasoner partReasoner = reasonerFactory.apply(part);
    try {
      return new Subsumptions(Subsumptions.classifyExactly(partReasoner), classes, classIndices);
    } finally {
      partReasoner.dispose();
    }
  }

  /** The indices of the first {@code maxCount} pairs that would make no class unsatisfiable. */
  public int[] selectCoherent(int[] pairs, int maxCount) {
    List<OWLSubClassOfAxiom> candidates = toInclusions(pairs);
    Set<OWLAxiom> accepted =
        new HashSet<>(
            new CoherenceFilter(reasoner, subsumptions.taxonomy)
                .selectCoherent(candidates, maxCount));
    return IntStream.range(0, candidates.size())
        .filter(i -> accepted.contains(candidates.get(i)))
        .toArray();
  }

  /** Writes the pairs as an ontology, with a comment on each and the labels of their classes. */
  public void writeSuggestions(int[] pairs, String[] comments, Path outputPath) {
    List<OWLAxiom> axioms = new ArrayList<>();
    List<OWLSubClassOfAxiom> inclusions = toInclusions(pairs);
    for (int i = 0; i < comments.length; i++) {
      OWLAnnotation comment =
          FACTORY.getOWLAnnotation(FACTORY.getRDFSComment(), FACTORY.getOWLLiteral(comments[i]));
      axioms.add(inclusions.get(i).getAnnotatedAxiom(Set.of(comment)));
    }
    for (int index : pairs) {
      OWLClass owlClass = classes.get(index);
      axioms.add(FACTORY.getOWLDeclarationAxiom(owlClass));
      getAnnotations(owlClass)
          .filter(axiom -> axiom.getProperty().isLabel())
          .forEach(axiom -> axioms.add(axiom.getAxiomWithoutAnnotations()));
    }
    OntologyWriter.write(axioms, outputPath);
  }

  void interrupt() {
    cancellation.cancel();
  }

  private Stream<OWLAnnotationAssertionAxiom> getAnnotations(OWLClass owlClass) {
    return reasoner.getRootOntology().getImportsClosure().stream()
        .flatMap(source -> source.getAnnotationAssertionAxioms(owlClass.getIRI()).stream());
  }

  private String findDefinition(OWLClass owlClass) {
    return DEFINITION_PROPERTIES.stream()
        .flatMap(iri ->
            getAnnotations(owlClass)
                .filter(axiom -> axiom.getProperty().getIRI().toString().equals(iri))
                .filter(axiom -> axiom.getValue() instanceof OWLLiteral)
                .map(axiom -> ((OWLLiteral) axiom.getValue()).getLiteral())
                .sorted())
        .findFirst()
        .orElse("");
  }

  private List<OWLSubClassOfAxiom> toInclusions(int[] pairs) {
    return IntStream.range(0, pairs.length / 2)
        .mapToObj(i ->
            FACTORY.getOWLSubClassOfAxiom(classes.get(pairs[2 * i]), classes.get(pairs[2 * i + 1])))
        .collect(Collectors.toList());
  }

  private static <E extends OWLEntity> List<E> sortByIri(Set<E> entities) {
    return entities.stream()
        .filter(entity -> !entity.isBuiltIn())
        .sorted(Comparator.comparing(entity -> entity.getIRI().toString()))
        .collect(Collectors.toList());
  }
}
