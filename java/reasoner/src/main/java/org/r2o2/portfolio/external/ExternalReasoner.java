package org.r2o2.portfolio.external;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.preprocess.ChainElimination;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.portfolio.delegate.JvmComponent;
import org.r2o2.portfolio.elk.Elk;
import org.r2o2.portfolio.fact.JFact;
import org.r2o2.portfolio.hermit.Hermit;
import org.r2o2.portfolio.worker.Worker;
import org.r2o2.taxonomy.Answer;

/**
 * A user's own reasoner. It always runs in a worker, and is trusted only as far as the user
 * declares.
 */
public final class ExternalReasoner implements Component {
  /** Another release of a component is not independent of it. */
  private static final Map<String, Set<String>> ENGINES_BY_PACKAGE =
      Map.of(
          "org.semanticweb.HermiT.", new Hermit().getEngines(),
          "org.semanticweb.elk.", new Elk().getEngines(),
          "uk.ac.manchester.cs.jfact.", new JFact().getEngines(),
          "uk.ac.manchester.cs.factplusplus.", new JFact().getEngines());

  private final String name;
  private final String factory;
  private final List<Path> jars;
  private final TrustLevel trust;

  /** The input for which the user declares the reasoner sound and complete. */
  public enum TrustLevel {
    NONE,
    EL,
    SRIQ,
    ALL;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  ExternalReasoner(String name, String factory, List<Path> jars, TrustLevel trust) {
    this.name = name;
    this.factory = factory;
    this.jars = jars;
    this.trust = trust;
  }

  @Override
  public String getName() {
    return name;
  }

  public TrustLevel getTrustLevel() {
    return trust;
  }

  @Override
  public Set<String> getEngines() {
    return ENGINES_BY_PACKAGE.entrySet().stream()
        .filter(known -> factory.startsWith(known.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(Set.of(factory));
  }

  @Override
  public String distrust(Expressivity expressivity) {
    switch (trust) {
      case EL:
        // ELK takes chains that OWL 2 forbids, which other reasoners may drop.
        return TrustRules.checkElk(expressivity) == null
                && !ChainElimination.isExact(expressivity, new CancellationToken())
            ? "not reliable with irregular property chains"
            : TrustRules.checkElk(expressivity);
      case SRIQ:
        return TrustRules.checkSriq(expressivity);
      case ALL:
        return TrustRules.checkHermit(expressivity);
      default:
        return "not trusted until " + name + ".trust is set";
    }
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    // The rewritings that avoid the faults of ELK and HermiT avoid the same faults in other
    // reasoners.
    JvmComponent similarComponent = trust == TrustLevel.EL ? new Elk() : new Hermit();
    List<String> launchArguments = new ArrayList<>(List.of(factory));
    jars.forEach(jar -> launchArguments.add(jar.toUri().toString()));
    return Worker.solve(
        name,
        launchArguments,
        similarComponent.rewriteProblem(problem, cancellation),
        resources,
        cancellation);
  }
}
