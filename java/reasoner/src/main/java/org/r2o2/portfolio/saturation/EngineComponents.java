package org.r2o2.portfolio.saturation;

import org.r2o2.portfolio.component.Component;

/** The components that are the engine itself, and so take data, rules and keys unencoded. */
public final class EngineComponents {
  private EngineComponents() {}

  public static boolean contains(Component component) {
    return component instanceof Saturation || component instanceof StrategyComponent;
  }
}
