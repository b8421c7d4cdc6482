package org.r2o2.protege.driver;

import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.protege.editor.core.update.PluginManager;

/** A plugin that operates the Protégé it is in, reports on standard output, and then exits. */
public final class DriverActivator implements BundleActivator {
  @Override
  public void start(BundleContext context) {
    try {
      // Keeps Protégé off the network.
      PluginManager.getInstance().setAutoUpdateEnabled(false);
    } catch (LinkageError e) {
      printReport("FAILED: Protégé did not start: %s", e);
      Runtime.getRuntime().halt(1);
    }
    new Thread(DriverActivator::runChecks, "driver").start();
  }

  @Override
  public void stop(BundleContext context) {}

  static void printReport(String format, Object... values) {
    System.out.println("driver: " + String.format(format, values));
  }

  static void assertEquals(Object expected, Object actual, String description) {
    if (!expected.equals(actual)) {
      throw new AssertionError(description + ": expected " + expected + " but was " + actual);
    }
  }

  private static void runChecks() {
    int status = 1;
    try {
      ProtegeDriver protege = new ProtegeDriver();
      String benchmarkedReasoner = System.getProperty("driver.time");
      if (benchmarkedReasoner != null) {
        new StartupBenchmark(protege, benchmarkedReasoner).runBenchmark();
      } else {
        new PizzaChecks(protege).runChecks();
        new ViewChecks(protege).runChecks();
        new ModeChecks(protege).runChecks();
        new DeferredViewChecks(protege).runChecks();
        new CancellationChecks(protege).runChecks();
        SwingDriver.waitUntil(
            "every dialog to close", () -> SwingDriver.listDialogs().findAny().isEmpty());
      }
      status = 0;
    } catch (Exception | AssertionError e) {
      printReport("FAILED: %s", e);
      e.printStackTrace();
      SwingDriver.saveScreenshot("failure");
    } finally {
      System.exit(status);
    }
  }
}
