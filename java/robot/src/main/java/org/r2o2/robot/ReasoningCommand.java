package org.r2o2.robot;

import java.time.Duration;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.obolibrary.robot.Command;
import org.obolibrary.robot.CommandLineHelper;
import org.obolibrary.robot.CommandState;
import org.r2o2.Mode;
import org.r2o2.R2O2Configuration;

/** Adds R2O2's options to a command, loads its input, and runs it under the timeout. */
abstract class ReasoningCommand implements Command {
  private final String name;
  private final String description;
  private final Options options;

  /** ROBOT's {@code explain} has a {@code --mode} of its own. */
  private final String modeOption;

  /** The work of a command whose options have been validated. */
  interface Operation {
    void run(CommandState state, ReasonerScope scope) throws Exception;
  }

  /** ROBOT creates every command at every start, so this must not load the reasoner. */
  ReasoningCommand(String name, String description, Options options) {
    this.name = name;
    this.description = description;
    this.options = options;
    modeOption = options.hasOption("mode") ? "reasoner-mode" : "mode";
    options.addOption(
        "r",
        "reasoner",
        true,
        "R2O2 (default), or the only component to use, such as HermiT or Konclude");
    options.addOption(null, modeOption, true, "race (default), paper, verify or approximate");
    options.addOption(null, "timeout", true, "fail after this many seconds of reasoning");
    options.addOption(null, "memory", true, "megabytes for each child process");
  }

  /** Validates the command's own options, before the input is loaded. */
  abstract Operation parseOperation(CommandLine line) throws Exception;

  /** Runs after the operation has succeeded, outside the timeout. */
  void saveOutput(CommandLine line, CommandState state) throws Exception {
    CommandLineHelper.maybeSaveOutput(line, state.getOntology());
  }

  @Override
  public String getName() {
    return name;
  }

  @Override
  public String getDescription() {
    return description;
  }

  @Override
  public String getUsage() {
    return "robot r2o2:" + name + " --input <file> [options] --output <file>";
  }

  @Override
  public Options getOptions() {
    return options;
  }

  @Override
  public void main(String[] args) {
    try {
      execute(null, args);
    } catch (Exception e) {
      CommandLineHelper.handleException(e);
    }
  }

  @Override
  public CommandState execute(CommandState inputState, String[] args) throws Exception {
    CommandLine line = CommandLineHelper.getCommandLine(getUsage(), options, args);
    Operation operation = parseOperation(line);
    R2O2Configuration configuration = parseConfiguration(line);
    CommandState state =
        CommandLineHelper.updateInputOntology(
            CommandLineHelper.getIOHelper(line),
            inputState == null ? new CommandState() : inputState,
            line);
    try (ReasonerScope scope = new ReasonerScope(configuration)) {
      scope.runWithTimeout(() -> {
        operation.run(state, scope);
        return null;
      });
    }
    saveOutput(line, state);
    return state;
  }

  /** As in ROBOT, "true" and "yes" are true, and every other value is false. */
  static boolean isOptionTrue(CommandLine line, String option) {
    return line.getOptionValue(option, "false").trim().matches("(?i)true|yes");
  }

  private R2O2Configuration parseConfiguration(CommandLine line) {
    R2O2Configuration.Builder builder = R2O2Configuration.builder();
    String reasoner = line.getOptionValue("reasoner", "r2o2").trim();
    if (!reasoner.equalsIgnoreCase("r2o2")) {
      builder.component(reasoner);
    }
    if (line.hasOption(modeOption)) {
      builder.mode(Mode.named(line.getOptionValue(modeOption)));
    }
    if (line.hasOption("timeout")) {
      builder.timeLimit(Duration.ofMillis((long) Math.ceil(1000 * parseNumber(line, "timeout"))));
    }
    if (line.hasOption("memory")) {
      builder.memoryMegabytes((int) parseNumber(line, "memory"));
    }
    return builder.build();
  }

  private static double parseNumber(CommandLine line, String option) {
    String text = line.getOptionValue(option);
    if (!text.matches("\\d+(\\.\\d+)?")) {
      throw new IllegalArgumentException(
          "--" + option + " takes a positive number, not '" + text + "'");
    }
    return Double.parseDouble(text);
  }
}
