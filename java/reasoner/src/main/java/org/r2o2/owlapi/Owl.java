package org.r2o2.owlapi;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLEntity;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLObjectComplementOf;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLOntologyCreationException;
import org.semanticweb.owlapi.model.OWLOntologyManager;
import uk.ac.manchester.cs.owl.owlapi.OWLLiteralImplNoCompression;
import uk.ac.manchester.cs.owl.owlapi.OWLOntologyFactoryImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLOntologyManagerImpl;
import uk.ac.manchester.cs.owl.owlapi.concurrent.NonConcurrentOWLOntologyBuilder;

/** Creates OWL API objects independently of the host's manager and its listeners. */
public final class Owl {
  public static final OWLDataFactory FACTORY = OwlApi.createDataFactory();
  public static final OWLClass THING = FACTORY.getOWLThing();
  public static final OWLClass NOTHING = FACTORY.getOWLNothing();
  public static final OWLDatatype LITERAL = FACTORY.getTopDatatype();

  /** The entities of the constants of {@link org.r2o2.core.ir.TermTable}, indexed by term. */
  static final List<OWLEntity> BUILT_IN_ENTITIES =
      List.of(
          THING,
          NOTHING,
          FACTORY.getOWLTopObjectProperty(),
          FACTORY.getOWLBottomObjectProperty(),
          FACTORY.getOWLTopDataProperty(),
          FACTORY.getOWLBottomDataProperty(),
          LITERAL);

  private static final int MAX_LISTED_AXIOMS = 5;
  private static final int MAX_AXIOM_LENGTH = 500;

  private Owl() {}

  /** A new ontology in a manager of its own, without the parsers that make managers slow. */
  public static OWLOntology createEmptyOntology() {
    OWLOntologyManager manager = new OWLOntologyManagerImpl(FACTORY, new ReentrantReadWriteLock());
    manager
        .getOntologyFactories()
        .add(new OWLOntologyFactoryImpl(new NonConcurrentOWLOntologyBuilder()));
    try {
      return manager.createOntology(IRI.create("urn:r2o2:ontology"));
    } catch (OWLOntologyCreationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Keeps the lexical form, which the data factory would respell or even give another value. */
  public static OWLLiteral createLiteral(String text, OWLDatatype datatype) {
    if (datatype.isRDFPlainLiteral()) {
      int separator = text.lastIndexOf('@');
      return separator < 0
          ? FACTORY.getOWLLiteral(text, "")
          : FACTORY.getOWLLiteral(text.substring(0, separator), text.substring(separator + 1));
    }
    // The OWL API's classes for numbers and booleans also equate 0.0 with -0.0.
    return datatype.isString()
        ? FACTORY.getOWLLiteral(text, datatype)
        : new OWLLiteralImplNoCompression(text, null, datatype);
  }

  public static OWLAxiom subClassOf(OWLClassExpression sub, OWLClassExpression sup) {
    return FACTORY.getOWLSubClassOfAxiom(sub, sup);
  }

  public static OWLClassExpression some(
      OWLObjectPropertyExpression property, OWLClassExpression filler) {
    return FACTORY.getOWLObjectSomeValuesFrom(property, filler);
  }

  public static OWLClassExpression only(
      OWLObjectPropertyExpression property, OWLClassExpression filler) {
    return FACTORY.getOWLObjectAllValuesFrom(property, filler);
  }

  /** The class of the elements that have any value for the property. */
  public static OWLClassExpression someValue(OWLDataPropertyExpression property) {
    return FACTORY.getOWLDataSomeValuesFrom(property, LITERAL);
  }

  public static OWLClassExpression not(OWLClassExpression operand) {
    if (operand instanceof OWLObjectComplementOf) {
      return ((OWLObjectComplementOf) operand).getOperand();
    }
    if (operand.isOWLThing() || operand.isOWLNothing()) {
      return operand.isOWLThing() ? NOTHING : THING;
    }
    return FACTORY.getOWLObjectComplementOf(operand);
  }

  public static OWLClassExpression and(OWLClassExpression... operands) {
    return and(Arrays.asList(operands));
  }

  /** The intersection of any number of operands. */
  public static OWLClassExpression and(Collection<? extends OWLClassExpression> operands) {
    return createJunction(operands, THING, NOTHING, FACTORY::getOWLObjectIntersectionOf);
  }

  /** The union of any number of operands. */
  public static OWLClassExpression or(Collection<? extends OWLClassExpression> operands) {
    return createJunction(operands, NOTHING, THING, FACTORY::getOWLObjectUnionOf);
  }

  private static OWLClassExpression createJunction(
      Collection<? extends OWLClassExpression> operands,
      OWLClass neutral,
      OWLClass absorbing,
      Function<Set<OWLClassExpression>, OWLClassExpression> join) {
    Set<OWLClassExpression> distinct = new LinkedHashSet<>(operands);
    distinct.remove(neutral);
    if (distinct.contains(absorbing)) {
      return absorbing;
    }
    if (distinct.size() < 2) {
      return distinct.isEmpty() ? neutral : distinct.iterator().next();
    }
    return join.apply(distinct);
  }

  /** The first few axioms, each on a line of its own, for an error message. */
  public static String formatAxioms(Collection<? extends OWLAxiom> axioms) {
    StringBuilder lines = new StringBuilder();
    axioms.stream()
        .limit(MAX_LISTED_AXIOMS)
        .map(axiom -> axiom.getAxiomWithoutAnnotations().toString())
        .map(text ->
            text.length() > MAX_AXIOM_LENGTH ? text.substring(0, MAX_AXIOM_LENGTH) + "…" : text)
        .forEach(text -> lines.append("\n  ").append(text));
    if (axioms.size() > MAX_LISTED_AXIOMS) {
      lines.append("\n  and ").append(axioms.size() - MAX_LISTED_AXIOMS).append(" more");
    }
    return lines.toString();
  }
}
