package org.r2o2.protege;

import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.io.File;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import javax.swing.ButtonGroup;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.JSpinner;
import javax.swing.JTextField;
import javax.swing.SpinnerNumberModel;
import org.protege.editor.core.ui.preferences.PreferencesLayoutPanel;
import org.protege.editor.owl.ui.preferences.OWLPreferencesPanel;
import org.r2o2.Mode;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;

/** The R2O2 tab among the reasoner preferences. */
public final class PreferencesTab extends OWLPreferencesPanel {
  private static final long serialVersionUID = 1;
  private static final int MAX_LIMIT = 9_999_999;
  private static final Map<Mode, String> MODE_LABELS =
      Map.of(
          Mode.RACE, "Race: the first trusted answer wins",
          Mode.PAPER, "Paper: the models choose one reasoner",
          Mode.VERIFY, "Verify: two independent reasoners must agree",
          Mode.APPROXIMATE, "Approximate: some inferences may be missing");

  private final Map<Mode, JRadioButton> modeButtons = new EnumMap<>(Mode.class);
  private final LimitField timeLimit = new LimitField("Stop reasoning after", 1, 300, "seconds");
  private final LimitField memoryLimit =
      new LimitField(
          "Limit each process to",
          Settings.MIN_MEMORY_MEGABYTES,
          4096,
          "MB, not 40% of the memory");
  private final JTextField koncludeField = new JTextField(18);
  private final JTextField modelsField = new JTextField(18);
  private final JTextField reasonerListField = new JTextField(18);

  @Override
  public void initialise() {
    Settings settings = Settings.load();
    PreferencesLayoutPanel panel = new PreferencesLayoutPanel();
    panel.addGroup("Mode");
    ButtonGroup group = new ButtonGroup();
    for (Mode mode : Mode.values()) {
      JRadioButton button = new JRadioButton(MODE_LABELS.get(mode), mode == settings.mode);
      modeButtons.put(mode, button);
      group.add(button);
      panel.addGroupComponent(button);
    }
    panel.addSeparator();
    panel.addGroup("Limits");
    panel.addGroupComponent(
        timeLimit.createRow(TimeUnit.MILLISECONDS.toSeconds(settings.timeLimitMillis)));
    panel.addGroupComponent(memoryLimit.createRow(settings.memoryMegabytes));
    panel.addHelpText("A new mode or limit applies once you stop and start the reasoner.");
    panel.addSeparator();
    panel.addGroup("Components");
    panel.addGroupComponent(createComponentRow(true));
    panel.addGroupComponent(createComponentRow(false));
    panel.addGroupComponent(
        createPathRow(
            "Path of Konclude", koncludeField, settings.koncludePath, JFileChooser.FILES_ONLY));
    panel.addGroupComponent(
        createPathRow(
            "Your own reasoners",
            reasonerListField,
            settings.reasonerListPath,
            JFileChooser.FILES_ONLY));
    panel.addGroupComponent(
        createPathRow(
            "Your own models",
            modelsField,
            settings.modelDirectory,
            JFileChooser.DIRECTORIES_ONLY));
    setLayout(new BorderLayout());
    add(panel, BorderLayout.NORTH);
  }

  @Override
  public void applyChanges() {
    Mode mode =
        modeButtons.keySet().stream()
            .filter(m -> modeButtons.get(m).isSelected())
            .findFirst()
            .get();
    String koncludePath = koncludeField.getText().strip();
    File file = new File(koncludePath);
    if (!koncludePath.isEmpty() && !(file.isFile() && file.canExecute())) {
      Messages.showInvalidKoncludePath(koncludePath);
    }
    Settings settings =
        new Settings(
            mode,
            TimeUnit.SECONDS.toMillis(timeLimit.getValue()),
            memoryLimit.getValue(),
            koncludePath,
            modelsField.getText().strip(),
            reasonerListField.getText().strip());
    settings.save();
    String error = settings.findError();
    if (error != null) {
      Messages.showInvalidSetting(error);
    }
  }

  @Override
  public void dispose() {}

  /** A missing component's tool tip says how to get it. */
  private static JComponent createComponentRow(boolean present) {
    JComponent row = createFlowRow(new JLabel(present ? "Present:" : "Not installed:"));
    for (Component component : listComponents()) {
      String installationHint = component.getInstallationAdvice();
      if (present == (installationHint == null)) {
        JLabel name = new JLabel(component.getName());
        name.setToolTipText(installationHint);
        row.add(name);
      }
    }
    row.setVisible(row.getComponentCount() > 1);
    return row;
  }

  /** The tab has to open even if the reasoner list is invalid, since it is corrected here. */
  private static List<Component> listComponents() {
    try {
      return Components.listAll();
    } catch (IllegalArgumentException e) {
      return Components.listBuiltIn();
    }
  }

  private JComponent createPathRow(String title, JTextField field, String path, int selectionMode) {
    field.setName(title);
    field.setText(path);
    JButton browse = new JButton("Browse...");
    browse.addActionListener(event -> {
      JFileChooser chooser = new JFileChooser();
      chooser.setFileSelectionMode(selectionMode);
      if (chooser.showOpenDialog(this) == JFileChooser.APPROVE_OPTION) {
        field.setText(chooser.getSelectedFile().getPath());
      }
    });
    return createFlowRow(field, browse, new JLabel(title));
  }

  private static JComponent createFlowRow(JComponent... children) {
    JPanel row = new JPanel(new FlowLayout(FlowLayout.LEADING, 4, 0));
    for (JComponent child : children) {
      row.add(child);
    }
    return row;
  }

  /** A spinner with a check box. Its value is zero while the box is cleared. */
  private static final class LimitField {
    private final JCheckBox checkBox;
    private final JSpinner spinner;
    private final String unit;

    LimitField(String label, int minimum, int initialValue, String unit) {
      checkBox = new JCheckBox(label);
      spinner = new JSpinner(new SpinnerNumberModel(initialValue, minimum, MAX_LIMIT, 1));
      this.unit = unit;
    }

    JComponent createRow(long value) {
      checkBox.setSelected(value > 0);
      checkBox.addItemListener(event -> spinner.setEnabled(checkBox.isSelected()));
      spinner.setEnabled(value > 0);
      if (value > 0) {
        spinner.setValue((int) value);
      }
      return createFlowRow(checkBox, spinner, new JLabel(unit));
    }

    int getValue() {
      return checkBox.isSelected() ? (Integer) spinner.getValue() : 0;
    }
  }
}
