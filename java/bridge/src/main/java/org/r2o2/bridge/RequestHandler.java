package org.r2o2.bridge;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.r2o2.R2O2Reasoner;
import org.r2o2.core.datatypes.Datatype;
import org.r2o2.syntax.ExpressionParser;
import org.r2o2.syntax.Vocabulary;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAnnotationAssertionAxiom;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyChange;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.Node;

/**
 * The single queries and the edits of the Python API, each in one call from Python. Thread-safe.
 */
public final class RequestHandler {
  /** Bounds the time and the stack that a lookup takes on the caller's thread. */
  private static final int MAX_LOOKUP_TEXT_LENGTH = 500;

  private final ReasonerSession session;
  private final AssertionRecognizer recognizer;
  private final PropertyQueries properties;
  private final RequestExecutor executor;
  private final EntityRegistry entityRegistry;

  /** Whether a query has run since the last edit, and so has indexed the names. */
  private volatile boolean hasRunQuery;

  RequestHandler(ReasonerSession session, RequestExecutor executor) {
    this.session = session;
    this.executor = executor;
    recognizer = new AssertionRecognizer(session.ontology);
    properties = new PropertyQueries(session);
    entityRegistry = new EntityRegistry(session.labels);
    session.ontology.getOWLOntologyManager().addOntologyChangeListener(this::updateNames);
  }

  /**
   * Submits a query about {@code text}; see {@link RequestExecutor#submit}. The result is a Boolean
   * for "satisfiable" and "entailed", and otherwise an array of entity ids.
   */
  public Object submitQuery(
      long requestId, long waitNanos, String queryName, String text, boolean direct) {
    boolean mayLookUp =
        hasRunQuery
            && !direct
            && queryName.equals("instances")
            && text.length() <= MAX_LOOKUP_TEXT_LENGTH;
    int[] ids = mayLookUp ? executor.runIfIdle(() -> lookUpInstances(text)) : null;
    return ids != null
        ? ids
        : executor.submit(
            requestId,
            waitNanos,
            () -> {
              Object result = session.runQuery(() -> runQuery(queryName, text, direct));
              hasRunQuery = true;
              return result;
            });
  }

  /**
   * Submits a query for the values of an individual; see {@link RequestExecutor#submit}. The result
   * is an array of entity ids, or for a data property a JSON array of literals.
   */
  public Object submitValueQuery(
      long requestId, long waitNanos, String individualName, String propertyName, boolean isData) {
    return executor.submit(
        requestId,
        waitNanos,
        () -> session.runQuery(() -> findValues(individualName, propertyName, isData)));
  }

  /** Submits the addition or removal of axioms; see {@link RequestExecutor#submit}. */
  public Object submitEdit(long requestId, long waitNanos, boolean add, String[] axiomTexts) {
    return executor.submit(
        requestId,
        waitNanos,
        () -> {
          hasRunQuery = false;
          if (add) {
            session.editor.addAxioms(axiomTexts);
          } else {
            session.editor.removeAxioms(axiomTexts);
          }
          return true;
        });
  }

  /** Submits the addition or removal of N-Triples; see {@link RequestExecutor#submit}. */
  public Object submitTripleEdit(
      long requestId, long waitNanos, Workspace workspace, boolean add, String text) {
    return executor.submit(
        requestId,
        waitNanos,
        () -> {
          hasRunQuery = false;
          OWLAxiom assertion = add ? recognizer.findAssertion(text) : null;
          if (assertion == null) {
            return add ? workspace.addTriples(text) : workspace.removeTriples(text);
          }
          session.editor.addIfAbsent(assertion);
          return true;
        });
  }

  /** Submits a query for the size of the signature, as text; see {@link RequestExecutor#submit}. */
  public Object submitSizeQuery(long requestId, long waitNanos) {
    return executor.submit(requestId, waitNanos, this::describeSize);
  }

  /** Returns an {@link EntityRelation} of direct superproperties. The caller holds the lock. */
  public String getPropertyHierarchy() {
    return session.toJson(session.runQuery(properties::computeHierarchy).reply());
  }

  /** Whether a loaded file or an earlier call has bound {@code prefix}. */
  public boolean hasPrefix(String prefix) {
    return session.editor.resolvePrefix(prefix) != null;
  }

  /** Returns the entities from {@code firstId} on, as a JSON array. */
  public String getEntities(int firstId) {
    return entityRegistry.getEntitiesAsJson(firstId);
  }

  private void updateNames(List<? extends OWLOntologyChange> changes) {
    for (OWLOntologyChange change : changes) {
      if (change.isAxiomChange()
          && change.getAxiom() instanceof OWLAnnotationAssertionAxiom axiom
          && axiom.getProperty().isLabel()
          && axiom.getSubject() instanceof IRI iri) {
        entityRegistry.invalidateLabel(iri);
      }
    }
  }

  private String describeSize() {
    OWLOntology ontology = session.ontology;
    return String.format(
        Locale.ROOT,
        "classes=%,d properties=%,d individuals=%,d",
        countUserEntities(ontology.getClassesInSignature(Imports.INCLUDED)),
        countUserEntities(ontology.getObjectPropertiesInSignature(Imports.INCLUDED))
            + countUserEntities(ontology.getDataPropertiesInSignature(Imports.INCLUDED)),
        ontology.getIndividualsInSignature(Imports.INCLUDED).size());
  }

  private static long countUserEntities(Set<? extends OWLEntity> entities) {
    return entities.stream().filter(entity -> !entity.isBuiltIn()).count();
  }

  private int[] lookUpInstances(String text) {
    List<OWLNamedIndividual> instances = session.reasoner.lookUpInstances(parseExpression(text));
    return instances == null ? null : entityRegistry.getEntityIds(instances);
  }

  private Object runQuery(String queryName, String text, boolean direct) {
    R2O2Reasoner reasoner = session.reasoner;
    return switch (queryName) {
      case "satisfiable" -> reasoner.isSatisfiable(parseExpression(text));
      case "entailed" -> reasoner.isEntailed(session.parseEntailmentQuery(text));
      case "subclasses" -> entityRegistry.getIds(findSatisfiableSubclasses(text, direct));
      case "superclasses" ->
          entityRegistry.getIds(reasoner.getSuperClasses(parseExpression(text), direct));
      case "equivalents" ->
          entityRegistry.getIds(List.of(reasoner.getEquivalentClasses(parseExpression(text))));
      case "instances" ->
          entityRegistry.getIds(reasoner.getInstances(parseExpression(text), direct));
      case "types" -> entityRegistry.getIds(reasoner.getTypes(getIndividual(text), direct));
      case "same" ->
          entityRegistry.getIds(List.of(reasoner.getSameIndividuals(getIndividual(text))));
      case "subproperties", "superproperties" ->
          entityRegistry.getEntityIds(
              properties.findRelatives(
                  properties.getProperty(text), queryName.equals("superproperties"), direct));
      case "equivalentProperties" ->
          entityRegistry.getEntityIds(properties.findEquivalents(properties.getProperty(text)));
      case "inverseProperties" -> entityRegistry.getEntityIds(properties.findInverses(text));
      default -> throw new IllegalArgumentException("unknown query " + queryName);
    };
  }

  private Object findValues(String individualName, String propertyName, boolean isData) {
    OWLNamedIndividual individual = getIndividual(individualName);
    Vocabulary vocabulary = session.editor.vocabulary;
    if (!isData) {
      return entityRegistry.getIds(
          session.reasoner.getObjectPropertyValues(
              individual, vocabulary.getEntity(propertyName, EntityType.OBJECT_PROPERTY)));
    }
    return session.toJson(
        session
            .reasoner
            .getDataPropertyValues(
                individual, vocabulary.getEntity(propertyName, EntityType.DATA_PROPERTY))
            .stream()
            .map(RequestHandler::listLiteralFields)
            .toList());
  }

  /** The lexical form, datatype and language; the OWL API's parsers differ on the datatype. */
  private static List<String> listLiteralFields(OWLLiteral literal) {
    String datatype = literal.getDatatype().getIRI().toString();
    if (literal.hasLang() || literal.isRDFPlainLiteral()) {
      datatype = (literal.hasLang() ? Datatype.LANG_STRING : Datatype.STRING).getIri();
    }
    return List.of(literal.getLiteral(), datatype, literal.getLang());
  }

  private OWLNamedIndividual getIndividual(String name) {
    return session.editor.vocabulary.getEntity(name, EntityType.NAMED_INDIVIDUAL);
  }

  private List<Node<OWLClass>> findSatisfiableSubclasses(String text, boolean direct) {
    List<Node<OWLClass>> nodes = new ArrayList<>();
    session.reasoner.getSubClasses(parseExpression(text), direct).forEach(nodes::add);
    nodes.removeIf(Node::isBottomNode);
    return nodes;
  }

  private OWLClassExpression parseExpression(String text) {
    return ExpressionParser.parse(text, session.editor.vocabulary);
  }
}
