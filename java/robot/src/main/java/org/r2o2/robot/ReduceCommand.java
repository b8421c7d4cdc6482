package org.r2o2.robot;

import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.r2o2.owlapi.AxiomSets;
import org.r2o2.owlapi.Owl;
import org.r2o2.release.Reducer;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.OWLSubClassOfAxiom;
import org.slf4j.LoggerFactory;

/** {@code r2o2:reduce}, which removes redundant subclass axioms. */
public final class ReduceCommand extends ReasoningCommand {
  public ReduceCommand() {
    super(
        "reduce",
        "reduce ontology with R2O2",
        new org.obolibrary.robot.ReduceCommand().getOptions());
  }

  @Override
  Operation parseOperation(CommandLine line) {
    boolean keepsAnnotated = isOptionTrue(line, "preserve-annotated-axioms");
    return (state, scope) -> {
      OWLOntology ontology = state.getOntology();
      Reducer reducer =
          new Reducer(
              AxiomSets.collectReasonerInput(ontology), parseScope(line), scope::createReasoner);
      Set<OWLSubClassOfAxiom> redundant =
          reducer.findRedundantAxioms(
              ontology.getAxioms(AxiomType.SUBCLASS_OF),
              axiom -> !keepsAnnotated || !axiom.isAnnotated());
      ontology.getOWLOntologyManager().removeAxioms(ontology, redundant);
      if (!reducer.getRequiredAxioms().isEmpty()) {
        LoggerFactory.getLogger(ReduceCommand.class)
            .warn(
                "Kept axioms that the remaining ones would not entail:{}",
                Owl.formatAxioms(reducer.getRequiredAxioms()));
      }
    };
  }

  private static Reducer.Scope parseScope(CommandLine line) {
    if (isOptionTrue(line, "named-classes-only")) {
      return Reducer.Scope.NAMED_CLASSES;
    }
    return isOptionTrue(line, "include-subproperties")
        ? Reducer.Scope.SUBPROPERTIES
        : Reducer.Scope.CLASS_EXPRESSIONS;
  }
}
