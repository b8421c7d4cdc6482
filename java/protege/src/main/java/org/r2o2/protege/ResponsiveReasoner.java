package org.r2o2.protege;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import javax.swing.SwingUtilities;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.event.EventType;
import org.protege.editor.owl.ui.action.export.inferred.ExportInferredOntologyAction;
import org.protege.editor.owl.ui.explanation.io.InconsistentOntologyManager;
import org.r2o2.Classification;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.r2o2.R2O2ReasonerFactory;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.InferenceType;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.ReasonerInterruptedException;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The proxy between Protégé's window and the reasoner. It precomputes only the class hierarchy, and
 * never reasons on the event dispatch thread.
 */
final class ResponsiveReasoner implements InvocationHandler {
  private static final Logger LOG = LoggerFactory.getLogger(ResponsiveReasoner.class);

  /** The reasoner answers these without waiting for a running query. */
  private static final Set<String> NON_BLOCKING_METHODS =
      Set.of(
          "getBufferingMode",
          "getFreshEntityPolicy",
          "getIndividualNodeSetPolicy",
          "getPendingAxiomAdditions",
          "getPendingAxiomRemovals",
          "getPendingChanges",
          "getReasonerName",
          "getReasonerVersion",
          "getRootOntology",
          "getTimeOut",
          "hashCode",
          "isEntailmentCheckingSupported",
          "isPrecomputed",
          "toString");

  private final Lock lock = new ReentrantLock(true);
  private final ProgressRelay progress = new ProgressRelay();
  private final R2O2Reasoner reasoner;
  private final ReasonerProgressMonitor monitor;
  private final OWLModelManager model;
  private volatile ClassHierarchySnapshot classHierarchy;
  private volatile DeferredQueries deferredQueries;
  private volatile ReasonerCall classificationCall;
  private volatile boolean isInconsistencyUnreported;
  private boolean isIncompletenessReported;

  private ResponsiveReasoner(
      OWLOntology ontology,
      R2O2Configuration.Builder configuration,
      ReasonerProgressMonitor monitor,
      OWLModelManager model) {
    this.monitor = monitor;
    this.model = model;
    reasoner =
        new R2O2ReasonerFactory()
            .createReasoner(ontology, configuration.progressMonitor(progress).build());
    deferredQueries = new DeferredQueries(model, this::createCall);
  }

  static OWLReasoner createProxy(
      OWLOntology ontology,
      R2O2Configuration.Builder configuration,
      ReasonerProgressMonitor monitor,
      OWLModelManager model) {
    return (OWLReasoner)
        Proxy.newProxyInstance(
            ResponsiveReasoner.class.getClassLoader(),
            new Class<?>[] {OWLReasoner.class},
            new ResponsiveReasoner(ontology, configuration, monitor, model));
  }

  /** Returns the handler of the model's current reasoner, or null if that is not R2O2. */
  static ResponsiveReasoner findInstalled(OWLModelManager model) {
    Object current = model.getReasoner();
    Object handler =
        Proxy.isProxyClass(current.getClass()) ? Proxy.getInvocationHandler(current) : null;
    return handler instanceof ResponsiveReasoner ? (ResponsiveReasoner) handler : null;
  }

  /**
   * Opens Protégé's help dialog once after a classification that found an inconsistency. If {@code
   * precomputeInferences} threw, Protégé would build that dialog on its classification thread,
   * which can deadlock with the event dispatch thread.
   */
  void reportInconsistency() {
    if (isInconsistencyUnreported) {
      isInconsistencyUnreported = false;
      SwingUtilities.invokeLater(() -> InconsistentOntologyManager.get(model).explain());
    }
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments) {
    Query query = new Query(method, arguments);
    switch (method.getName()) {
      case "equals":
        return proxy == arguments[0];
      case "getPrecomputableInferenceTypes":
        // Protégé calls this at every start, but skips precomputeInferences if no view needs it.
        classifyIfNeeded();
        return EnumSet.of(InferenceType.CLASS_HIERARCHY);
      case "precomputeInferences":
        classifyIfNeeded();
        isInconsistencyUnreported = !classHierarchy.isConsistent();
        return null;
      case "flush":
        flushAndClassify();
        return null;
      case "interrupt":
        interruptReasoner();
        return null;
      case "dispose":
        deferredQueries.close();
        return query.execute(reasoner);
      default:
        return NON_BLOCKING_METHODS.contains(method.getName())
            ? query.execute(reasoner)
            : answerQuery(query);
    }
  }

  private Object answerQuery(Query query) {
    classifyIfNeeded();
    Object result = classHierarchy.findResult(query);
    if (result != null) {
      return result;
    }
    if (!SwingUtilities.isEventDispatchThread()) {
      return executeOnCallerThread(query);
    }
    Class<?> view = RefreshableViews.findCallingView();
    if (view != null) {
      return deferredQueries.getResultOrPlaceholder(query, view);
    }
    // Any other caller might store or export a placeholder, so it gets the complete result.
    ReasonerCall call = createCall(query);
    QueryDialog.runCall(call, progress);
    if (call.getFailure() != null) {
      Messages.showQueryFailure(
          call.isCancelled() ? "it was cancelled" : call.getFailure().getMessage());
    }
    return call.getResult();
  }

  private Object executeOnCallerThread(Query query) {
    ReasonerCall call = createCall(query);
    call.run();
    Throwable failure = call.getFailure();
    if (failure != null && isCalledByExport()) {
      Messages.showExportFailure(failure);
      throw new ExportAbortedError(failure);
    }
    return call.getResult();
  }

  private static boolean isCalledByExport() {
    String actionName = ExportInferredOntologyAction.class.getName();
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(frame -> frame.getClassName().startsWith(actionName)));
  }

  private void classifyIfNeeded() {
    if (classHierarchy == null) {
      classifyWithDialog(reasoner::classify);
    }
  }

  /** The export flushes too, while the views go on querying, so they always need a hierarchy. */
  private void flushAndClassify() {
    deferredQueries.close();
    try {
      classifyWithDialog(() -> {
        reasoner.flush();
        return reasoner.classify();
      });
    } catch (ReasonerInterruptedException e) {
      SwingUtilities.invokeLater(this::stopIfInstalled);
      throw e;
    }
    deferredQueries = new DeferredQueries(model, this::createCall);
    if (findInstalled(model) == this) {
      model.fireEvent(EventType.ONTOLOGY_CLASSIFIED);
    }
  }

  private void stopIfInstalled() {
    if (findInstalled(model) == this) {
      model.getOWLReasonerManager().killCurrentReasoner();
      model.fireEvent(EventType.REASONER_CHANGED);
    }
  }

  private void classifyWithDialog(Supplier<Object> classifier) {
    ReasonerCall call = new ReasonerCall(reasoner, lock, classifier);
    classificationCall = call;
    if (SwingUtilities.isEventDispatchThread()) {
      QueryDialog.runCall(call, progress);
    } else if (findInstalled(model) == this) {
      // The Cancel button of Protégé's dialog works only during a start or a synchronisation.
      SwingUtilities.invokeLater(() -> QueryDialog.runCall(call, progress));
      call.awaitCompletion(Long.MAX_VALUE);
    } else {
      try (ClassificationDialog dialog = new ClassificationDialog(monitor)) {
        progress.runWithListener(call, dialog::setTaskName);
      }
    }
    classificationCall = null;
    Throwable failure = call.getFailure();
    if (failure != null) {
      if (!call.isCancelled()) {
        Messages.showClassificationFailure(failure);
      }
      // After any other exception Protégé keeps the reasoner, and each view would fail in turn.
      throw new ReasonerInterruptedException(failure.getMessage(), failure);
    }
    Classification classification = (Classification) call.getResult();
    classHierarchy = new ClassHierarchySnapshot(classification.taxonomy());
    reportClassification(classification);
  }

  private void interruptReasoner() {
    ReasonerCall call = classificationCall;
    if (call == null) {
      reasoner.interrupt();
    } else {
      call.cancel();
    }
  }

  private void reportClassification(Classification classification) {
    classification.failures().forEach(failure -> LOG.info("R2O2 skipped {}", failure));
    LOG.info("R2O2 classified with {}", classification.component());
    if (!classification.isComplete() && !isIncompletenessReported) {
      isIncompletenessReported = true;
      Messages.showIncompleteness(classification.doubt());
    }
  }

  private ReasonerCall createCall(Query query) {
    return new ReasonerCall(reasoner, lock, () -> query.execute(reasoner));
  }

  /** The OWL API catches each generator's exceptions, and the export would save partial results. */
  private static final class ExportAbortedError extends Error {
    private static final long serialVersionUID = 1;

    ExportAbortedError(Throwable cause) {
      super(cause);
    }
  }
}
