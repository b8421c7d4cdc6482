package org.r2o2.robot;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.obolibrary.robot.ReasonerHelper;
import org.obolibrary.robot.exceptions.OntologyLogicException;
import org.r2o2.R2O2Reasoner;
import org.r2o2.release.ReleaseBuilder;
import org.r2o2.release.RestrictionMaterializer;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;

/** {@code r2o2:materialize}, which asserts the direct superclasses of the form ∃r.B. */
public final class MaterializeCommand extends ReasoningCommand {
  public MaterializeCommand() {
    super(
        "materialize",
        "materialize ontology with R2O2",
        new org.obolibrary.robot.MaterializeCommand().getOptions());
  }

  @Override
  Operation parseOperation(CommandLine line) throws IOException {
    Set<OWLObjectProperty> properties = PropertyTerms.parse(line);
    boolean createsOntology = isOptionTrue(line, "create-new-ontology");
    return (state, scope) -> {
      OWLOntology root = state.getOntology();
      // As in ROBOT, each import gets its own inferences, which a later merge would include.
      for (OWLOntology member : root.getImportsClosure()) {
        if (!member.equals(root)) {
          member.getOWLOntologyManager().addAxioms(member, findAxioms(member, properties, scope));
        }
      }
      Set<OWLAxiom> axioms = findAxioms(root, properties, scope);
      if (!createsOntology) {
        root.getOWLOntologyManager().addAxioms(root, axioms);
        return;
      }
      if (isOptionTrue(line, "annotate-inferred-axioms")) {
        axioms = axioms.stream().map(ReleaseBuilder::markInferred).collect(Collectors.toSet());
      }
      state.setOntology(root.getOWLOntologyManager().createOntology(axioms));
    };
  }

  private static Set<OWLAxiom> findAxioms(
      OWLOntology ontology, Set<OWLObjectProperty> properties, ReasonerScope scope)
      throws OntologyLogicException {
    R2O2Reasoner reasoner = scope.createClassifiedReasoner(ontology);
    try {
      ReasonerHelper.validate(new ReasonerProxy(reasoner).asReasoner());
      return RestrictionMaterializer.findAxioms(
          reasoner,
          properties.isEmpty() ? ontology.getObjectPropertiesInSignature() : properties,
          scope::createReasoner);
    } finally {
      reasoner.dispose();
    }
  }
}
