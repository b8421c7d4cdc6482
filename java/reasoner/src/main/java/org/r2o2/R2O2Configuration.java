package org.r2o2;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.r2o2.core.engine.EngineProvider;
import org.r2o2.portfolio.Components;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.ranking.Models;
import org.semanticweb.owlapi.reasoner.FreshEntityPolicy;
import org.semanticweb.owlapi.reasoner.IndividualNodeSetPolicy;
import org.semanticweb.owlapi.reasoner.NullReasonerProgressMonitor;
import org.semanticweb.owlapi.reasoner.OWLReasonerConfiguration;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;

/**
 * The settings of a reasoner. Those that are not set take their values from the system properties
 * {@code r2o2.mode}, {@code r2o2.component} and {@code r2o2.models}, or else from the defaults.
 */
public final class R2O2Configuration implements OWLReasonerConfiguration {
  private static final long serialVersionUID = 1;
  private static final int MIN_MEMORY_MEGABYTES = 64;

  /** The value of {@code r2o2.models} that disables every learned model. */
  private static final String NO_MODELS = "none";

  private final Mode mode;
  private final String component;
  private final String models;

  /** Negated, so that a configuration that an earlier release serialised uses the models. */
  private final boolean modelsDisabled;

  private final long timeLimitMillis;
  private final int memoryMegabytes;
  private final boolean inProcess;
  private final transient ReasonerProgressMonitor progressMonitor;
  private final FreshEntityPolicy freshEntityPolicy;
  private final IndividualNodeSetPolicy individualNodeSetPolicy;

  private R2O2Configuration(Builder builder) {
    mode =
        builder.mode != null ? builder.mode : Mode.named(System.getProperty("r2o2.mode", "race"));
    String name =
        builder.component != null ? builder.component : System.getProperty("r2o2.component");
    component = name == null ? null : Components.getByName(name).getName();
    String source = builder.models != null ? builder.models : System.getProperty("r2o2.models");
    modelsDisabled = NO_MODELS.equals(source);
    models = modelsDisabled ? null : source;
    if (component != null && mode == Mode.VERIFY) {
      throw new IllegalArgumentException("verify mode needs two components, so none can be forced");
    }
    // Also validates the list of external reasoners, so that an error in it is reported now.
    List<Component> components = Components.listAll();
    if (models != null) {
      checkModels(components);
    }
    timeLimitMillis = builder.timeLimitMillis;
    memoryMegabytes = builder.memoryMegabytes;
    inProcess = builder.inProcess;
    progressMonitor = builder.progressMonitor;
    freshEntityPolicy = builder.freshEntityPolicy;
    individualNodeSetPolicy = builder.individualNodeSetPolicy;
  }

  private void checkModels(List<Component> components) {
    List<String> rankedNames = Models.check(Path.of(models));
    if (components.stream().map(Component::getName).noneMatch(rankedNames::contains)) {
      throw new IllegalArgumentException(
          "cannot use the models in "
              + models
              + ": they rank "
              + String.join(", ", rankedNames)
              + ", and R2O2 has none of these");
    }
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns an R2O2 configuration unchanged, or else copies the four general OWL API settings. */
  static R2O2Configuration from(OWLReasonerConfiguration configuration) {
    if (configuration instanceof R2O2Configuration) {
      return (R2O2Configuration) configuration;
    }
    Builder builder =
        builder()
            .progressMonitor(configuration.getProgressMonitor())
            .freshEntityPolicy(configuration.getFreshEntityPolicy())
            .individualNodeSetPolicy(configuration.getIndividualNodeSetPolicy());
    // Hosts encode "no timeout" as zero, a negative number or Long.MAX_VALUE.
    if (configuration.getTimeOut() > 0) {
      builder.timeLimit(Duration.ofMillis(configuration.getTimeOut()));
    }
    return builder.build();
  }

  /** How the components are chosen. */
  public Mode mode() {
    return mode;
  }

  /** The component that is forced, if any. */
  public Optional<String> component() {
    return Optional.ofNullable(component);
  }

  /** The directory that replaces the shipped models, if any. */
  public Optional<Path> models() {
    return Optional.ofNullable(models).map(Path::of);
  }

  /** False if every learned model is disabled. */
  public boolean usesModels() {
    return !modelsDisabled;
  }

  int getMemoryMegabytes() {
    return memoryMegabytes;
  }

  Resources createResources(EngineProvider engines) {
    return new Resources(memoryMegabytes, inProcess)
        .withEngineProvider(engines)
        .withModels(usesModels());
  }

  @Override
  public ReasonerProgressMonitor getProgressMonitor() {
    return progressMonitor != null ? progressMonitor : new NullReasonerProgressMonitor();
  }

  /** The timeout of each reasoner call in milliseconds; {@code Long.MAX_VALUE} if there is none. */
  @Override
  public long getTimeOut() {
    return timeLimitMillis;
  }

  @Override
  public FreshEntityPolicy getFreshEntityPolicy() {
    return freshEntityPolicy;
  }

  @Override
  public IndividualNodeSetPolicy getIndividualNodeSetPolicy() {
    return individualNodeSetPolicy;
  }

  /** Collects the settings. An invalid value throws {@link IllegalArgumentException}. */
  public static final class Builder {
    private Mode mode;
    private String component;
    private String models;
    private long timeLimitMillis = Long.MAX_VALUE;
    private int memoryMegabytes;
    private boolean inProcess;
    private ReasonerProgressMonitor progressMonitor;
    private FreshEntityPolicy freshEntityPolicy = FreshEntityPolicy.ALLOW;
    private IndividualNodeSetPolicy individualNodeSetPolicy = IndividualNodeSetPolicy.BY_NAME;

    private Builder() {}

    /** The default is {@link Mode#RACE}. */
    public Builder mode(Mode value) {
      mode = value;
      return this;
    }

    /** Uses this component alone, even for input that it is not trusted with. */
    public Builder component(String name) {
      component = name;
      return this;
    }

    /**
     * Ranks with the models in a directory that {@code r2o2 train} wrote. The relative path {@code
     * none} means {@link #withoutModels}.
     */
    public Builder models(Path directory) {
      models = directory == null ? null : directory.toString();
      return this;
    }

    /** Disables the ranking, the learned schedule and the learned branching policies. */
    public Builder withoutModels() {
      models = NO_MODELS;
      return this;
    }

    /**
     * Limits each call of the reasoner; past it, the call throws {@link
     * org.semanticweb.owlapi.reasoner.TimeOutException}.
     */
    public Builder timeLimit(Duration limit) {
      if (limit.isNegative() || limit.isZero()) {
        throw new IllegalArgumentException("the time limit must be positive, not " + limit);
      }
      timeLimitMillis = Math.max(1, TimeUnit.MILLISECONDS.convert(limit));
      return this;
    }

    /** Limits each child process. The default is 40% of the machine's memory. */
    public Builder memoryMegabytes(int limit) {
      if (limit < MIN_MEMORY_MEGABYTES) {
        throw new IllegalArgumentException(
            "the memory limit must be " + MIN_MEMORY_MEGABYTES + " MB or more, not " + limit);
      }
      memoryMegabytes = limit;
      return this;
    }

    /**
     * Runs HermiT, JFact and FaCT++ in the caller's JVM instead of a worker process. They may then
     * keep running after an interrupt, fill the heap or, in the case of FaCT++, crash the JVM.
     */
    public Builder inProcess(boolean value) {
      inProcess = value;
      return this;
    }

    /**
     * Sets the monitor that is notified, on the calling thread, when a long task starts or stops.
     */
    public Builder progressMonitor(ReasonerProgressMonitor monitor) {
      progressMonitor = monitor;
      return this;
    }

    /** Whether a query may name entities that the ontology lacks. By default it may. */
    public Builder freshEntityPolicy(FreshEntityPolicy policy) {
      freshEntityPolicy = Objects.requireNonNull(policy);
      return this;
    }

    /** Whether equal individuals share a node in answers. By default each name has its own. */
    public Builder individualNodeSetPolicy(IndividualNodeSetPolicy policy) {
      individualNodeSetPolicy = Objects.requireNonNull(policy);
      return this;
    }

    /** Validates the component, the external reasoners, the models and their combination. */
    public R2O2Configuration build() {
      return new R2O2Configuration(this);
    }
  }
}
