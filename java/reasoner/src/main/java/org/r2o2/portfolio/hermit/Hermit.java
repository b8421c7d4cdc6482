package org.r2o2.portfolio.hermit;

import java.util.Map;
import java.util.Set;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.portfolio.delegate.OwlApiComponent;
import org.r2o2.taxonomy.Answer;
import org.semanticweb.HermiT.Configuration;
import org.semanticweb.HermiT.Reasoner;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** HermiT, the hypertableau reasoner. It is the only delegate for rules and keys. */
public final class Hermit extends OwlApiComponent {
  /** HermiT ignores interrupts while it loads; up to this weight, loading takes under 0.3 s. */
  private static final double MAX_IN_PROCESS_WEIGHT = 20_000;

  private static final String UNSUPPORTED_MERGE_MESSAGE = "Internal error: unsupported merge type.";

  static {
    // One of its assertions fails on valid input, which would break hosts that run with -ea.
    Hermit.class
        .getClassLoader()
        .setClassAssertionStatus("org.semanticweb.HermiT.datatypes.owlreal.NumberInterval", false);
  }

  @Override
  public String getName() {
    return "hermit";
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return TrustRules.checkHermit(expressivity);
  }

  @Override
  protected boolean isCancellable(Expressivity expressivity) {
    return expressivity.getWeight() <= MAX_IN_PROCESS_WEIGHT;
  }

  @Override
  public Answer solveInProcess(OwlProblem problem, CancellationToken cancellation) {
    try {
      return super.solveInProcess(problem, cancellation);
    } catch (IllegalStateException e) {
      // Only a rule gives two individuals the same data node, which HermiT's calculus lacks.
      if (UNSUPPORTED_MERGE_MESSAGE.equals(e.getMessage())
          && problem.getProblem().getExpressivity(cancellation).has(Construct.RULE)) {
        throw new HandOverException(
            "cannot equate two unknown data values, one of which a rule has copied from another individual");
      }
      throw e;
    }
  }

  @Override
  protected Map<OWLNamedIndividual, Set<OWLClass>> computeTypes(
      OWLReasoner reasoner, OwlProblem problem, CancellationToken cancellation) {
    return new HermitRealiser(((Reasoner) reasoner).getTableau(), problem, cancellation)
        .computeTypes();
  }

  @Override
  public Problem rewriteProblem(Problem problem, CancellationToken cancellation) {
    return CountedRanges.nameRanges(
        super.rewriteProblem(RuleWorkarounds.rewriteRules(problem, cancellation), cancellation),
        cancellation);
  }

  @Override
  protected OWLReasoner createReasoner(OWLOntology ontology) {
    Configuration configuration = new Configuration();
    // Despite its name this option drops nothing: an unknown datatype is read as any set of values.
    configuration.ignoreUnsupportedDatatypes = true;
    return new Reasoner(configuration, ontology);
  }
}
