package org.r2o2.protege;

import java.awt.Frame;
import java.util.Arrays;
import java.util.Comparator;
import javax.swing.JOptionPane;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.SwingUtilities;
import org.semanticweb.owlapi.reasoner.TimeOutException;
import org.slf4j.LoggerFactory;

/** Opens the plugin's message dialogs. Its methods may be called on any thread. */
final class Messages {
  private static final int ROWS = 6;
  private static final int COLUMNS = 55;

  private Messages() {}

  static void showClassificationFailure(Throwable failure) {
    String advice =
        failure instanceof TimeOutException
            ? "\n\nThe limit is set under Reasoner > Configure > R2O2."
            : "";
    String text = "R2O2 stopped: " + failure.getMessage() + advice;
    LoggerFactory.getLogger(Messages.class).warn(text, failure);
    showMessage(text, JOptionPane.ERROR_MESSAGE);
  }

  /** The DL Query tab keeps displaying the previous results under the new query. */
  static void showQueryFailure(String cause) {
    showMessage(
        "The query has no answer: " + cause + "\n\nAny results on display are not this query's.",
        JOptionPane.WARNING_MESSAGE);
  }

  static void showExportFailure(Throwable failure) {
    showMessage("The export wrote no file: " + failure.getMessage(), JOptionPane.ERROR_MESSAGE);
  }

  static void showIncompleteness(String cause) {
    showMessage("Some inferences may be missing: " + cause, JOptionPane.WARNING_MESSAGE);
  }

  static void showInvalidKoncludePath(String path) {
    showMessage(
        "R2O2 will not use Konclude: there is no executable file at " + path,
        JOptionPane.WARNING_MESSAGE);
  }

  static void showInvalidSetting(String error) {
    showMessage(
        "R2O2 "
            + error
            + "\n\nIt will not start until this is corrected under Reasoner > Configure > R2O2.",
        JOptionPane.ERROR_MESSAGE);
  }

  /** Returns the active frame, another visible frame, or null. */
  static Frame findActiveFrame() {
    return Arrays.stream(Frame.getFrames())
        .filter(Frame::isShowing)
        .max(Comparator.comparing(Frame::isActive))
        .orElse(null);
  }

  /** Messages quote the ontology, so they go into a text area: a label would render HTML. */
  private static void showMessage(String message, int messageType) {
    SwingUtilities.invokeLater(() -> {
      JTextArea text = new JTextArea(message, ROWS, COLUMNS);
      text.setEditable(false);
      text.setLineWrap(true);
      text.setWrapStyleWord(true);
      JOptionPane.showMessageDialog(findActiveFrame(), new JScrollPane(text), "R2O2", messageType);
    });
  }
}
