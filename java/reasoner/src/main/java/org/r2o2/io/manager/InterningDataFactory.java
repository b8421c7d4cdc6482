package org.r2o2.io.manager;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataProperty;
import org.semanticweb.owlapi.model.OWLDataPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLDataPropertyExpression;
import org.semanticweb.owlapi.model.OWLDatatype;
import org.semanticweb.owlapi.model.OWLIndividual;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLObjectPropertyAssertionAxiom;
import org.semanticweb.owlapi.model.OWLObjectPropertyExpression;
import org.semanticweb.owlapi.vocab.OWL2Datatype;
import uk.ac.manchester.cs.owl.owlapi.OWLClassImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLDataFactoryImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLDataPropertyAssertionAxiomImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLDataPropertyImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLDatatypeImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLNamedIndividualImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLObjectPropertyAssertionAxiomImpl;
import uk.ac.manchester.cs.owl.owlapi.OWLObjectPropertyImpl;

/**
 * Interns entities, so that comparing them is fast, and preserves the lexical form of literals. The
 * OWL API parses numbers and booleans by Java's rules: "maybe" becomes false, "1.0f" a float.
 */
final class InterningDataFactory extends OWLDataFactoryImpl {
  private static final long serialVersionUID = 1L;

  private final Map<IRI, OWLClass> classes = new ConcurrentHashMap<>();
  private final Map<IRI, OWLObjectProperty> properties = new ConcurrentHashMap<>();
  private final Map<IRI, OWLDataProperty> dataProperties = new ConcurrentHashMap<>();
  private final Map<IRI, OWLNamedIndividual> individuals = new ConcurrentHashMap<>();

  private final boolean internsIndividuals;
  private volatile boolean loading;

  /** The parser of functional syntax drops a final "f" from a literal whose datatype isFloat. */
  private final OWLDatatype parserFloat =
      new OWLDatatypeImpl(OWL2Datatype.XSD_FLOAT.getIRI()) {
        private static final long serialVersionUID = 1L;

        @Override
        public boolean isFloat() {
          return !loading;
        }
      };

  /** A lazy ontology interns its individuals in its term table, and needs no second map. */
  InterningDataFactory(boolean internsIndividuals) {
    this.internsIndividuals = internsIndividuals;
  }

  void setLoading(boolean value) {
    loading = value;
  }

  @Override
  public OWLDatatype getOWLDatatype(IRI iri) {
    return loading && iri.equals(parserFloat.getIRI()) ? parserFloat : super.getOWLDatatype(iri);
  }

  @Override
  public OWLClass getOWLClass(IRI iri) {
    return classes.computeIfAbsent(iri, OWLClassImpl::new);
  }

  @Override
  public OWLObjectProperty getOWLObjectProperty(IRI iri) {
    return properties.computeIfAbsent(iri, OWLObjectPropertyImpl::new);
  }

  @Override
  public OWLDataProperty getOWLDataProperty(IRI iri) {
    return dataProperties.computeIfAbsent(iri, OWLDataPropertyImpl::new);
  }

  @Override
  public OWLNamedIndividual getOWLNamedIndividual(IRI iri) {
    return internsIndividuals
        ? individuals.computeIfAbsent(iri, OWLNamedIndividualImpl::new)
        : new OWLNamedIndividualImpl(iri);
  }

  /** The superclass builds an error message in each call, in case the annotations are null. */
  @Override
  public OWLObjectPropertyAssertionAxiom getOWLObjectPropertyAssertionAxiom(
      OWLObjectPropertyExpression property, OWLIndividual subject, OWLIndividual object) {
    return new OWLObjectPropertyAssertionAxiomImpl(subject, property, object, Set.of());
  }

  @Override
  public OWLDataPropertyAssertionAxiom getOWLDataPropertyAssertionAxiom(
      OWLDataPropertyExpression property, OWLIndividual subject, OWLLiteral value) {
    return new OWLDataPropertyAssertionAxiomImpl(subject, property, value, Set.of());
  }

  @Override
  public OWLLiteral getOWLLiteral(String text, OWLDatatype datatype) {
    return Owl.createLiteral(text, datatype == parserFloat ? getFloatOWLDatatype() : datatype);
  }
}
