package org.r2o2;

import java.util.Locale;
import org.r2o2.portfolio.SchedulingMode;

/** How R2O2 chooses among its components. */
public enum Mode {
  /** The default component starts immediately; the best-ranked alternative joins after a delay. */
  RACE,
  /** The published method: the components run one at a time, in the rankers' order. */
  PAPER,
  /** Two independent components must agree. */
  VERIFY,
  /** ELK and TrOWL may answer outside their fragments, so the result may be incomplete. */
  APPROXIMATE;

  /** The mode with this name, ignoring case. */
  public static Mode named(String name) {
    for (Mode mode : values()) {
      if (mode.name().equalsIgnoreCase(name)) {
        return mode;
      }
    }
    throw new IllegalArgumentException(
        "unknown mode '" + name + "'; choose race, paper, verify or approximate");
  }

  SchedulingMode toSchedulingMode() {
    return SchedulingMode.valueOf(name());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
