package org.r2o2.protege;

import org.protege.editor.owl.model.event.EventType;
import org.protege.editor.owl.model.event.OWLModelManagerChangeEvent;
import org.protege.editor.owl.model.event.OWLModelManagerListener;
import org.protege.editor.owl.model.inference.AbstractProtegeOWLReasonerInfo;
import org.protege.editor.owl.model.inference.ReasonerPreferences;
import org.r2o2.Mode;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.portfolio.worker.WorkerClassPath;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.BufferingMode;
import org.semanticweb.owlapi.reasoner.OWLReasoner;
import org.semanticweb.owlapi.reasoner.OWLReasonerConfiguration;
import org.semanticweb.owlapi.reasoner.OWLReasonerFactory;
import org.semanticweb.owlapi.reasoner.ReasonerProgressMonitor;
import org.semanticweb.owlapi.reasoner.SimpleConfiguration;

/** R2O2's entry in the Reasoner menu. */
public final class ReasonerInfo extends AbstractProtegeOWLReasonerInfo {
  private final OWLReasonerFactory factory = new Factory();

  private final OWLModelManagerListener listener = this::handleModelEvent;

  @Override
  public void initialise() {
    WorkerClassPath.setSource(BundleJars::getWorkerClassPath);
    Settings.load().publishComponentPaths();
    getOWLModelManager().addListener(listener);
  }

  @Override
  public void dispose() {
    getOWLModelManager().removeListener(listener);
  }

  @Override
  public OWLReasonerFactory getReasonerFactory() {
    return factory;
  }

  @Override
  public BufferingMode getRecommendedBuffering() {
    return BufferingMode.BUFFERING;
  }

  @Override
  public OWLReasonerConfiguration getConfiguration(ReasonerProgressMonitor monitor) {
    return new WindowConfiguration(monitor);
  }

  private void handleModelEvent(OWLModelManagerChangeEvent event) {
    if (event.isType(EventType.REASONER_CHANGED) && isSelected()) {
      ClassPreloader.startPreloading();
    }
    if (event.isType(EventType.ONTOLOGY_CLASSIFIED)) {
      // Protégé does not repaint its trees, so a repaired class would stay red.
      RefreshableViews.repaintWindows();
      ResponsiveReasoner reasoner = ResponsiveReasoner.findInstalled(getOWLModelManager());
      if (reasoner != null) {
        reasoner.reportInconsistency();
      }
    }
  }

  /** Reads the stored choice, because the reasoner manager may still be under construction. */
  private boolean isSelected() {
    ReasonerPreferences preferences = new ReasonerPreferences();
    preferences.load();
    return getReasonerId().equals(preferences.getDefaultReasonerId());
  }

  /** Marks the reasoner that the window displays; other plugins create auxiliary reasoners. */
  private static final class WindowConfiguration extends SimpleConfiguration {
    private static final long serialVersionUID = 1;

    WindowConfiguration(ReasonerProgressMonitor monitor) {
      super(monitor);
    }
  }

  /** Applies the preferences to each new reasoner. */
  private final class Factory implements OWLReasonerFactory {
    @Override
    public String getReasonerName() {
      return new R2O2ReasonerFactory().getReasonerName();
    }

    @Override
    public OWLReasoner createReasoner(OWLOntology ontology) {
      return createReasoner(ontology, new SimpleConfiguration());
    }

    @Override
    public OWLReasoner createReasoner(
        OWLOntology ontology, OWLReasonerConfiguration configuration) {
      if (!(configuration instanceof WindowConfiguration)) {
        return new R2O2ReasonerFactory()
            .createReasoner(ontology, createAuxiliaryConfiguration(configuration));
      }
      Settings settings = Settings.load();
      String error = settings.findError();
      if (error != null) {
        // Protégé itself would only log why its reasoner did not start.
        Messages.showInvalidSetting(error);
      }
      return ResponsiveReasoner.createProxy(
          ontology,
          settings.createBuilder(),
          configuration.getProgressMonitor(),
          getOWLModelManager());
    }

    @Override
    public OWLReasoner createNonBufferingReasoner(OWLOntology ontology) {
      return createNonBufferingReasoner(ontology, new SimpleConfiguration());
    }

    @Override
    public OWLReasoner createNonBufferingReasoner(
        OWLOntology ontology, OWLReasonerConfiguration configuration) {
      return new R2O2ReasonerFactory()
          .createNonBufferingReasoner(ontology, createAuxiliaryConfiguration(configuration));
    }

    /**
     * An explanation runs thousands of small queries, which ranking or verification would make far
     * slower. It sets its own time limit, if any.
     */
    private R2O2Configuration createAuxiliaryConfiguration(OWLReasonerConfiguration configuration) {
      Settings settings = Settings.load();
      return new Settings(
              settings.mode == Mode.APPROXIMATE ? Mode.APPROXIMATE : Mode.RACE,
              Math.max(0, configuration.getTimeOut()),
              settings.memoryMegabytes,
              settings.koncludePath,
              "",
              settings.reasonerListPath)
          .createBuilder()
          .progressMonitor(configuration.getProgressMonitor())
          .freshEntityPolicy(configuration.getFreshEntityPolicy())
          .individualNodeSetPolicy(configuration.getIndividualNodeSetPolicy())
          .build();
    }
  }
}
