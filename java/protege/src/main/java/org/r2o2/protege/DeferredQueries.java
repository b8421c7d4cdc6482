package org.r2o2.protege;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.protege.editor.owl.model.OWLModelManager;
import org.r2o2.core.util.Threads;
import org.semanticweb.owlapi.model.OWLObjectProperty;
import org.semanticweb.owlapi.model.parameters.Imports;
import org.semanticweb.owlapi.reasoner.impl.OWLObjectPropertyNode;
import org.slf4j.LoggerFactory;

/**
 * Runs the views' queries in the background and caches the results until the next flush. A view
 * whose result is late gets a placeholder, is listed in the status bar, and is refreshed later.
 *
 * <p>Only {@link #close} may be called outside the event dispatch thread.
 */
final class DeferredQueries {
  /** The total time for which one Swing event waits for results. */
  private static final long EVENT_TIMEOUT_NANOS = TimeUnit.MILLISECONDS.toNanos(30);

  private static final int POLL_MILLIS = 25;

  private final OWLModelManager model;
  private final Function<Query, ReasonerCall> callFactory;
  private final Map<Query, ReasonerCall> calls = new ConcurrentHashMap<>();
  private final Map<Class<?>, Map<Query, ReasonerCall>> pendingCallsByView = new LinkedHashMap<>();

  /** These views start no query until the user retries, since it would probably fail again. */
  private final Map<Class<?>, String> failuresByView = new LinkedHashMap<>();

  private final Set<Class<?>> viewsInCurrentEvent = new HashSet<>();
  private final Timer pollTimer = new Timer(POLL_MILLIS, event -> refreshCompletedViews());
  private CompletableFuture<Void> queueTail = CompletableFuture.completedFuture(null);
  private long eventDeadlineNanos;
  private StatusIndicator indicator;
  private volatile boolean isClosed;

  DeferredQueries(OWLModelManager model, Function<Query, ReasonerCall> callFactory) {
    this.model = model;
    this.callFactory = callFactory;
  }

  Object getResultOrPlaceholder(Query query, Class<?> view) {
    if (view == RefreshableViews.INDIVIDUAL_TREE
        && query.getName().equals("getTypes")
        && (pendingCallsByView.containsKey(view) || failuresByView.containsKey(view))) {
      // This tree throws if an individual has a type whose instances it has not received.
      return query.createPlaceholder();
    }
    ReasonerCall cachedCall = calls.get(query);
    if (cachedCall != null && hasSucceeded(cachedCall)) {
      return copyPropertyNode(cachedCall.getResult());
    }
    if (isClosed || failuresByView.containsKey(view)) {
      return query.createPlaceholder();
    }
    if (viewsInCurrentEvent.isEmpty()) {
      // Behind an unfinished query, waiting would only delay the event.
      boolean isIdle = pendingCallsByView.isEmpty();
      eventDeadlineNanos = System.nanoTime() + (isIdle ? EVENT_TIMEOUT_NANOS : 0);
      SwingUtilities.invokeLater(this::finishEvent);
    }
    if (viewsInCurrentEvent.add(view)) {
      startViewUpdate(view);
    }
    ReasonerCall call = submitQuery(query);
    if (call.awaitCompletion(eventDeadlineNanos - System.nanoTime()) && hasSucceeded(call)) {
      return copyPropertyNode(call.getResult());
    }
    addPendingCall(view, query, call);
    return query.createPlaceholder();
  }

  /** Cancels all queries and removes the indicator. */
  void close() {
    isClosed = true;
    cancelCalls();
    SwingUtilities.invokeLater(() -> {
      pendingCallsByView.clear();
      failuresByView.clear();
      updateIndicator();
    });
  }

  private void startViewUpdate(Class<?> view) {
    // The selection has changed. If a cancelled query is still needed, the refresh repeats it.
    pendingCallsByView.getOrDefault(view, Map.of()).values().forEach(ReasonerCall::cancelIfQueued);
    if (view == RefreshableViews.PROPERTY_TREE) {
      // A refresh collapses the tree, so it must not be needed each time a node is expanded.
      for (OWLObjectProperty property :
          model.getActiveOntology().getObjectPropertiesInSignature(Imports.INCLUDED)) {
        for (Query query :
            List.of(
                Query.of("getSubObjectProperties", property, true),
                Query.of("getSuperObjectProperties", property, true),
                Query.of("getEquivalentObjectProperties", property))) {
          addPendingCall(view, query, submitQuery(query));
        }
      }
    }
  }

  private void finishEvent() {
    viewsInCurrentEvent.clear();
    updateIndicator();
  }

  private ReasonerCall submitQuery(Query query) {
    ReasonerCall call = calls.get(query);
    if (call == null || call.isCancelled() || call.getFailure() != null) {
      call = callFactory.apply(query);
      calls.put(query, call);
      if (isClosed) {
        call.cancel();
      }
      queueTail = queueTail.thenRunAsync(call, Threads::start);
    }
    return call;
  }

  private void addPendingCall(Class<?> view, Query query, ReasonerCall call) {
    pendingCallsByView.computeIfAbsent(view, key -> new HashMap<>()).put(query, call);
  }

  private void refreshCompletedViews() {
    List<Class<?>> completedViews = new ArrayList<>();
    int failureCount = failuresByView.size();
    pendingCallsByView.forEach((view, pendingCalls) -> {
      pendingCalls.entrySet().removeIf(entry -> checkCall(view, entry.getKey(), entry.getValue()));
      if (pendingCalls.isEmpty()) {
        completedViews.add(view);
      }
    });
    if (failuresByView.size() > failureCount) {
      // Hundreds of queued queries may depend on the computation that failed.
      cancelCalls();
    }
    pendingCallsByView.keySet().removeAll(completedViews);
    refreshViews(completedViews);
  }

  /** Returns whether {@code call} is done, and records its failure. */
  private boolean checkCall(Class<?> view, Query query, ReasonerCall call) {
    boolean isDone = call.isDone();
    Throwable failure = call.getFailure();
    if (failure != null && !call.isCancelled() && !failuresByView.containsKey(view)) {
      LoggerFactory.getLogger(DeferredQueries.class).warn("{} failed", query.getName(), failure);
      failuresByView.put(view, query.getDescription() + " (" + failure.getMessage() + ")");
    }
    return isDone;
  }

  private void cancelPendingViews() {
    pendingCallsByView.forEach((view, pendingCalls) ->
        failuresByView.putIfAbsent(view, describeQueries(pendingCalls.keySet()) + " (cancelled)"));
    cancelCalls();
  }

  private void retryFailedViews() {
    List<Class<?>> failedViews = new ArrayList<>(failuresByView.keySet());
    failuresByView.clear();
    refreshViews(failedViews);
  }

  private void cancelCalls() {
    // Queued calls go first, so that none starts when the running call stops.
    calls.values().forEach(ReasonerCall::cancelIfQueued);
    calls.values().stream().filter(call -> !call.isDone()).forEach(ReasonerCall::cancel);
  }

  private void refreshViews(List<Class<?>> views) {
    views.forEach(view -> RefreshableViews.refreshView(view, model.getReasoner()));
    updateIndicator();
  }

  private void updateIndicator() {
    if (pendingCallsByView.isEmpty()) {
      pollTimer.stop();
    } else {
      pollTimer.start();
    }
    if (pendingCallsByView.isEmpty() && failuresByView.isEmpty()) {
      if (indicator != null) {
        indicator.hideIndicator();
      }
      return;
    }
    if (indicator == null) {
      indicator = new StatusIndicator(model);
    }
    if (pendingCallsByView.isEmpty()) {
      String causes = failuresByView.values().stream().distinct().collect(Collectors.joining(", "));
      indicator.showFailure(causes, this::retryFailedViews);
    } else {
      List<Query> queries = new ArrayList<>();
      pendingCallsByView.values().forEach(pendingCalls -> queries.addAll(pendingCalls.keySet()));
      indicator.showProgress(describeQueries(queries), this::cancelPendingViews);
    }
  }

  private static String describeQueries(Iterable<Query> queries) {
    Map<String, Query> queryByName = new HashMap<>();
    queries.forEach(query -> queryByName.putIfAbsent(query.getName(), query));
    return queryByName.values().stream()
        .map(Query::getDescription)
        .distinct()
        .sorted()
        .collect(Collectors.joining(", "));
  }

  private static boolean hasSucceeded(ReasonerCall call) {
    return call.isDone() && call.getFailure() == null;
  }

  /** Protégé's property tree removes entities from the nodes that it receives. */
  private static Object copyPropertyNode(Object result) {
    return result instanceof OWLObjectPropertyNode
        ? new OWLObjectPropertyNode(new HashSet<>(((OWLObjectPropertyNode) result).getEntities()))
        : result;
  }
}
