package org.r2o2.owlapi;

import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLDataIntersectionOf;
import org.semanticweb.owlapi.model.OWLDataRange;
import org.semanticweb.owlapi.model.OWLDataUnionOf;
import org.semanticweb.owlapi.model.OWLObjectIntersectionOf;
import org.semanticweb.owlapi.model.OWLObjectUnionOf;
import uk.ac.manchester.cs.owl.owlapi.OWLDataFactoryImpl;

/**
 * Gives an empty union or intersection its neutral element. HermiT builds those while it simplifies
 * an axiom such as {@code SubClassOf(owl:Thing owl:Nothing)}, and OWL API 5 would throw.
 */
final class TolerantDataFactory extends OWLDataFactoryImpl {
  private static final long serialVersionUID = 1;

  @Override
  public OWLObjectUnionOf getOWLObjectUnionOf(Collection<? extends OWLClassExpression> operands) {
    return super.getOWLObjectUnionOf(operands.isEmpty() ? List.of(getOWLNothing()) : operands);
  }

  @Override
  public OWLObjectIntersectionOf getOWLObjectIntersectionOf(
      Collection<? extends OWLClassExpression> operands) {
    return super.getOWLObjectIntersectionOf(operands.isEmpty() ? List.of(getOWLThing()) : operands);
  }

  @Override
  public OWLDataUnionOf getOWLDataUnionOf(Stream<? extends OWLDataRange> operands) {
    return super.getOWLDataUnionOf(orElse(operands, getOWLDataComplementOf(getTopDatatype())));
  }

  @Override
  public OWLDataIntersectionOf getOWLDataIntersectionOf(Stream<? extends OWLDataRange> operands) {
    return super.getOWLDataIntersectionOf(orElse(operands, getTopDatatype()));
  }

  private static Stream<OWLDataRange> orElse(
      Stream<? extends OWLDataRange> operands, OWLDataRange neutralElement) {
    List<OWLDataRange> list = operands.collect(Collectors.toList());
    return list.isEmpty() ? Stream.of(neutralElement) : list.stream();
  }
}
