package org.r2o2.robot;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.obolibrary.robot.CommandLineHelper;
import org.obolibrary.robot.CommandState;
import org.obolibrary.robot.ReasonerHelper;
import org.r2o2.R2O2Reasoner;
import org.r2o2.io.Labels;
import org.r2o2.io.RelationWriter;
import org.r2o2.io.TableWriter;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** {@code r2o2:relations}, which writes the entailed A ⊑ ∃r.B as a table. */
public final class RelationsCommand extends ReasoningCommand {
  public RelationsCommand() {
    super("relations", "write entailed existential relations as a table", createOptions());
  }

  private static Options createOptions() {
    return CommandLineHelper.getCommonOptions()
        .addOption("i", "input", true, "load ontology from a file")
        .addOption("I", "input-iri", true, "load ontology from an IRI")
        .addOption("o", "output", true, "save the table to a .tsv or .csv file")
        .addOption("t", "term", true, "an object property to include (default: all)")
        .addOption("T", "term-file", true, "load object properties from a file")
        .addOption(null, "direct", true, "if true, only the most specific objects")
        .addOption(null, "subclasses", true, "if true, also rows for rdfs:subClassOf")
        .addOption(null, "labels", true, "if true, also three columns of labels");
  }

  @Override
  Operation parseOperation(CommandLine line) throws IOException {
    Path outputFile =
        Path.of(CommandLineHelper.getRequiredValue(line, "output", "--output must name the table"));
    TableWriter.check(outputFile);
    Set<OWLObjectProperty> selected = PropertyTerms.parse(line);
    return (state, scope) -> {
      OWLOntology ontology = state.getOntology();
      Set<OWLObjectProperty> properties = ontology.getObjectPropertiesInSignature(Imports.INCLUDED);
      for (OWLObjectProperty property : selected) {
        if (!properties.contains(property)) {
          throw new IllegalArgumentException(
              "the ontology has no object property " + property.getIRI());
        }
      }
      R2O2Reasoner reasoner = scope.createClassifiedReasoner(ontology);
      ReasonerHelper.validate(new ReasonerProxy(reasoner).asReasoner());
      new RelationWriter(
              reasoner.findRelations(selected.isEmpty() ? properties : selected),
              isOptionTrue(line, "labels") ? new Labels(ontology) : null)
          .write(outputFile, isOptionTrue(line, "direct"), isOptionTrue(line, "subclasses"));
    };
  }

  /** The operation has written the table. The ontology goes unchanged to the next command. */
  @Override
  void saveOutput(CommandLine line, CommandState state) {}
}
