package org.r2o2.protege.driver;

import java.awt.Component;
import java.awt.Point;
import java.awt.Rectangle;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.swing.JComboBox;
import javax.swing.JDialog;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JTextArea;
import javax.swing.JTree;
import javax.swing.MenuSelectionManager;
import javax.swing.SwingUtilities;
import org.protege.editor.owl.model.inference.ReasonerStatus;
import org.protege.editor.owl.ui.frame.OWLFrameSectionRow;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLDataFactory;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.RemoveAxiom;

/** The steps of the pizza tutorial. */
final class PizzaChecks {
  private static final Set<String> UNSATISFIABLE = Set.of("CheeseyVegetableTopping", "IceCream");

  /** The distance in pixels from the right edge of a row to its fourth button, the ?. */
  private static final int EXPLAIN_BUTTON_OFFSET = 76;

  private final ProtegeDriver protege;
  private final OWLClass iceCream;
  private final OWLAxiom domainAxiom;

  PizzaChecks(ProtegeDriver protege) {
    this.protege = protege;
    iceCream = protege.findClass("IceCream");
    domainAxiom =
        SwingDriver.callOnEdt(() ->
            protege
                .model
                .getActiveOntology()
                .getObjectPropertyDomainAxioms(
                    protege.model.getOWLEntityFinder().getOWLObjectProperty("hasTopping"))
                .iterator()
                .next());
  }

  void runChecks() {
    checkClassification();
    checkExplanation();
    checkDlQuery();
    checkSynchronisation();
  }

  private void checkClassification() {
    protege.clickReasonerMenu("R2O2");
    JMenu menu = protege.findMenu("Reasoner");
    SwingDriver.runOnEdt(menu::doClick);
    SwingDriver.saveScreenshot("menu");
    SwingDriver.runOnEdt(MenuSelectionManager.defaultManager()::clearSelectedPath);
    protege.classifyWith("R2O2");
    protege.selectEntity(protege.findClass("Margherita"));
    waitForIceCreamColor(true);
    SwingDriver.saveScreenshot("icecream");
    DriverActivator.assertEquals(
        UNSATISFIABLE, protege.getUnsatisfiableNames(), "the unsatisfiable classes");
    DriverActivator.printReport("classification: IceCream is unsatisfiable");
  }

  private void checkExplanation() {
    protege.selectEntity(iceCream);
    OWLDataFactory factory = protege.model.getOWLDataFactory();
    clickExplainButton(factory.getOWLEquivalentClassesAxiom(iceCream, factory.getOWLNothing()));
    JDialog dialog = SwingDriver.waitForDialog("Explanation for");
    SwingDriver.waitForTreeRow(dialog, "hasTopping Domain Pizza   [pizza.owl]");
    SwingDriver.saveScreenshot("proof");
    SwingDriver.clickButton(dialog, "Find another proof");
    SwingDriver.waitForComponent(
        dialog, JTextArea.class, status -> status.getText().contains("no other justification"));
    DriverActivator.printReport("proof: the ? button shows the domain of hasTopping with its file");
    JComboBox<?> services =
        SwingDriver.waitForComponent(dialog, JComboBox.class, Component::isShowing);
    SwingDriver.runOnEdt(() -> services.setSelectedIndex(1));
    SwingDriver.waitUntil(
        "the domain of hasTopping in the explanation",
        () -> SwingDriver.listAxioms(dialog).contains(domainAxiom));
    SwingDriver.saveScreenshot("explanation");
    SwingDriver.clickButton(dialog, "OK");
    DriverActivator.printReport("explanation: it names the domain of hasTopping");
  }

  /** The buttons of a row are only painted, so this takes the mouse. */
  private void clickExplainButton(OWLAxiom axiom) {
    Point button = SwingDriver.waitUntil("the row of " + axiom, () -> findExplainButton(axiom));
    SwingDriver.clickMouse(button);
  }

  private Point findExplainButton(OWLAxiom axiom) {
    for (JList<?> list :
        SwingDriver.findAll(protege.frame, JList.class).collect(Collectors.toList())) {
      for (int i = 0; list.isShowing() && i < list.getModel().getSize(); i++) {
        Object row = list.getModel().getElementAt(i);
        if (row instanceof OWLFrameSectionRow
            && axiom.equals(((OWLFrameSectionRow<?, ?, ?>) row).getAxiom())) {
          Rectangle bounds = list.getCellBounds(i, i);
          Point button = new Point(bounds.x + bounds.width - EXPLAIN_BUTTON_OFFSET, bounds.y + 10);
          SwingUtilities.convertPointToScreen(button, list);
          return button;
        }
      }
    }
    return null;
  }

  private void checkDlQuery() {
    Component tab = protege.executeDlQuery("Pizza and hasTopping some SeafoodTopping");
    SwingDriver.waitUntil(
        "three pizzas with fish, and no Margherita",
        () -> {
          String results = SwingDriver.listRows(tab).toString();
          return List.of("FruttiDiMare", "Napoletana", "Siciliana").stream()
                  .allMatch(results::contains)
              && !results.contains("Margherita");
        });
    SwingDriver.saveScreenshot("query");
    protege.leaveDlQueryTab();
    DriverActivator.printReport("DL query: the pizzas with fish");
  }

  private void checkSynchronisation() {
    protege.classifyWith("R2O2");
    protege.selectEntity(protege.findClass("Margherita"));
    waitForIceCreamColor(true);
    OWLOntology pizza = protege.model.getActiveOntology();
    SwingDriver.runOnEdt(() -> protege.model.applyChange(new RemoveAxiom(pizza, domainAxiom)));
    protege.assertStatus(ReasonerStatus.OUT_OF_SYNC);
    DriverActivator.assertEquals(
        UNSATISFIABLE, protege.getUnsatisfiableNames(), "before synchronising");
    protege.clickReasonerMenu("Synchronize reasoner");
    protege.assertStatus(ReasonerStatus.INITIALIZED);
    waitForIceCreamColor(false);
    SwingDriver.saveScreenshot("synchronised");
    DriverActivator.assertEquals(
        Set.of("CheeseyVegetableTopping"), protege.getUnsatisfiableNames(), "after the edit");
    DriverActivator.printReport("synchronisation: IceCream is satisfiable after the edit");
  }

  /** IceCream is the only visible class that can be red. */
  private void waitForIceCreamColor(boolean red) {
    JTree tree = SwingDriver.waitForComponent(protege.frame, JTree.class, JTree::isShowing);
    SwingDriver.waitUntil(
        "the colour of IceCream", () -> SwingDriver.containsRedPixel(tree.getParent()) == red);
  }
}
