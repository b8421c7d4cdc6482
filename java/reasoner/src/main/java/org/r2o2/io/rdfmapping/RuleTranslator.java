package org.r2o2.io.rdfmapping;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.io.rdf.RdfGraph.Triple;
import org.r2o2.io.rdf.RdfTerms;
import org.r2o2.io.rdf.StructureException;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.SWRLAtom;
import org.semanticweb.owlapi.model.SWRLDArgument;
import org.semanticweb.owlapi.model.SWRLIArgument;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.model.SWRLVariable;

/** Translates SWRL rules from RDF. */
final class RuleTranslator {
  private final OWLDataFactory factory;
  private final NodeIndex index;
  private final ExpressionTranslator expressions;

  RuleTranslator(OWLDataFactory factory, NodeIndex index, ExpressionTranslator expressions) {
    this.factory = factory;
    this.index = index;
    this.expressions = expressions;
  }

  SWRLRule translateRule(IRI node) {
    return factory.getSWRLRule(
        translateAtoms(node, "swrl:body"), translateAtoms(node, "swrl:head"));
  }

  /** The rule for a property chain whose last link has literal values. */
  SWRLRule createDataChainRule(List<?> chain, Object superproperty) {
    Set<SWRLAtom> body = new LinkedHashSet<>();
    int last = chain.size() - 1;
    for (int i = 0; i < last; i++) {
      body.add(
          factory.getSWRLObjectPropertyAtom(
              expressions.translateObjectProperty(chain.get(i)),
              createVariable(i),
              createVariable(i + 1)));
    }
    SWRLVariable value = createVariable(last + 1);
    body.add(
        factory.getSWRLDataPropertyAtom(
            expressions.translateDataProperty(chain.get(last)), createVariable(last), value));
    return factory.getSWRLRule(
        body,
        Set.of(
            factory.getSWRLDataPropertyAtom(
                expressions.translateDataProperty(superproperty), createVariable(0), value)));
  }

  private SWRLVariable createVariable(int number) {
    return factory.getSWRLVariable(IRI.create("urn:swrl:var#x" + number));
  }

  private Set<SWRLAtom> translateAtoms(IRI rule, String term) {
    Set<SWRLAtom> atoms = new LinkedHashSet<>();
    // The OWL API writes no swrl:body for an empty one, and no swrl:head likewise.
    if (index.findValue(rule, term) != null) {
      for (Object atom : index.getList(index.getValue(rule, term), term)) {
        atoms.add(translateAtom(atom));
      }
    }
    return atoms;
  }

  private SWRLAtom translateAtom(Object atom) {
    for (Triple triple : index.getTriples(atom)) {
      switch (triple.term.equals("rdf:type") ? RdfTerms.getTerm(triple.object) : "") {
        case "swrl:ClassAtom":
          return factory.getSWRLClassAtom(
              expressions.translateClass(index.getValue(atom, "swrl:classPredicate")),
              translateIndividualArgument(atom, "swrl:argument1"));
        case "swrl:DataRangeAtom":
          return factory.getSWRLDataRangeAtom(
              expressions.translateDataRange(index.getValue(atom, "swrl:dataRange")),
              translateDataArgument(index.getValue(atom, "swrl:argument1")));
        case "swrl:IndividualPropertyAtom":
          return factory.getSWRLObjectPropertyAtom(
              expressions.translateObjectProperty(index.getValue(atom, "swrl:propertyPredicate")),
              translateIndividualArgument(atom, "swrl:argument1"),
              translateIndividualArgument(atom, "swrl:argument2"));
        case "swrl:DatavaluedPropertyAtom":
          return factory.getSWRLDataPropertyAtom(
              expressions.translateDataProperty(index.getValue(atom, "swrl:propertyPredicate")),
              translateIndividualArgument(atom, "swrl:argument1"),
              translateDataArgument(index.getValue(atom, "swrl:argument2")));
        case "swrl:SameIndividualAtom":
          return factory.getSWRLSameIndividualAtom(
              translateIndividualArgument(atom, "swrl:argument1"),
              translateIndividualArgument(atom, "swrl:argument2"));
        case "swrl:DifferentIndividualsAtom":
          return factory.getSWRLDifferentIndividualsAtom(
              translateIndividualArgument(atom, "swrl:argument1"),
              translateIndividualArgument(atom, "swrl:argument2"));
        case "swrl:BuiltinAtom":
          List<SWRLDArgument> arguments = new ArrayList<>();
          for (Object value :
              index.getList(index.getValue(atom, "swrl:arguments"), "swrl:arguments")) {
            arguments.add(translateDataArgument(value));
          }
          return factory.getSWRLBuiltInAtom(
              NodeIndex.requireIri(index.getValue(atom, "swrl:builtin")), arguments);
        default:
          break;
      }
    }
    throw new StructureException("an atom of a rule is incomplete: it has no SWRL atom type");
  }

  private SWRLIArgument translateIndividualArgument(Object atom, String term) {
    Object value = index.getValue(atom, term);
    return index.hasType(value, "swrl:Variable")
        ? factory.getSWRLVariable((IRI) value)
        : factory.getSWRLIndividualArgument(expressions.translateIndividual(value));
  }

  private SWRLDArgument translateDataArgument(Object value) {
    return index.hasType(value, "swrl:Variable")
        ? factory.getSWRLVariable((IRI) value)
        : factory.getSWRLLiteralArgument(ExpressionTranslator.requireLiteral(value));
  }
}
