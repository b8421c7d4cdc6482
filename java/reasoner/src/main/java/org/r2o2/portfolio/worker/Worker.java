package org.r2o2.portfolio.worker;

import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.Threads;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.ComponentException;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.process.MemoryLimit;
import org.r2o2.taxonomy.Answer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A JVM that runs components for the host, one job at a time. Idle ones are pooled. */
public final class Worker {
  private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
  private static final long IDLE_MILLIS = 60_000;
  private static final int MAX_IDLE_WORKERS = 2;

  /**
   * The time in which a cancelled job may end, so that its JVM can be reused, before the JVM is
   * killed.
   */
  private static final long GRACE_MILLIS = 250;

  private static final long POLL_MILLIS = 50;
  private static final String END_OF_STREAM = "";
  private static final Deque<Worker> IDLE_WORKERS = new ArrayDeque<>();

  private final int memoryMegabytes;
  private final Process process;
  private final DataOutputStream requests;
  private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
  private Future<?> idleTimeout;

  private Worker(int memoryMegabytes) throws IOException {
    this.memoryMegabytes = memoryMegabytes;
    ProcessBuilder builder = new ProcessBuilder(WorkerCommand.build(memoryMegabytes));
    builder.environment().put("CLASSPATH", WorkerClassPath.get());
    process = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
    requests = new DataOutputStream(process.getOutputStream());
    Threads.start(this::collectReplies);
  }

  /**
   * Runs the component in a worker, on a problem that is already rewritten for it.
   *
   * @param launchArguments for an external reasoner, its factory's class name and the URIs of its
   *     jars; otherwise empty
   */
  public static Answer solve(
      String component,
      List<String> launchArguments,
      Problem problem,
      Resources resources,
      CancellationToken cancellation) {
    Worker worker = null;
    boolean reusable = false;
    try {
      worker = acquireWorker(resources.getMemoryMegabytes());
      byte[] job = WorkerProtocol.encodeJob(component, launchArguments, problem, cancellation);
      String reply = worker.exchangeMessages(job, cancellation);
      // After a corrupted line the real reply may still come, and would be taken for the next
      // job's.
      reusable = WorkerProtocol.isIntact(reply);
      cancellation.throwIfCancelled();
      return WorkerProtocol.decodeReply(reply, new OwlProblem(problem));
    } catch (IOException e) {
      cancellation.throwIfCancelled();
      throw new ComponentException("cannot reach a worker process", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } finally {
      if (worker != null && !(reusable && worker.returnToPool())) {
        worker.kill();
      }
    }
  }

  private static Worker acquireWorker(int memoryMegabytes) throws IOException {
    synchronized (IDLE_WORKERS) {
      for (Worker worker : IDLE_WORKERS) {
        if (worker.memoryMegabytes == memoryMegabytes && worker.isRunning()) {
          IDLE_WORKERS.remove(worker);
          worker.idleTimeout.cancel(false);
          return worker;
        }
      }
    }
    return new Worker(memoryMegabytes);
  }

  /** A process that has just died has no command, though Java may not have noticed its end yet. */
  private boolean isRunning() {
    return process.isAlive() && process.info().command().isPresent();
  }

  private boolean returnToPool() {
    synchronized (IDLE_WORKERS) {
      IDLE_WORKERS.removeIf(worker -> !worker.process.isAlive());
      if (IDLE_WORKERS.size() == MAX_IDLE_WORKERS) {
        IDLE_WORKERS.removeLast().kill();
      }
      idleTimeout = Threads.scheduleOnce(IDLE_MILLIS, this::killIfIdle);
      return IDLE_WORKERS.offerFirst(this);
    }
  }

  private void killIfIdle() {
    synchronized (IDLE_WORKERS) {
      if (IDLE_WORKERS.remove(this)) {
        kill();
      }
    }
  }

  private void kill() {
    process.destroyForcibly();
  }

  private String exchangeMessages(byte[] job, CancellationToken cancellation)
      throws IOException, InterruptedException {
    AtomicReference<Future<?>> scheduledKill = new AtomicReference<>();
    Runnable scheduleKill =
        () -> {
          if (scheduledKill.get() == null) {
            scheduledKill.set(
                Threads.scheduleOnce(GRACE_MILLIS, process.toHandle()::destroyForcibly));
          }
        };
    String reply;
    try (CancellationToken.Hook ignored = cancellation.onCancel(scheduleKill)) {
      send(job);
      while ((reply = replies.poll(POLL_MILLIS, TimeUnit.MILLISECONDS)) == null) {
        if (cancellation.isCancelled()) {
          send(WorkerProtocol.CANCEL);
        }
        MemoryLimit.enforceLimit(process.toHandle(), memoryMegabytes);
      }
    }
    boolean killed = scheduledKill.get() != null && !scheduledKill.get().cancel(false);
    if (killed || reply.equals(END_OF_STREAM)) {
      cancellation.throwIfCancelled();
      throw new ComponentException("its worker process crashed or ran out of memory");
    }
    return reply;
  }

  private void send(byte[] message) throws IOException {
    requests.writeInt(message.length);
    requests.write(message);
    requests.flush();
  }

  /** Native code and the JVM itself print to the same stream, so other lines are ignored. */
  private void collectReplies() {
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(process.getInputStream(), StandardCharsets.UTF_8))) {
      lines.lines().filter(line -> line.startsWith(WorkerProtocol.REPLY)).forEach(replies::add);
    } catch (IOException | UncheckedIOException e) {
      LOG.debug("Lost a worker's output", e);
    } finally {
      replies.add(END_OF_STREAM);
    }
  }
}
