package org.r2o2.robot;

import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.obolibrary.robot.ReasonOperation;

/** {@code r2o2:reason}, which runs ROBOT's own reason operation with R2O2 as the reasoner. */
public final class ReasonCommand extends ReasoningCommand {
  private static final List<String> EQUIVALENCE_POLICIES =
      List.of("true", "false", "all", "none", "asserted-only");

  public ReasonCommand() {
    super(
        "reason",
        "reason ontology with R2O2",
        new org.obolibrary.robot.ReasonCommand().getOptions());
  }

  @Override
  Operation parseOperation(CommandLine line) {
    Map<String, String> robotOptions = parseRobotOptions(line);
    return (state, scope) -> {
      ReasonerProxy proxy = new ReasonerProxy(scope.createClassifiedReasoner(state.getOntology()));
      ReasonOperation.reason(
          state.getOntology(), new SingleReasonerFactory(proxy.asReasoner()), robotOptions);
      proxy.throwIfFailed();
    };
  }

  /** The prefixes of the messages make ROBOT link to its own manual. */
  private static Map<String, String> parseRobotOptions(CommandLine line) {
    Map<String, String> values = ReasonOperation.getDefaultOptions();
    values.replaceAll((name, defaultValue) -> line.getOptionValue(name, defaultValue));
    if (Boolean.parseBoolean(values.get("create-new-ontology"))
        && Boolean.parseBoolean(values.get("create-new-ontology-with-annotations"))) {
      throw new IllegalArgumentException(
          "reason#CREATE ONTOLOGY ERROR choose either --create-new-ontology or"
              + " --create-new-ontology-with-annotations");
    }
    if (!EQUIVALENCE_POLICIES.contains(values.get("equivalent-classes-allowed"))) {
      throw new IllegalArgumentException(
          "reason#EQUIVALENT CLASSES OPTION ERROR --equivalent-classes-allowed takes one of "
              + String.join(", ", EQUIVALENCE_POLICIES));
    }
    return values;
  }
}
