package org.r2o2;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.owlapi.Owl;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;
import org.r2o2.queries.AssertionHandler;
import org.r2o2.queries.AssertionKind;
import org.r2o2.queries.Entailments;
import org.r2o2.queries.RelationQueries;
import org.r2o2.queries.TaxonomyPosition;
import org.r2o2.taxonomy.Relations;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.IndividualNodeSetPolicy;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.Node;
import org.semanticweb.owlapi.reasoner.NodeSet;

/**
 * An OWL 2 reasoner that delegates each query to the components that are trusted with it. It is
 * thread-safe: concurrent calls are serialised.
 *
 * <p>Besides the exceptions of the interface, a query may throw {@link
 * UnsupportedOntologyException} or {@link NoAnswerException}.
 */
public final class R2O2Reasoner extends AbstractReasoner {
  private static final OWLDataFactory FACTORY = Owl.FACTORY;

  R2O2Reasoner(
      OWLOntology ontology,
      R2O2Configuration configuration,
      BufferingMode buffering,
      List<Component> components) {
    super(ontology, configuration, buffering, components);
  }

  /** The class hierarchy. Unlike the interface's queries, this also accepts inconsistency. */
  public Classification classify() {
    return executeQuery(session -> new Classification(session.knowledgeBase.getClassification()));
  }

  /** All types of each named individual apart from owl:Thing, without the class hierarchy. */
  public Map<OWLNamedIndividual, Set<OWLClass>> realise() {
    return executeQuery(session -> session.individuals.getAllTypes());
  }

  /**
   * The logical axioms that have literals which their datatypes reject, with those literals. The
   * reasoner reads each such literal as an unknown value.
   */
  public Map<OWLAxiom, Set<OWLLiteral>> findIllFormedLiterals() {
    return executeQuery(session -> session.knowledgeBase.analysis.findIllFormedLiterals());
  }

  /**
   * All instances of the expression, if they can be read off what has been computed already, which
   * takes milliseconds at most. Otherwise null, and {@link #getInstances} has to be called.
   */
  public List<OWLNamedIndividual> lookUpInstances(OWLClassExpression expression) {
    return changes.hasPendingChanges()
        ? null
        : executeQuery(session -> session.individuals.lookUpInstances(expression), expression);
  }

  /**
   * Streams the entailed assertions of some kinds about all named individuals to a handler. Types
   * alone come in an order that depends only on the IRIs.
   *
   * @param onlyNew whether to leave out the assertions that the ontology states
   */
  public void materialize(Set<AssertionKind> kinds, boolean onlyNew, AssertionHandler handler) {
    executeQuery(session -> {
      session.materializer.materialize(kinds, onlyNew, handler);
      return null;
    });
  }

  /** The entailed inclusions A ⊑ ∃r.B between satisfiable named classes, for the given r. */
  public Relations findRelations(Collection<OWLObjectProperty> properties) {
    return executeQuery(
        session -> new RelationQueries(session.knowledgeBase).findRelations(properties),
        properties.toArray(new OWLObject[0]));
  }

  /**
   * The components in the order in which a classification would start them, followed by those that
   * are ruled out.
   */
  public List<Candidate> rank() {
    return executeQuery(
        session -> Candidate.listCandidates(session.knowledgeBase.analysis.previewRace()));
  }

  /** Why the component is not trusted to classify the ontology, or null if it is. */
  public String distrust(String component) {
    return distrust(component, InferenceType.CLASS_HIERARCHY);
  }

  /** The same for the class hierarchy or the class assertions. */
  public String distrust(String component, InferenceType type) {
    return executeQuery(session ->
        session.knowledgeBase.analysis.distrust(Components.getByName(component), toTask(type)));
  }

  /**
   * The features of the engine probe for the class hierarchy or the class assertions, in the order
   * of {@link org.r2o2.metrics.EngineProbe#NAMES}.
   */
  public double[] probe(InferenceType type) {
    return executeQuery(session -> session.knowledgeBase.analysis.probeEngine(toTask(type)));
  }

  private static Task toTask(InferenceType type) {
    if (type != InferenceType.CLASS_HIERARCHY && type != InferenceType.CLASS_ASSERTIONS) {
      throw new IllegalArgumentException(
          "the type must be CLASS_HIERARCHY or CLASS_ASSERTIONS, not " + type.name());
    }
    return type == InferenceType.CLASS_HIERARCHY ? Task.CLASSIFICATION : Task.REALISATION;
  }

  /** The ontology's metrics, in the order of {@link org.r2o2.metrics.Metrics#NAMES}. */
  public double[] metrics() {
    return executeQuery(session -> executor.await("Measuring", session.ranker::getMetrics));
  }

  /** The components that are running now, separated by commas. Any thread may call this. */
  public String activity() {
    return executor.describeActivity();
  }

  @Override
  public boolean isConsistent() {
    return executeQuery(session -> session.knowledgeBase.isConsistent());
  }

  @Override
  public boolean isSatisfiable(OWLClassExpression expression) {
    return executeQuery(session -> session.classes.isSatisfiable(expression), expression);
  }

  @Override
  public boolean isEntailed(OWLAxiom axiom) {
    return isEntailed(Set.of(axiom));
  }

  @Override
  public boolean isEntailed(Set<? extends OWLAxiom> axioms) {
    return executeQuery(
        session -> session.entailments.areEntailed(axioms), axioms.toArray(new OWLObject[0]));
  }

  @Override
  public boolean isEntailmentCheckingSupported(AxiomType<?> type) {
    return Entailments.isSupported(type);
  }

  @Override
  public Node<OWLClass> getTopClassNode() {
    return getEquivalentClasses(Owl.THING);
  }

  @Override
  public Node<OWLClass> getBottomClassNode() {
    return getEquivalentClasses(Owl.NOTHING);
  }

  @Override
  public Node<OWLClass> getUnsatisfiableClasses() {
    return getBottomClassNode();
  }

  @Override
  public NodeSet<OWLClass> getSubClasses(OWLClassExpression expression, boolean direct) {
    return queryClasses(
        session -> session.classes.getSubClasses(expression, direct, true), expression);
  }

  @Override
  public NodeSet<OWLClass> getSuperClasses(OWLClassExpression expression, boolean direct) {
    return queryClasses(session -> session.classes.getSuperClasses(expression, direct), expression);
  }

  @Override
  public Node<OWLClass> getEquivalentClasses(OWLClassExpression expression) {
    return Nodes.toClassNode(
        executeQuery(session -> session.classes.getEquivalentClasses(expression), expression));
  }

  @Override
  public NodeSet<OWLClass> getDisjointClasses(OWLClassExpression expression) {
    return queryClasses(
        session -> session.classes.getSubClasses(Owl.not(expression), false, false), expression);
  }

  @Override
  public Node<OWLObjectPropertyExpression> getTopObjectPropertyNode() {
    return getEquivalentObjectProperties(FACTORY.getOWLTopObjectProperty());
  }

  @Override
  public Node<OWLObjectPropertyExpression> getBottomObjectPropertyNode() {
    return getEquivalentObjectProperties(FACTORY.getOWLBottomObjectProperty());
  }

  @Override
  public NodeSet<OWLObjectPropertyExpression> getSubObjectProperties(
      OWLObjectPropertyExpression property, boolean direct) {
    return Nodes.toObjectPropertyNodeSet(getPosition(property).getDescendants(direct, true));
  }

  @Override
  public NodeSet<OWLObjectPropertyExpression> getSuperObjectProperties(
      OWLObjectPropertyExpression property, boolean direct) {
    return Nodes.toObjectPropertyNodeSet(getPosition(property).getAncestors(direct, true));
  }

  @Override
  public Node<OWLObjectPropertyExpression> getEquivalentObjectProperties(
      OWLObjectPropertyExpression property) {
    return Nodes.toObjectPropertyNode(getPosition(property).getEquivalents());
  }

  @Override
  public NodeSet<OWLObjectPropertyExpression> getDisjointObjectProperties(
      OWLObjectPropertyExpression property) {
    return Nodes.toObjectPropertyNodeSet(
        executeQuery(
            session -> session.objectProperties.getDisjointProperties(property), property));
  }

  @Override
  public Node<OWLObjectPropertyExpression> getInverseObjectProperties(
      OWLObjectPropertyExpression property) {
    return getEquivalentObjectProperties(property.getInverseProperty());
  }

  @Override
  public NodeSet<OWLClass> getObjectPropertyDomains(
      OWLObjectPropertyExpression property, boolean direct) {
    return getDomains(property, direct);
  }

  @Override
  public NodeSet<OWLClass> getObjectPropertyRanges(
      OWLObjectPropertyExpression property, boolean direct) {
    return getDomains(property.getInverseProperty(), direct);
  }

  @Override
  public Node<OWLDataProperty> getTopDataPropertyNode() {
    return getEquivalentDataProperties(FACTORY.getOWLTopDataProperty());
  }

  @Override
  public Node<OWLDataProperty> getBottomDataPropertyNode() {
    return getEquivalentDataProperties(FACTORY.getOWLBottomDataProperty());
  }

  @Override
  public NodeSet<OWLDataProperty> getSubDataProperties(OWLDataProperty property, boolean direct) {
    return Nodes.toDataPropertyNodeSet(getPosition(property).getDescendants(direct, true));
  }

  @Override
  public NodeSet<OWLDataProperty> getSuperDataProperties(OWLDataProperty property, boolean direct) {
    return Nodes.toDataPropertyNodeSet(getPosition(property).getAncestors(direct, true));
  }

  @Override
  public Node<OWLDataProperty> getEquivalentDataProperties(OWLDataProperty property) {
    return Nodes.toDataPropertyNode(getPosition(property).getEquivalents());
  }

  @Override
  public NodeSet<OWLDataProperty> getDisjointDataProperties(OWLDataPropertyExpression property) {
    return Nodes.toDataPropertyNodeSet(
        executeQuery(
            session -> session.dataProperties.getDisjointProperties(property.asOWLDataProperty()),
            property));
  }

  @Override
  public NodeSet<OWLClass> getDataPropertyDomains(OWLDataProperty property, boolean direct) {
    return getDomains(property, direct);
  }

  @Override
  public NodeSet<OWLClass> getTypes(OWLNamedIndividual individual, boolean direct) {
    return queryClasses(session -> session.individuals.getTypes(individual, direct), individual);
  }

  @Override
  public NodeSet<OWLNamedIndividual> getInstances(OWLClassExpression expression, boolean direct) {
    return queryIndividuals(
        session -> session.individuals.getInstances(expression, direct), expression);
  }

  @Override
  public NodeSet<OWLNamedIndividual> getObjectPropertyValues(
      OWLNamedIndividual subject, OWLObjectPropertyExpression property) {
    return queryIndividuals(
        session -> session.objectValues.getValues(subject, property), subject, property);
  }

  @Override
  public Set<OWLLiteral> getDataPropertyValues(
      OWLNamedIndividual subject, OWLDataProperty property) {
    return executeQuery(
        session -> session.dataValues.getValues(subject, property), subject, property);
  }

  @Override
  public Node<OWLNamedIndividual> getSameIndividuals(OWLNamedIndividual individual) {
    return Nodes.toIndividualNode(
        executeQuery(session -> session.individuals.getSameIndividuals(individual), individual));
  }

  @Override
  public NodeSet<OWLNamedIndividual> getDifferentIndividuals(OWLNamedIndividual individual) {
    return queryIndividuals(
        session -> session.individuals.getDifferentIndividuals(individual), individual);
  }

  private TaxonomyPosition<OWLObjectPropertyExpression> getPosition(
      OWLObjectPropertyExpression property) {
    return executeQuery(session -> session.objectProperties.getPosition(property), property);
  }

  private TaxonomyPosition<OWLDataProperty> getPosition(OWLDataProperty property) {
    return executeQuery(session -> session.dataProperties.getPosition(property), property);
  }

  private NodeSet<OWLClass> getDomains(OWLPropertyExpression property, boolean direct) {
    return queryClasses(session -> session.classes.getDomains(property, direct), property);
  }

  private NodeSet<OWLClass> queryClasses(
      Function<Session, List<List<OWLClass>>> query, OWLObject argument) {
    return executeQuery(session -> session.classNodes.toNodeSet(query.apply(session)), argument);
  }

  private NodeSet<OWLNamedIndividual> queryIndividuals(
      Function<Session, Set<OWLNamedIndividual>> query, OWLObject... arguments) {
    boolean isByName = getIndividualNodeSetPolicy() == IndividualNodeSetPolicy.BY_NAME;
    return executeQuery(
        session ->
            Nodes.toIndividualNodeSet(
                query.apply(session), isByName ? null : session.individuals::getSameIndividuals),
        arguments);
  }
}
