package org.r2o2;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.semanticweb.owlapi.model.OWLClass;

/** Injects a fault into the code of a real component. {@link #close} releases a hanging thread. */
final class FaultInjector implements AutoCloseable {
  enum Kind {
    ERROR("injected"),
    HANG(null),
    OMISSION("leaves out a class");

    /** The text that the result's list of failures must contain. */
    final String expectedFailure;

    Kind(String expectedFailure) {
      this.expectedFailure = expectedFailure;
    }
  }

  private final Kind kind;
  private final Semaphore hangRelease = new Semaphore(0);
  private volatile boolean triggered;

  FaultInjector(Kind kind) {
    this.kind = kind;
  }

  Component injectInto(Component delegate) {
    return wrapComponent("broken", delegate, this::injectFault);
  }

  boolean wasTriggered() {
    return triggered;
  }

  @Override
  public void close() {
    hangRelease.release(Integer.MAX_VALUE);
  }

  /** Whether some thread is exchanging a job with a worker. */
  static boolean isWaitingForWorker() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(f ->
            f.getClassName().endsWith(".Worker") && f.getMethodName().equals("exchangeMessages"));
  }

  private Problem injectFault(Problem problem, CancellationToken cancellation) {
    if (kind == Kind.OMISSION) {
      triggered = true;
      return problem.withClasses(
          Arrays.copyOfRange(problem.getClasses(), 1, problem.getClasses().length));
    }
    FailingClassHandler handler = new FailingClassHandler();
    Object entity =
        Proxy.newProxyInstance(
            FaultInjector.class.getClassLoader(), new Class<?>[] {OWLClass.class}, handler);
    int failingClass = problem.getTerms().internLeaf(org.r2o2.core.ir.Kind.CLASS, entity);
    handler.armed = true;
    return problem.withClasses(IntList.of(problem.getClasses()).add(failingClass).toArray());
  }

  /**
   * Wraps {@code delegate} under a {@code name} that has no special position in the schedule, and
   * applies {@code transform} to each problem.
   */
  static Component wrapComponent(
      String name, Component delegate, BiFunction<Problem, CancellationToken, Problem> transform) {
    Resources resources = new Resources(0, false);
    return Fixtures.createComponent(
        name,
        (problem, cancellation) ->
            delegate.solve(transform.apply(problem, cancellation), resources, cancellation));
  }

  /** Implements a class whose methods fail when the component itself calls them. */
  private final class FailingClassHandler implements InvocationHandler {
    private volatile boolean armed;

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments)
        throws ReflectiveOperationException {
      if (!armed) {
        return method.invoke(Fixtures.createClass("Trap"), arguments);
      }
      triggered = true;
      if (kind == Kind.HANG) {
        hangRelease.acquireUninterruptibly();
      }
      throw new InternalError("injected");
    }
  }
}
