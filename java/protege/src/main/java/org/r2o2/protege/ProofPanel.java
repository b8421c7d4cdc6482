package org.r2o2.protege;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTree;
import javax.swing.SwingWorker;
import javax.swing.tree.DefaultMutableTreeNode;
import javax.swing.tree.DefaultTreeCellRenderer;
import javax.swing.tree.DefaultTreeModel;
import javax.swing.tree.TreePath;
import org.protege.editor.owl.model.OWLModelManager;
import org.protege.editor.owl.ui.explanation.ExplanationResult;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.explain.AxiomSources;
import org.r2o2.explain.DatatypeClashes;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.Proof;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.slf4j.LoggerFactory;

/** Shows the proofs of one entailment as trees, which it computes in the background. */
final class ProofPanel extends ExplanationResult {
  private static final long serialVersionUID = 1;
  private static final Dimension SIZE = new Dimension(860, 420);

  private final transient OWLModelManager model;
  private final transient OWLOntology ontology;
  private final OWLAxiom goal;
  private final DefaultMutableTreeNode root = new DefaultMutableTreeNode();
  private final DefaultTreeModel nodes = new DefaultTreeModel(root);
  private final JTree tree = new JTree(nodes);
  private final JTextArea status = new JTextArea(2, 0);
  private final JButton nextButton = new JButton("Find another proof");

  /** Only one worker runs at a time, and only workers use the justifier. */
  private transient Justifier justifier;

  private transient ProofWorker worker;

  ProofPanel(OWLModelManager model, OWLAxiom goal) {
    this.model = model;
    this.goal = goal;
    ontology = model.getActiveOntology();
    DefaultTreeCellRenderer renderer = new DefaultTreeCellRenderer();
    // A label that starts with "<html>" must stay text.
    renderer.putClientProperty("html.disable", true);
    renderer.setOpenIcon(null);
    renderer.setClosedIcon(null);
    renderer.setLeafIcon(null);
    tree.setCellRenderer(renderer);
    tree.setRootVisible(false);
    tree.setShowsRootHandles(true);
    status.setEditable(false);
    status.setOpaque(false);
    status.setLineWrap(true);
    status.setWrapStyleWord(true);
    nextButton.addActionListener(event -> startWorker());
    JPanel buttons = new JPanel();
    buttons.add(nextButton);
    JPanel footer = new JPanel(new BorderLayout());
    footer.add(status, BorderLayout.CENTER);
    footer.add(buttons, BorderLayout.EAST);
    setLayout(new BorderLayout(0, 8));
    add(new JScrollPane(tree), BorderLayout.CENTER);
    add(footer, BorderLayout.SOUTH);
    setPreferredSize(SIZE);
    startWorker();
  }

  @Override
  public void dispose() {
    worker.cancel(true);
  }

  private void startWorker() {
    status.setText("Computing a proof. Closing this window cancels it.");
    nextButton.setEnabled(false);
    worker = new ProofWorker(root.getChildCount());
    worker.execute();
  }

  private void showProof(Proof proof, List<OWLAxiom> justification) {
    DefaultMutableTreeNode node = createNode(proof);
    DatatypeClashes.describe(justification, this::render)
        .forEach(note -> node.add(new DefaultMutableTreeNode("Note: " + note)));
    nodes.insertNodeInto(node, root, root.getChildCount());
    TreePath path = new TreePath(node.getPath());
    tree.makeVisible(path);
    for (int row = tree.getRowForPath(path); row < tree.getRowCount(); row++) {
      tree.expandRow(row);
    }
    tree.scrollRowToVisible(tree.getRowForPath(path));
    status.setText(
        "Each line follows from those indented below it. An asserted axiom names its file.");
    nextButton.setEnabled(true);
  }

  private DefaultMutableTreeNode createNode(Proof proof) {
    String text = render(proof.getConclusion());
    if (proof.isAsserted()) {
      text +=
          AxiomSources.findDocuments(ontology, proof.getConclusion()).stream()
              .map(ProofPanel::getFileName)
              .collect(Collectors.joining(", ", "   [", "]"));
    }
    DefaultMutableTreeNode node = new DefaultMutableTreeNode(text);
    proof.getPremises().forEach(premise -> node.add(createNode(premise)));
    return node;
  }

  /** Uses the names that the user has chosen in Protégé, on one line. */
  private String render(OWLObject object) {
    return model.getRendering(object).replaceAll("\\s+", " ").strip();
  }

  private static String getFileName(IRI document) {
    URI uri = document.toURI();
    return uri.isOpaque() ? uri.toString() : uri.getPath().replaceFirst(".*/(?=.)", "");
  }

  /** Computes the proof from the justification with one index; null if there is none. */
  private final class ProofWorker extends SwingWorker<Proof, Void> {
    private final int index;
    private List<OWLAxiom> justification;

    ProofWorker(int index) {
      this.index = index;
    }

    @Override
    protected Proof doInBackground() {
      if (justifier == null) {
        justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
      }
      List<List<OWLAxiom>> justifications = justifier.justify(goal, index + 1);
      if (justifications.size() <= index) {
        return null;
      }
      justification = justifications.get(index);
      return justifier.prove(goal, justification);
    }

    @Override
    protected void done() {
      try {
        Proof proof = get();
        if (proof != null) {
          showProof(proof, justification);
        } else {
          status.setText(
              index > 0
                  ? "There is no other justification."
                  : "This does not follow from the ontology as it is now.");
        }
      } catch (CancellationException | InterruptedException e) {
        status.setText("Cancelled.");
      } catch (ExecutionException e) {
        LoggerFactory.getLogger(ProofPanel.class).warn("R2O2 could not compute a proof", e);
        status.setText("R2O2 could not compute a proof: " + e.getCause().getMessage());
      }
    }
  }
}
