package org.r2o2.portfolio.component;

import org.r2o2.core.engine.EngineProvider;

/** Where components may run, with how much memory, and whether with learned models. */
public final class Resources {
  private final int memoryMegabytes;
  private final boolean inProcess;
  private EngineProvider engineProvider = EngineProvider.STATELESS;
  private boolean usesModels = true;

  /**
   * Sets the limits.
   *
   * @param memoryMegabytes for each child process and for the saturation; 0 for a share of the
   *     machine's memory
   * @param inProcess whether every Java and JNI component stays in the caller's JVM
   */
  public Resources(int memoryMegabytes, boolean inProcess) {
    this.memoryMegabytes = memoryMegabytes;
    this.inProcess = inProcess;
  }

  /** The same limits, with another source of engines for the saturation component. */
  public Resources withEngineProvider(EngineProvider provider) {
    Resources copy = copy();
    copy.engineProvider = provider;
    return copy;
  }

  /** The same limits, with learned models enabled or disabled. */
  public Resources withModels(boolean enabled) {
    Resources copy = copy();
    copy.usesModels = enabled;
    return copy;
  }

  private Resources copy() {
    Resources copy = new Resources(memoryMegabytes, inProcess);
    copy.engineProvider = engineProvider;
    copy.usesModels = usesModels;
    return copy;
  }

  /** False if components must use their fixed heuristics instead of learned policies. */
  public boolean usesModels() {
    return usesModels;
  }

  public EngineProvider getEngineProvider() {
    return engineProvider;
  }

  public int getMemoryMegabytes() {
    return memoryMegabytes;
  }

  public boolean isInProcess() {
    return inProcess;
  }
}
