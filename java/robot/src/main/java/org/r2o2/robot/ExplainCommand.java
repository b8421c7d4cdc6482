package org.r2o2.robot;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.obolibrary.robot.CommandLineHelper;
import org.obolibrary.robot.IOHelper;
import org.obolibrary.robot.QuotedEntityChecker;
import org.obolibrary.robot.providers.CURIEShortFormProvider;
import org.r2o2.R2O2Reasoner;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.RootUnsatisfiableClasses;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.manchestersyntax.parser.ManchesterOWLSyntaxInlineAxiomParser;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.util.SimpleShortFormProvider;

/** {@code r2o2:explain}, which writes justifications as Markdown and passes their axioms on. */
public final class ExplainCommand extends ReasoningCommand {
  private static final List<String> MODES =
      List.of("entailment", "inconsistency", "unsatisfiability");

  public ExplainCommand() {
    super(
        "explain",
        "explain derivation of an inferred axiom with R2O2",
        new org.obolibrary.robot.ExplainCommand().getOptions());
  }

  /** The prefixes of the messages make ROBOT link to its own manual. */
  @Override
  Operation parseOperation(CommandLine line) {
    String maxText = line.getOptionValue("max", "1");
    if (!maxText.matches("[1-9]\\d{0,8}")) {
      throw new IllegalArgumentException(
          "explain#MAX TYPE ERROR --max takes a positive integer, not '" + maxText + "'");
    }
    String mode = line.getOptionValue("mode", "entailment");
    if (!MODES.contains(mode)) {
      throw new IllegalArgumentException(
          "explain#ILLEGAL EXPLANATION MODE ERROR --mode takes one of " + String.join(", ", MODES));
    }
    if (mode.equals("entailment") && !line.hasOption("axiom")) {
      throw new IllegalArgumentException(
          "explain#MISSING AXIOM ARGUMENT ERROR --mode entailment needs --axiom");
    }
    String selection = line.getOptionValue("unsatisfiable", "");
    if (mode.equals("unsatisfiability") && !UnsatisfiableSelection.isValid(selection)) {
      throw new IllegalArgumentException(
          "explain#ILLEGAL UNSATISFIABLE ARGUMENT ERROR --unsatisfiable takes all, root,"
              + " most_general, list or random:N, not '"
              + selection
              + "'");
    }
    return (state, scope) -> {
      OWLOntology ontology = state.getOntology();
      R2O2Reasoner reasoner = scope.createReasoner(ontology);
      List<OWLAxiom> entailments = findEntailments(line, mode, reasoner);
      boolean isListing = mode.equals("unsatisfiability") && selection.equals("list");
      Explanations explanations = new Explanations(ontology);
      if (!isListing && !entailments.isEmpty()) {
        Justifier justifier = new Justifier(ontology, scope::createReasoner);
        entailments.forEach(
            each -> explanations.addAll(each, justifier.justify(each, Integer.parseInt(maxText))));
      }
      if (line.hasOption("explanation")) {
        Files.writeString(
            Path.of(line.getOptionValue("explanation")),
            isListing ? formatClassList(reasoner) : ExplanationMarkdown.render(explanations));
      }
      state.setOntology(explanations.createOntology());
    };
  }

  private static List<OWLAxiom> findEntailments(
      CommandLine line, String mode, R2O2Reasoner reasoner) throws IOException {
    switch (mode) {
      case "inconsistency":
        return reasoner.isConsistent() ? List.of() : List.of(Justifier.INCONSISTENCY);
      case "unsatisfiability":
        return UnsatisfiableSelection.selectClasses(line.getOptionValue("unsatisfiable"), reasoner)
            .stream()
            .map(RootUnsatisfiableClasses::createUnsatisfiabilityAxiom)
            .collect(Collectors.toList());
      default:
        OWLAxiom axiom = parseAxiom(line, reasoner.getRootOntology());
        return !reasoner.isConsistent() || reasoner.isEntailed(axiom) ? List.of(axiom) : List.of();
    }
  }

  /** Accepts the names that ROBOT does: labels, CURIEs and short forms. */
  private static OWLAxiom parseAxiom(CommandLine line, OWLOntology ontology) throws IOException {
    QuotedEntityChecker names = new QuotedEntityChecker();
    names.setIOHelper(CommandLineHelper.getIOHelper(line));
    names.addProvider(new SimpleShortFormProvider());
    names.addProperty(Owl.FACTORY.getRDFSLabel());
    names.addAll(ontology);
    return new ManchesterOWLSyntaxInlineAxiomParser(Owl.FACTORY, names)
        .parse(line.getOptionValue("axiom"));
  }

  private static String formatClassList(R2O2Reasoner reasoner) throws IOException {
    CURIEShortFormProvider curies = new CURIEShortFormProvider(new IOHelper().getPrefixes());
    return reasoner.getUnsatisfiableClasses().getEntitiesMinusBottom().stream()
        .map(curies::getShortForm)
        .sorted()
        .map(curie -> curie + System.lineSeparator())
        .collect(Collectors.joining());
  }
}
