package org.r2o2.portfolio;

/** How the scheduler selects components. The constants are those of the public {@code Mode}. */
public enum SchedulingMode {
  RACE,
  PAPER,
  VERIFY,
  APPROXIMATE
}
