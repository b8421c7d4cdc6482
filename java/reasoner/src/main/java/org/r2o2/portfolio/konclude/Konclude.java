package org.r2o2.portfolio.konclude;

import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.preprocess.ChainElimination;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.PropertyAxiomPatterns;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.portfolio.process.FunctionalWriter;
import org.r2o2.portfolio.process.Subprocess;
import org.r2o2.portfolio.sriq.CheckedRealisation;
import org.r2o2.portfolio.sriq.SriqReduction;
import org.r2o2.taxonomy.Answer;

/** Konclude, as a child process that reads and writes files in a private directory. */
public final class Konclude implements Component {
  /** Konclude sometimes deadlocks, which shows as a process that uses no CPU time. */
  private static final long MAX_IDLE_MILLIS = 1500;

  /** Its own automata are faster for few chains, and R2O2's minimal ones for many. */
  private static final int MAX_NATIVE_CHAINS = 30;

  /** The binary's file name, followed by the launcher script's where that differs. */
  private static final List<String> PROGRAM_NAMES =
      Subprocess.WINDOWS ? List.of("Konclude.exe", "Konclude.bat") : List.of("Konclude");

  private static final Map<Task, String> COMMANDS =
      Map.of(
          Task.CONSISTENCY,
          "consistency",
          Task.CLASSIFICATION,
          "classification",
          Task.REALISATION,
          "realization");

  /** The program that the setting names, or else the one on the search path, or null. */
  public static Path findExecutable() {
    String setting = System.getProperty("r2o2.konclude", System.getenv("R2O2_KONCLUDE"));
    Stream<File> candidates =
        setting != null
            ? Stream.of(new File(setting))
            : Arrays.stream(Objects.toString(System.getenv("PATH"), "").split(File.pathSeparator))
                .filter(directory -> !directory.isEmpty())
                .flatMap(
                    directory -> PROGRAM_NAMES.stream().map(name -> new File(directory, name)));
    return candidates
        .filter(File::isFile)
        .map(Konclude::resolveLauncherScript)
        .filter(File::canExecute)
        .findFirst()
        .map(file -> file.toPath().toAbsolutePath())
        .orElse(null);
  }

  /**
   * A release's launcher script runs Binaries/Konclude relative to the working directory, and on
   * Windows passes on only nine arguments, so the binary beside it is run directly.
   */
  private static File resolveLauncherScript(File program) {
    try {
      Path binary =
          program.toPath().toRealPath().resolveSibling("Binaries").resolve(PROGRAM_NAMES.get(0));
      return Files.isRegularFile(binary) ? binary.toFile() : program;
    } catch (IOException e) {
      return program; // Running it reports the cause.
    }
  }

  @Override
  public String getName() {
    return "konclude";
  }

  @Override
  public String getInstallationAdvice() {
    return findExecutable() != null
        ? null
        : "install Debian's or Ubuntu's package konclude, or a release from"
            + " https://github.com/konclude/Konclude, and put Konclude on the PATH or name it in"
            + " R2O2_KONCLUDE";
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return TrustRules.checkKonclude(expressivity);
  }

  @Override
  public String distrust(Expressivity expressivity, Task task) {
    return TrustRules.checkKonclude(expressivity, task);
  }

  @Override
  public Answer solve(Problem input, Resources resources, CancellationToken cancellation) {
    Function<Problem, Answer> reasoner = problem -> runProcess(problem, resources, cancellation);
    if (!isTrusted(input, cancellation)) {
      return reasoner.apply(input);
    }
    return SriqReduction.solve(
        input,
        problem ->
            problem.getTask() == Task.REALISATION
                ? CheckedRealisation.realise(problem, reasoner, cancellation)
                : reasoner.apply(problem),
        cancellation);
  }

  private static Answer runProcess(
      Problem input, Resources resources, CancellationToken cancellation) {
    Problem problem = rewriteChains(input, cancellation);
    if (problem.getTask() == Task.REALISATION && problem.getIndividuals().length == 0) {
      problem = problem.withTask(Task.CONSISTENCY);
    }
    try (Subprocess subprocess = new Subprocess()) {
      Path inputFile = subprocess.getDirectory().resolve("in.ofn");
      Path outputFile = subprocess.getDirectory().resolve("out.owx");
      try (Writer out = Files.newBufferedWriter(inputFile)) {
        FunctionalWriter.writeProblem(
            KoncludeDialect.rewriteProblem(
                EdgeChecks.addChecks(problem, cancellation), cancellation),
            true,
            out,
            cancellation);
      }
      // It hangs with fewer than two workers, whatever the input.
      List<String> arguments =
          List.of(
              findExecutable().toString(),
              COMMANDS.get(problem.getTask()),
              "-w",
              "2",
              "+Konclude.CLI.Output.WriteDeclarations=false",
              // Otherwise its saturation misses clashes that follow from merging successors.
              "+Konclude.Calculation.Optimization.SaturationDirectCriticalToInsufficient=true",
              "-i",
              inputFile.getFileName().toString(),
              "-o",
              outputFile.getFileName().toString());
      String log =
          subprocess.run(arguments, resources.getMemoryMegabytes(), MAX_IDLE_MILLIS, cancellation);
      checkLog(log);
      return problem.getTask() == Task.CONSISTENCY
          ? parseConsistency(Files.readString(outputFile).trim())
          : KoncludeOutput.read(outputFile, new OwlProblem(problem));
    } catch (IOException e) {
      throw new ComponentException("cannot exchange files with Konclude", e);
    }
  }

  /**
   * Konclude misses the ranges that chains imply, so they are added or the chains are eliminated.
   */
  private static Problem rewriteChains(Problem problem, CancellationToken cancellation) {
    Expressivity expressivity = problem.getExpressivity(cancellation);
    long chainCount =
        expressivity.getRoleBox().getChains().stream()
            .map(chain -> chain.axiom)
            .filter(axiom ->
                new PropertyAxiomPatterns(problem.getTerms()).match(axiom) != Kind.TRANSITIVE)
            .distinct()
            .count();
    return chainCount > MAX_NATIVE_CHAINS || !ChainElimination.isExact(expressivity, cancellation)
        ? ChainElimination.eliminateChains(problem, cancellation)
        : ChainElimination.addImpliedRanges(problem, cancellation);
  }

  /** Konclude exits with status 0 after any error, and it logs an inconsistency as an error too. */
  private static void checkLog(String log) {
    boolean inconsistent = log.contains("is inconsistent");
    for (String line : log.split("\n")) {
      if (line.contains("{error}") && !(inconsistent && line.contains("processing step failed"))) {
        throw new ComponentException(line);
      }
    }
  }

  private static Answer parseConsistency(String text) {
    if (!text.equals("true") && !text.equals("false")) {
      throw new ComponentException("Konclude's result is neither true nor false");
    }
    return Answer.ofConsistency(text.equals("true"));
  }
}
