package org.r2o2.fuzz;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.semanticweb.owlapi.model.OWLPropertyExpression;
import org.semanticweb.owlapi.model.OWLPropertyRange;
import org.semanticweb.owlapi.model.SWRLArgument;
import org.semanticweb.owlapi.model.SWRLAtom;
import org.semanticweb.owlapi.model.SWRLBinaryAtom;
import org.semanticweb.owlapi.model.SWRLDataPropertyAtom;
import org.semanticweb.owlapi.model.SWRLDataRangeAtom;
import org.semanticweb.owlapi.model.SWRLDifferentIndividualsAtom;
import org.semanticweb.owlapi.model.SWRLIndividualArgument;
import org.semanticweb.owlapi.model.SWRLRule;
import org.semanticweb.owlapi.model.SWRLSameIndividualAtom;
import org.semanticweb.owlapi.model.SWRLUnaryAtom;
import org.semanticweb.owlapi.model.SWRLVariable;

/** Adds the clauses which state that an interpretation satisfies a SWRL rule. */
final class RuleClauses {
  private final SymbolicInterpretation interpretation;
  private final Circuit circuit;

  RuleClauses(SymbolicInterpretation interpretation) {
    this.interpretation = interpretation;
    circuit = interpretation.circuit;
  }

  void assertRule(SWRLRule rule, Set<SampleValue> writtenValues) {
    RuleGrounding grounding = new RuleGrounding(rule);
    List<SWRLArgument> individualArguments =
        Stream.concat(grounding.getOtherAtoms().stream(), rule.getHead().stream())
            .flatMap(RuleClauses::listIndividualArguments)
            .distinct()
            .toList();
    List<SWRLVariable> builtInInputs = grounding.listBuiltInInputs();
    for (var binding : grounding.listBindings(grounding.getInputs(), interpretation.values)) {
      boolean isInexact = RuleGrounding.isInexact(binding);
      if (isInexact && writtenValues != null) {
        continue;
      }
      Map<SWRLArgument, Integer> indexes = new HashMap<>();
      binding.forEach(
          (argument, value) -> indexes.put(argument, interpretation.getValueIndex(value)));
      List<Integer> conditions = new ArrayList<>();
      List<Integer> consequences = new ArrayList<>();
      if (writtenValues != null) {
        builtInInputs.forEach(
            input -> conditions.add(encodeIsKnown(binding.get(input), writtenValues)));
        grounding
            .getHeadResults()
            .forEach(result -> consequences.add(encodeIsKnown(binding.get(result), writtenValues)));
      }
      // The body must not match where the oracle cannot tell or represent the head's value.
      boolean isForbidden =
          isInexact
              || rule.getHead().isEmpty()
              || grounding.getHeadResults().stream()
                  .anyMatch(result -> indexes.get(result) == null);
      bindIndividuals(
          individualArguments,
          indexes,
          conditions,
          () -> {
            List<Integer> body = new ArrayList<>(conditions);
            grounding.getOtherAtoms().forEach(atom -> body.add(encodeAtom(atom, indexes)));
            if (isForbidden) {
              circuit.addImplication(body, -circuit.trueLiteral);
            } else {
              rule.getHead()
                  .forEach(atom -> circuit.addImplication(body, encodeAtom(atom, indexes)));
              consequences.forEach(literal -> circuit.addImplication(body, literal));
            }
          });
    }
  }

  private int encodeIsKnown(SampleValue value, Set<SampleValue> writtenValues) {
    return writtenValues.contains(value)
        ? circuit.trueLiteral
        : circuit.getVariable("computed", value);
  }

  private static Stream<SWRLArgument> listIndividualArguments(SWRLAtom atom) {
    return switch (atom) {
      case SWRLDataRangeAtom _ -> Stream.of();
      case SWRLDataPropertyAtom property -> Stream.of(property.getFirstArgument());
      default -> atom.getAllArguments().stream();
    };
  }

  /** Runs the action for each binding, with the conditions under which the rule applies to it. */
  private void bindIndividuals(
      List<SWRLArgument> arguments,
      Map<SWRLArgument, Integer> indexes,
      List<Integer> conditions,
      Runnable action) {
    if (arguments.isEmpty()) {
      action.run();
      return;
    }
    for (int x = 0; x < interpretation.size; x++) {
      indexes.put(arguments.getFirst(), x);
      conditions.add(
          arguments.getFirst() instanceof SWRLIndividualArgument constant
              ? interpretation.encodeIndividual(constant.getIndividual(), x)
              : interpretation.encodeIsNamed(x));
      bindIndividuals(arguments.subList(1, arguments.size()), indexes, conditions, action);
      conditions.removeLast();
    }
  }

  private int encodeAtom(SWRLAtom atom, Map<SWRLArgument, Integer> bindings) {
    if (atom instanceof SWRLUnaryAtom) {
      int x = bindings.get(((SWRLUnaryAtom<?>) atom).getArgument());
      return interpretation.encodeMembership((OWLPropertyRange) atom.getPredicate(), x);
    }
    int x = bindings.get(((SWRLBinaryAtom<?, ?>) atom).getFirstArgument());
    int y = bindings.get(((SWRLBinaryAtom<?, ?>) atom).getSecondArgument());
    if (atom instanceof SWRLSameIndividualAtom || atom instanceof SWRLDifferentIndividualsAtom) {
      return interpretation.encodeConstant(x == y == atom instanceof SWRLSameIndividualAtom);
    }
    return interpretation.encodeEdge((OWLPropertyExpression) atom.getPredicate(), x, y);
  }
}
