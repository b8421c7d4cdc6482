package org.r2o2.protege;

import java.awt.Component;
import java.awt.Container;
import java.awt.Window;
import java.util.ArrayList;
import java.util.List;

/** Searches the component trees of Protégé's windows. */
final class SwingComponents {
  private SwingComponents() {}

  /** Includes components in hidden tabs. Must be called on the event dispatch thread. */
  static <C> List<C> findAll(Class<C> type) {
    List<C> matches = new ArrayList<>();
    for (Window window : Window.getWindows()) {
      if (window.isDisplayable()) {
        collectMatches(window, type, matches);
      }
    }
    return matches;
  }

  private static <C> void collectMatches(Component root, Class<C> type, List<C> matches) {
    if (type.isInstance(root)) {
      matches.add(type.cast(root));
    }
    if (root instanceof Container) {
      for (Component child : ((Container) root).getComponents()) {
        collectMatches(child, type, matches);
      }
    }
  }
}
