package org.r2o2.bridge;

import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.r2o2.R2O2Reasoner;
import org.r2o2.bridge.sparql.GraphPart;
import org.r2o2.bridge.triples.RdfTerm;
import org.r2o2.bridge.triples.TermColumns;
import org.r2o2.bridge.triples.TripleAdapter;
import org.r2o2.owlapi.Owl;
import org.r2o2.queries.AssertionKind;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.InconsistentOntologyException;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;

/** Collects the triples that SPARQL sees, which docs/data.md specifies. */
final class GraphBuilder {
  private final OWLOntology ontology;
  private final R2O2Reasoner reasoner;
  private final TermColumns triples = TermColumns.createForTriples();

  private GraphBuilder(ReasonerSession session) {
    ontology = session.ontology;
    reasoner = session.reasoner;
  }

  /** The result may have duplicate rows. */
  static TermColumns collectTriples(ReasonerSession session, Set<GraphPart> parts) {
    GraphBuilder builder = new GraphBuilder(session);
    builder.addAssertions(parts);
    if (parts.contains(GraphPart.CLASS_HIERARCHY)) {
      builder.addClassHierarchy();
    }
    if (parts.contains(GraphPart.PROPERTY_HIERARCHY)) {
      builder.addPropertyHierarchies();
    }
    return builder.triples;
  }

  private void addAssertions(Set<GraphPart> parts) {
    if (!reasoner.isConsistent()) {
      throw new InconsistentOntologyException();
    }
    StatedTriples stated = new StatedTriples(ontology, triples);
    stated.addAnnotations();
    stated.addAnonymousAssertions();
    Set<AssertionKind> kinds = EnumSet.noneOf(AssertionKind.class);
    if (parts.contains(GraphPart.TYPES)) {
      kinds.add(AssertionKind.TYPE);
      stated.addDeclarations();
    }
    if (parts.contains(GraphPart.PROPERTY_VALUES)) {
      kinds.addAll(List.of(AssertionKind.OBJECT_VALUE, AssertionKind.DATA_VALUE));
    }
    if (parts.contains(GraphPart.EQUALITIES)) {
      kinds.add(AssertionKind.SAME_INDIVIDUAL);
    }
    if (!kinds.isEmpty()) {
      reasoner.materialize(
          kinds, false, new TripleAdapter(triples, parts.contains(GraphPart.TYPES)));
    }
  }

  private void addClassHierarchy() {
    Taxonomy<OWLClass> taxonomy = reasoner.classify().taxonomy();
    for (List<OWLClass> group : taxonomy.groups()) {
      boolean isUnsatisfiable = group.contains(Owl.NOTHING);
      for (OWLClass member : group) {
        if (!isUnsatisfiable) {
          addTriples(member, GraphPart.SUBCLASS_OF, group);
          taxonomy.above(member, false).forEach(g -> addTriples(member, GraphPart.SUBCLASS_OF, g));
          addEquivalents(member, GraphPart.EQUIVALENT_CLASS, group);
        } else if (!member.isOWLNothing()) {
          // It is a subclass of every class, which would add a quadratic number of triples.
          addTriples(member, GraphPart.SUBCLASS_OF, List.of(member, Owl.NOTHING));
          addTriples(member, GraphPart.EQUIVALENT_CLASS, List.of(Owl.NOTHING));
        }
      }
    }
  }

  private void addPropertyHierarchies() {
    for (OWLObjectProperty property : ontology.getObjectPropertiesInSignature(Imports.INCLUDED)) {
      if (!property.isBuiltIn()) {
        addProperty(
            property,
            reasoner.getEquivalentObjectProperties(property).getEntities(),
            reasoner.getSuperObjectProperties(property, false).getFlattened());
        addTriples(
            property,
            GraphPart.INVERSE_OF,
            filterNamed(reasoner.getInverseObjectProperties(property).getEntities()));
      }
    }
    for (OWLDataProperty property : ontology.getDataPropertiesInSignature(Imports.INCLUDED)) {
      if (!property.isBuiltIn()) {
        addProperty(
            property,
            reasoner.getEquivalentDataProperties(property).getEntities(),
            reasoner.getSuperDataProperties(property, false).getFlattened());
      }
    }
  }

  private void addProperty(
      OWLEntity property, Set<? extends OWLObject> equivalents, Set<? extends OWLObject> supers) {
    addTriples(property, GraphPart.SUBPROPERTY_OF, filterNamed(equivalents));
    addTriples(property, GraphPart.SUBPROPERTY_OF, filterNamed(supers));
    addEquivalents(property, GraphPart.EQUIVALENT_PROPERTY, filterNamed(equivalents));
  }

  private void addEquivalents(
      OWLEntity entity, RdfTerm predicate, List<? extends OWLEntity> group) {
    addTriples(entity, predicate, group.stream().filter(each -> !each.equals(entity)).toList());
  }

  private void addTriples(OWLEntity subject, RdfTerm predicate, List<? extends OWLEntity> objects) {
    if (Thread.currentThread().isInterrupted()) {
      throw new ReasonerInterruptedException("interrupted");
    }
    RdfTerm subjectTerm = RdfTerm.of(subject);
    objects.forEach(object -> triples.handleTriple(subjectTerm, predicate, RdfTerm.of(object)));
  }

  /** Drops inverses, and the top and bottom properties. */
  private static List<OWLEntity> filterNamed(Collection<? extends OWLObject> properties) {
    return properties.stream()
        .filter(each -> each instanceof OWLEntity entity && !entity.isBuiltIn())
        .map(OWLEntity.class::cast)
        .toList();
  }
}
