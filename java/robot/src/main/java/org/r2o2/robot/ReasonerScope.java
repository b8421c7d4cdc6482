package org.r2o2.robot;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.r2o2.Classification;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.core.util.Threads;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.TimeOutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the reasoners of one command, applies one timeout to all, and disposes of them. */
final class ReasonerScope implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ReasonerScope.class);
  private static final long CANCELLATION_TIMEOUT_MILLIS = 1000;

  private final R2O2Configuration configuration;

  /** Weak, because an explanation may create and dispose of thousands. */
  private final Set<R2O2Reasoner> reasoners = Collections.newSetFromMap(new WeakHashMap<>());

  ReasonerScope(R2O2Configuration configuration) {
    this.configuration = configuration;
  }

  synchronized R2O2Reasoner createReasoner(OWLOntology ontology) {
    R2O2Reasoner reasoner = new R2O2ReasonerFactory().createReasoner(ontology, configuration);
    reasoners.add(reasoner);
    return reasoner;
  }

  /** Also decides consistency, which ROBOT would test separately, and reports any doubt. */
  R2O2Reasoner createClassifiedReasoner(OWLOntology ontology) {
    R2O2Reasoner reasoner = createReasoner(ontology);
    Classification classification = reasoner.classify();
    LOG.info("R2O2 classified the ontology with {}", classification.component());
    if (!classification.isComplete()) {
      // ROBOT hides warnings unless asked for them.
      LOG.error("The result may be incomplete: {}", classification.doubt());
    }
    return reasoner;
  }

  /** A reasoner's own timeout restarts with each query, so this one interrupts the whole task. */
  void runWithTimeout(Callable<Void> task) throws Exception {
    CountDownLatch finished = new CountDownLatch(1);
    Future<Void> result =
        Threads.start(() -> {
          try {
            return task.call();
          } finally {
            finished.countDown();
          }
        });
    try {
      result.get(configuration.getTimeOut(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      result.cancel(true);
      finished.await(CANCELLATION_TIMEOUT_MILLIS, TimeUnit.MILLISECONDS);
      throw new TimeOutException("no answer within " + configuration.getTimeOut() / 1000.0 + " s");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error) {
        throw (Error) e.getCause();
      }
      throw (Exception) e.getCause();
    }
  }

  @Override
  public synchronized void close() {
    reasoners.forEach(R2O2Reasoner::dispose);
  }
}
