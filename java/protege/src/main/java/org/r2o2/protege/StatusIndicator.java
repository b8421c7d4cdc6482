package org.r2o2.protege;

import java.awt.BorderLayout;
import java.awt.Color;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.Insets;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.model.OWLWorkspace;

/** A highlighted part of Protégé's status bar that names the inferences that the views lack. */
final class StatusIndicator {
  private static final Color BACKGROUND = new Color(0xFFD966);
  private static final Dimension PROGRESS_BAR_SIZE = new Dimension(60, 12);
  private static final int GAP = 6;

  private final JPanel panel = new JPanel(new BorderLayout(GAP, 0));
  private final JLabel label = new JLabel();
  private final JProgressBar progressBar = new JProgressBar();
  private final JButton button = new JButton();
  private final OWLModelManager model;
  private Runnable buttonAction;

  StatusIndicator(OWLModelManager model) {
    this.model = model;
    panel.setName("R2O2 status");
    panel.setBackground(BACKGROUND);
    panel.setBorder(BorderFactory.createEmptyBorder(0, GAP, 0, 0));
    label.setForeground(Color.BLACK);
    // In a narrow window the text is truncated, and the button stays visible.
    label.setMinimumSize(new Dimension());
    progressBar.setPreferredSize(PROGRESS_BAR_SIZE);
    button.setMargin(new Insets(0, GAP, 0, GAP));
    button.setFocusable(false);
    button.addActionListener(event -> buttonAction.run());
    panel.add(progressBar, BorderLayout.WEST);
    panel.add(label, BorderLayout.CENTER);
    panel.add(button, BorderLayout.EAST);
  }

  void showProgress(String inferences, Runnable cancelAction) {
    showText("Views are incomplete. Computing " + inferences, true);
    button.setText("Cancel");
    buttonAction = cancelAction;
  }

  void showFailure(String causes, Runnable retryAction) {
    showText("Views are incomplete. Missing: " + causes, false);
    button.setText("Retry");
    buttonAction = retryAction;
  }

  void hideIndicator() {
    Container statusBar = panel.getParent();
    if (statusBar != null) {
      statusBar.remove(panel);
      statusBar.revalidate();
      statusBar.repaint();
    }
  }

  /** The fixed prefix of {@code text} keeps the label from rendering an error message as HTML. */
  private void showText(String text, boolean isBusy) {
    label.setText(text);
    label.setToolTipText(text);
    progressBar.setVisible(isBusy);
    progressBar.setIndeterminate(isBusy);
    if (panel.getParent() == null) {
      for (OWLWorkspace workspace : SwingComponents.findAll(OWLWorkspace.class)) {
        if (workspace.getOWLModelManager() == model) {
          workspace
              .getStatusArea()
              .ifPresent(statusBar -> {
                statusBar.add(panel, 0);
                statusBar.revalidate();
              });
        }
      }
    }
  }
}
