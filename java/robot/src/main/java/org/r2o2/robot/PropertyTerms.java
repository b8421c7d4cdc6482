package org.r2o2.robot;

import java.io.IOException;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.cli.CommandLine;
import org.obolibrary.robot.CommandLineHelper;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLObjectProperty;

/** The object properties that {@code --term} and {@code --term-file} name. */
final class PropertyTerms {
  private PropertyTerms() {}

  /** Empty without those options. */
  static Set<OWLObjectProperty> parse(CommandLine line) throws IOException {
    return CommandLineHelper.getTerms(CommandLineHelper.getIOHelper(line), line, true).stream()
        .map(Owl.FACTORY::getOWLObjectProperty)
        .collect(Collectors.toSet());
  }
}
