package org.r2o2.protege.driver;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JDialog;
import javax.swing.JList;
import javax.swing.JMenu;
import javax.swing.JTabbedPane;
import javax.swing.JTree;
import javax.swing.SwingUtilities;
import org.protege.editor.owl.ui.frame.OWLFrameSectionRow;

/** Finds and operates Swing components from the driver's thread. */
final class SwingDriver {
  private static final long TIMEOUT_SECONDS = Long.getLong("driver.patience", 120);
  private static final int POLL_MILLIS = 5;
  private static final int PAINT_MILLIS = 300;

  private static final int IDLE_POLL_COUNT = 3;

  /** The longest time from a task's submission to its end. */
  private static final AtomicLong MAX_LATENCY_NANOS = new AtomicLong();

  private SwingDriver() {}

  /** Returns the longest latency since the previous call, in seconds. */
  static double resetMaxLatency() {
    return MAX_LATENCY_NANOS.getAndSet(0) / 1e9;
  }

  /** Lets pending events run, and the layouts and paints that they request. */
  static void waitForIdleEventQueue() {
    for (int poll = 0; poll < IDLE_POLL_COUNT; poll++) {
      runOnEdt(() -> {});
    }
  }

  /** Runs {@code task} on the event dispatch thread, and fails if that thread is blocked. */
  static <T> T callOnEdt(Callable<T> task) {
    FutureTask<T> result = new FutureTask<>(task);
    long startNanos = System.nanoTime();
    SwingUtilities.invokeLater(() -> {
      result.run();
      MAX_LATENCY_NANOS.accumulateAndGet(System.nanoTime() - startNanos, Math::max);
    });
    try {
      return result.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException e) {
      throw new AssertionError(e);
    } catch (TimeoutException e) {
      Thread.getAllStackTraces()
          .forEach((thread, frames) -> {
            System.err.println(thread + " " + thread.getState());
            Arrays.stream(frames).forEach(frame -> System.err.println("    at " + frame));
          });
      throw new AssertionError("the event dispatch thread is blocked", e);
    }
  }

  static void runOnEdt(Runnable task) {
    callOnEdt(() -> {
      task.run();
      return null;
    });
  }

  /** Polls {@code condition} on the event dispatch thread for a result other than null or false. */
  static <T> T waitUntil(String description, Callable<T> condition) {
    long start = System.nanoTime();
    while (getElapsedSeconds(start) < TIMEOUT_SECONDS) {
      T result = callOnEdt(condition);
      if (result != null && !result.equals(false)) {
        return result;
      }
      sleepMillis(POLL_MILLIS);
    }
    throw new AssertionError("timed out waiting for " + description);
  }

  static double getElapsedSeconds(long sinceNanos) {
    return (System.nanoTime() - sinceNanos) / 1e9;
  }

  static <C> Stream<C> findAll(Component root, Class<C> type) {
    return streamDescendants(root).filter(type::isInstance).map(type::cast);
  }

  static <C> C waitForComponent(Component root, Class<C> type, Predicate<C> test) {
    return waitUntil(
        type.getName(), () -> findAll(root, type).filter(test).findFirst().orElse(null));
  }

  static Stream<JDialog> listDialogs() {
    return Arrays.stream(Window.getWindows())
        .filter(window -> window instanceof JDialog && window.isShowing())
        .map(JDialog.class::cast);
  }

  static JDialog waitForDialog(String title) {
    return waitUntil(
        "the dialog " + title,
        () ->
            listDialogs()
                .filter(open -> String.valueOf(open.getTitle()).startsWith(title))
                .findFirst()
                .orElse(null));
  }

  static AbstractButton waitForButton(Component root, String text) {
    return waitUntil(
        "the button " + text,
        () ->
            findAll(root, AbstractButton.class)
                .filter(b -> b.isEnabled() && b.getText() != null && b.getText().startsWith(text))
                .findFirst()
                .orElse(null));
  }

  /** Returns once the click has been handled or has opened a modal dialog. */
  static void clickButton(Component root, String text) {
    AbstractButton button = waitForButton(root, text);
    SwingUtilities.invokeLater(() -> button.doClick(0));
    runOnEdt(() -> {});
  }

  static void setCheckBox(Component root, String text, boolean selected) {
    AbstractButton box = waitForButton(root, text);
    if (callOnEdt(box::isSelected) != selected) {
      clickButton(root, text);
    }
  }

  static Component openTab(Component root, String title) {
    JTabbedPane tabs =
        waitForComponent(root, JTabbedPane.class, pane -> pane.indexOfTab(title) >= 0);
    runOnEdt(() -> tabs.setSelectedIndex(tabs.indexOfTab(title)));
    return callOnEdt(tabs::getSelectedComponent);
  }

  /** The items of all lists in a component. */
  static List<Object> listRows(Component root) {
    return findAll(root, JList.class)
        .map(list -> ((JList<?>) list).getModel())
        .flatMap(rows -> IntStream.range(0, rows.getSize()).<Object>mapToObj(rows::getElementAt))
        .collect(Collectors.toList());
  }

  static List<Object> listAxioms(Component root) {
    return listRows(root).stream()
        .filter(OWLFrameSectionRow.class::isInstance)
        .map(row -> ((OWLFrameSectionRow<?, ?, ?>) row).getAxiom())
        .collect(Collectors.toList());
  }

  static void waitForTreeRow(Component root, String text) {
    waitForComponent(
        root,
        JTree.class,
        tree ->
            IntStream.range(0, tree.getRowCount())
                .anyMatch(row ->
                    tree.getPathForRow(row).getLastPathComponent().toString().contains(text)));
  }

  static void clickMouse(Point screenLocation) {
    try {
      Robot robot = new Robot();
      robot.setAutoDelay(PAINT_MILLIS);
      robot.mouseMove(screenLocation.x, screenLocation.y);
      robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
      robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    } catch (AWTException e) {
      throw new AssertionError(e);
    }
  }

  static void saveScreenshot(String name) {
    String directory = System.getProperty("driver.screenshots");
    if (directory == null) {
      return;
    }
    sleepMillis(PAINT_MILLIS);
    try {
      Rectangle screen = new Rectangle(Toolkit.getDefaultToolkit().getScreenSize());
      ImageIO.write(
          new Robot().createScreenCapture(screen), "png", new File(directory, name + ".png"));
    } catch (AWTException | IOException e) {
      throw new AssertionError(e);
    }
  }

  /** Whether the screen, as last painted, has red within the component. */
  static boolean containsRedPixel(Component area) throws AWTException {
    BufferedImage image =
        new Robot().createScreenCapture(new Rectangle(area.getLocationOnScreen(), area.getSize()));
    int[] pixels =
        image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    return Arrays.stream(pixels).anyMatch(pixel -> pixel == Color.RED.getRGB());
  }

  private static void sleepMillis(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private static Stream<Component> streamDescendants(Component root) {
    Component[] children =
        root instanceof JMenu
            ? ((JMenu) root).getMenuComponents()
            : root instanceof Container ? ((Container) root).getComponents() : new Component[0];
    return Stream.concat(
        Stream.of(root), Arrays.stream(children).flatMap(SwingDriver::streamDescendants));
  }
}
