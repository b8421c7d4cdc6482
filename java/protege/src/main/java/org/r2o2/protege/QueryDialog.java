package org.r2o2.protege;

import java.awt.BorderLayout;
import java.awt.Dialog;
import java.util.concurrent.TimeUnit;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.Timer;
import javax.swing.WindowConstants;
import org.r2o2.core.util.Threads;

/** Lets the event dispatch thread wait for one call, with progress and Cancel if it is slow. */
final class QueryDialog {
  private static final long OPEN_DELAY_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
  private static final int POLL_MILLIS = 30;
  private static final int WIDTH = 400;
  private static final int GAP = 8;

  private final ReasonerCall call;
  private volatile String taskName = "Waiting for the reasoner";

  private QueryDialog(ReasonerCall call) {
    this.call = call;
  }

  /** Runs {@code call} on another thread, and returns when it is done. */
  static void runCall(ReasonerCall call, ProgressRelay progress) {
    QueryDialog dialog = new QueryDialog(call);
    Threads.start(() -> progress.runWithListener(call, name -> dialog.taskName = name));
    if (!call.awaitCompletion(OPEN_DELAY_NANOS)) {
      dialog.showUntilDone();
    }
  }

  private void showUntilDone() {
    JLabel label = new JLabel(taskName);
    JProgressBar progressBar = new JProgressBar();
    progressBar.setIndeterminate(true);
    JButton cancelButton = new JButton("Cancel");
    cancelButton.addActionListener(event -> call.cancel());
    JPanel panel = new JPanel(new BorderLayout(GAP, GAP));
    panel.setBorder(BorderFactory.createEmptyBorder(GAP, GAP, GAP, GAP));
    panel.add(label, BorderLayout.NORTH);
    panel.add(progressBar, BorderLayout.CENTER);
    panel.add(cancelButton, BorderLayout.EAST);

    JDialog dialog =
        new JDialog(
            Messages.findActiveFrame(), "Query progress", Dialog.ModalityType.APPLICATION_MODAL);
    dialog.setDefaultCloseOperation(WindowConstants.DO_NOTHING_ON_CLOSE);
    dialog.setContentPane(panel);
    dialog.pack();
    dialog.setSize(WIDTH, dialog.getHeight());
    dialog.setLocationRelativeTo(dialog.getOwner());
    Timer pollTimer =
        new Timer(
            POLL_MILLIS,
            event -> {
              label.setText(taskName);
              if (call.isDone()) {
                dialog.dispose();
              }
            });
    pollTimer.start();
    dialog.setVisible(true);
    pollTimer.stop();
  }
}
