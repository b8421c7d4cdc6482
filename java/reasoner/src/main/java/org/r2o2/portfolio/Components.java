package org.r2o2.portfolio;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.elk.Elk;
import org.r2o2.portfolio.external.ExternalReasonerList;
import org.r2o2.portfolio.fact.FactPlusPlus;
import org.r2o2.portfolio.fact.JFact;
import org.r2o2.portfolio.hermit.Hermit;
import org.r2o2.portfolio.konclude.Konclude;
import org.r2o2.portfolio.more.More;
import org.r2o2.portfolio.qtableau.QTableau;
import org.r2o2.portfolio.saturation.Saturation;
import org.r2o2.portfolio.saturation.StrategyComponent;
import org.r2o2.portfolio.trowl.Trowl;

/** The registry of components. */
public final class Components {
  /** In the order that applies without ranking models. */
  private static final List<Component> BUILT_IN =
      List.of(
          new Saturation(),
          new Elk(),
          new Konclude(),
          StrategyComponent.BRANCHING,
          new Hermit(),
          StrategyComponent.RESTARTS,
          new FactPlusPlus(),
          new More(),
          new JFact(),
          new QTableau(),
          new Trowl());

  private Components() {}

  /**
   * The built-in components, followed by the user's external reasoners.
   *
   * @throws IllegalArgumentException if the {@link ExternalReasonerList} is invalid
   */
  public static List<Component> listAll() {
    List<Component> all = new ArrayList<>(BUILT_IN);
    all.addAll(ExternalReasonerList.readConfigured(name -> findBuiltIn(name) != null));
    return Collections.unmodifiableList(all);
  }

  /** The component with this name, in either case. */
  public static Component getByName(String name) {
    Component found = findBuiltIn(name);
    if (found == null) {
      found = findByName(listAll(), name);
    }
    if (found == null) {
      String names =
          listAll().stream().map(Component::getName).sorted().collect(Collectors.joining(", "));
      throw new IllegalArgumentException("unknown component '" + name + "'; choose from " + names);
    }
    return found;
  }

  /** The components without the external reasoners. */
  public static List<Component> listBuiltIn() {
    return BUILT_IN;
  }

  /** R2O2's own component with this name, or null. */
  static Component findBuiltIn(String name) {
    return findByName(BUILT_IN, name);
  }

  private static Component findByName(List<Component> components, String name) {
    for (Component component : components) {
      if (component.getName().equalsIgnoreCase(name)) {
        return component;
      }
    }
    return null;
  }
}
