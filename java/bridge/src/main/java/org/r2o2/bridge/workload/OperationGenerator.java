package org.r2o2.bridge.workload;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.bridge.workload.ToldIndex.Restriction;
import org.r2o2.io.OntologyWriter;
import org.r2o2.owlapi.Owl;
import org.r2o2.syntax.Renderer;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotation;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.util.OWLObjectPropertyManager;

/** Generates the operations of each workload. They depend only on the constructor's arguments. */
public final class OperationGenerator {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;
  private static final int MAX_CONSECUTIVE_REJECTIONS = 1000;
  private static final List<Workload> EL_WORKLOADS =
      List.of(Workload.SUBCLASSES, Workload.SUPERCLASSES, Workload.ADD_CLASS);

  private final OWLOntology ontology;
  private final ToldIndex index;
  private final long seed;
  private final int maxCount;

  /** A workload gets fewer than {@code maxCount} operations if the signature is too small. */
  public OperationGenerator(OWLOntology ontology, long seed, int maxCount) {
    this.ontology = ontology;
    this.seed = seed;
    this.maxCount = maxCount;
    index = new ToldIndex(ontology);
  }

  /** Writes the operations in the form that {@link Workload} describes, and returns their count. */
  public int writeOperations(String workloadName, Path outputFile) {
    Workload workload = Workload.parseName(workloadName);
    List<List<OWLAxiom>> operations = generateOperations(workload);
    List<OWLAxiom> axioms = new ArrayList<>();
    for (int i = 0; i < operations.size(); i++) {
      Set<OWLAnnotation> annotations =
          Set.of(FACTORY.getOWLAnnotation(FACTORY.getRDFSComment(), FACTORY.getOWLLiteral(i)));
      operations.get(i).forEach(axiom -> axioms.add(axiom.getAnnotatedAxiom(annotations)));
    }
    OntologyWriter.write(axioms, outputFile);
    return operations.size();
  }

  /** Returns the expressions of the instances workload in Manchester syntax. */
  public List<String> renderInstanceQueries() {
    Vocabulary vocabulary = new Vocabulary(ontology, _ -> null);
    return generateInstanceExpressions().stream()
        .map(expression -> Renderer.render(expression, vocabulary))
        .toList();
  }

  private List<List<OWLAxiom>> generateOperations(Workload workload) {
    if (index.classes.isEmpty()) {
      return List.of();
    }
    if (workload == Workload.ADD_INDIVIDUAL) {
      return generateAssertions();
    }
    List<OWLClassExpression> expressions =
        workload == Workload.INSTANCES
            ? generateInstanceExpressions()
            : generateElExpressions(workload);
    List<List<OWLAxiom>> operations = new ArrayList<>();
    for (OWLClassExpression expression : expressions) {
      OWLClass subject = FACTORY.getOWLClass(workload.getSubjectIri(operations.size()));
      operations.add(
          List.of(
              workload.isEdit()
                  ? FACTORY.getOWLEquivalentClassesAxiom(subject, expression)
                  : Owl.subClassOf(subject, expression)));
    }
    return operations;
  }

  /** The workloads share a reasoner and its caches, so they partition one duplicate-free list. */
  private List<OWLClassExpression> generateElExpressions(Workload workload) {
    ExpressionSampler sampler = new ExpressionSampler(index, new Random(seed));
    List<OWLClassExpression> expressions =
        sampleDistinct(sampler::sampleQueryExpression, EL_WORKLOADS.size() * maxCount);
    return IntStream.range(0, expressions.size())
        .filter(i -> EL_WORKLOADS.get(i % EL_WORKLOADS.size()) == workload)
        .mapToObj(expressions::get)
        .toList();
  }

  /** Uses the classes and properties that have assertions; half of the draws are in EL. */
  private List<OWLClassExpression> generateInstanceExpressions() {
    Set<Object> assertedEntities = new HashSet<>();
    ontology
        .getAxioms(AxiomType.CLASS_ASSERTION, Imports.INCLUDED)
        .forEach(axiom -> assertedEntities.add(axiom.getClassExpression()));
    ontology
        .getAxioms(AxiomType.OBJECT_PROPERTY_ASSERTION, Imports.INCLUDED)
        .forEach(axiom -> assertedEntities.add(axiom.getProperty()));
    List<OWLClass> classes = index.classes.stream().filter(assertedEntities::contains).toList();
    if (classes.isEmpty()) {
      return List.of();
    }
    List<OWLObjectProperty> properties =
        index.properties.stream().filter(assertedEntities::contains).toList();
    OWLObjectPropertyManager propertyManager =
        new OWLObjectPropertyManager(ontology.getOWLOntologyManager(), ontology);
    List<OWLObjectProperty> simpleProperties =
        properties.stream().filter(property -> !propertyManager.isNonSimple(property)).toList();
    Random random = new Random(seed);
    ExpressionSampler sampler = new ExpressionSampler(index, random);
    return sampleDistinct(
        () ->
            sampler.sampleRandomExpression(
                1 + random.nextInt(2),
                classes,
                properties,
                random.nextBoolean() ? simpleProperties : List.of()),
        maxCount);
  }

  /** Each operation instantiates a satisfiable class, so that the ontology stays consistent. */
  private List<List<OWLAxiom>> generateAssertions() {
    Set<OWLClass> unsatisfiable = findUnsatisfiableClasses();
    List<OWLClass> classes =
        index.classes.stream().filter(entity -> !unsatisfiable.contains(entity)).toList();
    Random random = new Random(seed);
    ExpressionSampler sampler = new ExpressionSampler(index, random);
    List<List<OWLAxiom>> operations = new ArrayList<>();
    while (!classes.isEmpty() && operations.size() < maxCount) {
      IRI iri = Workload.ADD_INDIVIDUAL.getSubjectIri(operations.size());
      OWLNamedIndividual subject = FACTORY.getOWLNamedIndividual(iri);
      OWLClass type = sampler.choose(classes);
      List<Restriction> restrictions = index.getRestrictions(type);
      if (restrictions.isEmpty() || random.nextBoolean()) {
        operations.add(List.of(FACTORY.getOWLClassAssertionAxiom(type, subject)));
      } else {
        Restriction restriction = sampler.choose(restrictions);
        OWLNamedIndividual object = FACTORY.getOWLNamedIndividual(IRI.create(iri + "-object"));
        operations.add(
            List.of(
                FACTORY.getOWLClassAssertionAxiom(sampler.chooseParent(type), subject),
                FACTORY.getOWLObjectPropertyAssertionAxiom(restriction.property(), subject, object),
                FACTORY.getOWLClassAssertionAxiom(restriction.filler(), object)));
      }
    }
    return operations;
  }

  private Set<OWLClass> findUnsatisfiableClasses() {
    OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(ontology);
    try {
      return reasoner.getUnsatisfiableClasses().getEntities();
    } finally {
      reasoner.dispose();
    }
  }

  /** Rejects duplicates, named classes and the expressions that the ontology already has. */
  private List<OWLClassExpression> sampleDistinct(Supplier<OWLClassExpression> sampler, int count) {
    Set<OWLClassExpression> expressions = new LinkedHashSet<>();
    int rejectionCount = 0;
    while (expressions.size() < count && rejectionCount < MAX_CONSECUTIVE_REJECTIONS) {
      OWLClassExpression expression = sampler.get();
      boolean accepted =
          expression.isAnonymous()
              && !index.containsExpression(expression)
              && expressions.add(expression);
      rejectionCount = accepted ? 0 : rejectionCount + 1;
    }
    return List.copyOf(expressions);
  }
}
