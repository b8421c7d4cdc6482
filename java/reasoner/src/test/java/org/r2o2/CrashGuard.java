package org.r2o2;

import java.util.Set;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Fails any test during which one of R2O2's own engines crashed or had a model rejected, even if
 * another component then answered. JUnit registers it for all tests as a service.
 */
public final class CrashGuard implements BeforeEachCallback, AfterEachCallback {
  private static final Set<String> OWN_ENGINES =
      Set.of("saturation", "saturation-branching", "saturation-restarts", "qtableau", "trowl");

  private CrashRecorder recorder;

  @Override
  public void beforeEach(ExtensionContext context) {
    recorder = new CrashRecorder(OWN_ENGINES::contains);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    if (recorder != null) {
      recorder.close();
      recorder.assertNoCrash(context::getDisplayName);
    }
  }
}
