package org.r2o2.protege;

import javax.swing.SwingUtilities;
import javax.swing.Timer;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/** Shows Protégé's modal progress dialog during one classification, unless that is short. */
final class ClassificationDialog implements AutoCloseable {
  private static final int OPEN_DELAY_MILLIS = 300;
  private static final int POLL_MILLIS = 100;

  private final ReasonerProgressMonitor monitor;
  private final Timer timer = new Timer(POLL_MILLIS, event -> updateDialog());
  private volatile String taskName = ReasonerProgressMonitor.CLASSIFYING;
  private String displayedTaskName;

  ClassificationDialog(ReasonerProgressMonitor monitor) {
    this.monitor = monitor;
    timer.setInitialDelay(OPEN_DELAY_MILLIS);
    timer.start();
  }

  void setTaskName(String name) {
    taskName = name;
  }

  @Override
  public void close() {
    SwingUtilities.invokeLater(() -> {
      timer.stop();
      monitor.reasonerTaskStopped();
    });
  }

  /** Protégé accepts a new name only after a stop. Within one event, the dialog stays open. */
  private void updateDialog() {
    if (!taskName.equals(displayedTaskName)) {
      displayedTaskName = taskName;
      monitor.reasonerTaskStopped();
      monitor.reasonerTaskStarted(displayedTaskName);
      monitor.reasonerTaskBusy();
    }
  }
}
