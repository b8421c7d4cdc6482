package org.r2o2.io.rdfmapping;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.r2o2.io.rdf.RdfGraph;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataRange;

/** Translates the triples that relate or define classes and datatypes. */
final class ClassAxiomTranslator {
  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final DatatypeInference datatypes;
  private final PropertyKinds kinds;
  private final ExpressionTranslator expressions;
  private final Consumer<OWLAxiom> output;
  private final Consumer<String> notices;

  private final Set<Object> definedDatatypes = new HashSet<>();
  private final Set<Set<Object>> datatypeAliases = new HashSet<>();

  ClassAxiomTranslator(
      OWLDataFactory factory,
      NodeIndex index,
      DatatypeInference datatypes,
      PropertyKinds kinds,
      ExpressionTranslator expressions,
      Consumer<OWLAxiom> output,
      Consumer<String> notices) {
    this.factory = factory;
    this.index = index;
    this.datatypes = datatypes;
    this.kinds = kinds;
    this.expressions = expressions;
    this.output = output;
    this.notices = notices;
  }

  /** Records a datatype that {@code triple} defines. Call it before any translation. */
  void recordDefinition(Triple triple) {
    boolean isDefinition =
        RdfTerms.CONNECTIVES.contains(triple.term)
            || triple.term.equals("owl:equivalentClass") && RdfGraph.isBlank(triple.object);
    if (isDefinition
        && !RdfGraph.isBlank(triple.subject)
        && datatypes.isDataRange(triple.subject)) {
      definedDatatypes.add(triple.subject);
    }
  }

  void translateSubclass(IRI subclass, Object superclass) {
    if (isUnconstrainedRestriction(superclass)) {
      output.accept(
          factory.getOWLSubClassOfAxiom(
              expressions.translateClass(subclass), factory.getOWLThing()));
      notices.accept(
          "a restriction on "
              + RdfTerms.formatNode(subclass)
              + " has only owl:onProperty, and so restricts nothing");
      return;
    }
    // RdfExpressions applies an inclusion between datatypes wherever the subtype occurs.
    if (RdfGraph.isBlank(subclass)
        || !datatypes.isDataRange(subclass)
        || kinds.getFillerKind(superclass) == PropertyKinds.OBJECT) {
      output.accept(
          factory.getOWLSubClassOfAxiom(
              expressions.translateClass(subclass), expressions.translateClass(superclass)));
    }
  }

  private boolean isUnconstrainedRestriction(Object node) {
    return RdfGraph.isBlank(node)
        && index.getTriples(node).stream()
            .allMatch(part -> part.term.equals("owl:onProperty") || part.hasType("owl:Restriction"))
        && index.findValue(node, "owl:onProperty") != null;
  }

  void translateEquivalence(IRI first, IRI second) {
    if (!datatypes.isDataRange(first) || !datatypes.isDataRange(second)) {
      addEquivalence(first, expressions.translateClass(second));
    } else if (!first.equals(second) && datatypeAliases.add(Set.of(first, second))) {
      boolean reversed =
          RdfGraph.isBlank(first)
              || !RdfGraph.isBlank(second)
                  && !DatatypeInference.isBuiltIn(second)
                  && (DatatypeInference.isBuiltIn(first) || definedDatatypes.contains(first));
      addDefinition(
          reversed ? second : first, expressions.translateDataRange(reversed ? first : second));
    }
  }

  private void addEquivalence(IRI node, OWLClassExpression definition) {
    output.accept(
        factory.getOWLEquivalentClassesAxiom(
            new HashSet<>(List.of(expressions.translateClass(node), definition))));
  }

  private void addDefinition(IRI datatype, OWLDataRange range) {
    if (RdfGraph.isBlank(datatype)) {
      throw new StructureException("neither of two equivalent data ranges is a named datatype");
    }
    definedDatatypes.add(datatype);
    output.accept(factory.getOWLDatatypeDefinitionAxiom(factory.getOWLDatatype(datatype), range));
  }

  /** Translates a part of an expression that has an IRI. */
  void translateDefinition(Triple triple) {
    IRI name = triple.subject;
    if (triple.term.equals("owl:onProperty")) {
      addEquivalence(name, expressions.translateRestriction(name));
    } else if (RdfTerms.CONNECTIVES.contains(triple.term) && datatypes.isDataRange(name)) {
      addDefinition(name, expressions.translateDataConstructor(triple));
    } else if (RdfTerms.CONNECTIVES.contains(triple.term)) {
      addEquivalence(name, expressions.translateClassConstructor(triple));
    } else if (RdfTerms.RESTRICTIONS.contains(triple.term)
        && index.findValue(name, "owl:onProperty") == null) {
      throw new StructureException(triple.term + " occurs without owl:onProperty");
    } else if (triple.term.equals("owl:withRestrictions")) {
      index.getValue(name, "owl:onDatatype");
    }
  }

  void translateDisjointClasses(List<?> nodes) {
    Set<OWLClassExpression> classes = new HashSet<>();
    nodes.forEach(node -> classes.add(expressions.translateClass(node)));
    if (classes.size() > 1) {
      output.accept(factory.getOWLDisjointClassesAxiom(classes));
    } else if (nodes.size() > 1) {
      output.accept(
          factory.getOWLSubClassOfAxiom(classes.iterator().next(), factory.getOWLNothing()));
    }
  }

  void translateDisjointUnion(Triple triple) {
    Set<OWLClassExpression> parts =
        expressions.translateMembers(triple, expressions::translateClass);
    if (parts.size() < 2) {
      addEquivalence(triple.subject, parts.stream().findAny().orElse(factory.getOWLNothing()));
    } else if (RdfGraph.isBlank(triple.subject)) {
      throw new StructureException("the subject of owl:disjointUnionOf is not a named class");
    } else {
      output.accept(factory.getOWLDisjointUnionAxiom(factory.getOWLClass(triple.subject), parts));
    }
  }
}
