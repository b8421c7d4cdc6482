package org.r2o2.portfolio;

import java.io.InputStream;
import java.util.List;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.delegate.JvmComponent;
import org.r2o2.portfolio.external.ExternalReasonerLoader;
import org.r2o2.portfolio.worker.WorkerServer;
import org.r2o2.taxonomy.Answer;

/** The entry point of a worker process. */
public final class WorkerMain {
  private WorkerMain() {}

  public static void main(String[] arguments) {
    WorkerServer.serveJobs(WorkerMain::solveJob);
  }

  private static Answer solveJob(
      String component,
      List<String> launchArguments,
      OwlProblem problem,
      InputStream document,
      CancellationToken cancellation) {
    return launchArguments.isEmpty()
        ? ((JvmComponent) Components.findBuiltIn(component)).solveInProcess(problem, cancellation)
        : ExternalReasonerLoader.solve(launchArguments, problem, document, cancellation);
  }
}
