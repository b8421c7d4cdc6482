package org.r2o2.portfolio.worker;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.taxonomy.Answer;

/**
 * The request loop of a worker process. It ends when its standard input closes, so it never
 * outlives the host.
 */
public final class WorkerServer {
  private static final PrintStream REPLIES = System.out;

  private WorkerServer() {}

  /** Runs the component that a job names. */
  public interface JobSolver {
    /**
     * Solves a job.
     *
     * @param launchArguments see {@link Worker#solve}; unless it is empty, the axioms are not in
     *     {@code problem} but in {@code document}
     */
    Answer solve(
        String component,
        List<String> launchArguments,
        OwlProblem problem,
        InputStream document,
        CancellationToken cancellation);
  }

  /** Serves jobs from standard input, and then halts the JVM. */
  public static void serveJobs(JobSolver solver) {
    try (DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in))) {
      // An external reasoner must neither print into a reply nor read a job.
      System.setOut(System.err);
      System.setIn(InputStream.nullInputStream());
      CancellationToken current = new CancellationToken();
      while (true) {
        byte[] message = new byte[requests.readInt()];
        requests.readFully(message);
        if (Arrays.equals(message, WorkerProtocol.CANCEL)) {
          current.cancel();
        } else {
          CancellationToken cancellation = new CancellationToken();
          current = cancellation;
          Threads.start(() -> serveJob(message, solver, cancellation));
        }
      }
    } catch (IOException e) {
      Runtime.getRuntime().halt(0);
    }
  }

  private static void serveJob(byte[] job, JobSolver solver, CancellationToken cancellation) {
    String reply;
    try {
      reply = WorkerProtocol.executeJob(job, solver, cancellation);
    } catch (IOException | RuntimeException | StackOverflowError | LinkageError e) {
      reply = WorkerProtocol.encodeFailure(e);
    } catch (Error e) {
      Runtime.getRuntime().halt(1);
      return;
    }
    REPLIES.print("\n" + reply + "\n");
    REPLIES.flush();
  }
}
