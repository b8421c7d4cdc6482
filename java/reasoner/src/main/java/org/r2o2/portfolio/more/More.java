package org.r2o2.portfolio.more;

import java.util.List;
import java.util.Set;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.TermsToOwl;
import org.r2o2.portfolio.component.Component;
import org.r2o2.portfolio.component.ResidualProblem;
import org.r2o2.portfolio.component.Resources;
import org.r2o2.portfolio.component.TrustRules;
import org.r2o2.portfolio.hermit.Hermit;
import org.r2o2.portfolio.saturation.Saturation;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * The MORe algorithm (Armas Romero, Cuenca Grau and Horrocks, 2012): saturation classifies the
 * classes whose modules lie in EL, and HermiT the module of the rest.
 */
public final class More implements Component {
  private final Saturation saturation = new Saturation();
  private final Hermit hermit = new Hermit();

  @Override
  public String getName() {
    return "more";
  }

  @Override
  public Set<String> getEngines() {
    return Set.of(saturation.getName(), hermit.getName());
  }

  @Override
  public String distrust(Expressivity expressivity) {
    return hermit.distrust(expressivity);
  }

  @Override
  public Answer solve(Problem problem, Resources resources, CancellationToken cancellation) {
    Expressivity expressivity = problem.getExpressivity(cancellation);
    if (TrustRules.checkElk(expressivity) == null) {
      return saturation.solve(problem, resources, cancellation);
    }
    if (problem.getTask() != Task.CLASSIFICATION) {
      return hermit.solve(problem, resources, cancellation);
    }
    // With nominals, assertions can cause subsumptions, so they have to stay in the modules.
    if (expressivity.has(Construct.NOMINAL)
        || problem.restrictToTbox().getAxioms().length == problem.getAxioms().length) {
      return classifyModularly(problem, resources, cancellation);
    }
    Problem assertions = new ModuleExtractor(problem, cancellation).extractModule();
    return solve(assertions.withTask(Task.CONSISTENCY), resources, cancellation).isConsistent()
        ? classifyModularly(problem.restrictToTbox(), resources, cancellation)
        : Answer.ofHierarchy(
            ClassTaxonomies.createInconsistent(new OwlProblem(problem).getClasses()));
  }

  private Answer classifyModularly(
      Problem problem, Resources resources, CancellationToken cancellation) {
    Problem elFragment = TrustRules.restrictToEl(problem, cancellation);
    int[] outside =
        new ModuleExtractor(problem, cancellation).findClassesOutside(elFragment.getAxioms());
    List<OWLClass> unresolvedClasses = new TermsToOwl(problem.getTerms()).convertAll(outside);
    if (outside.length == problem.getClasses().length) {
      return hermit.solve(problem, resources, cancellation);
    }
    Answer elAnswer = saturation.solve(elFragment, resources, cancellation);
    unresolvedClasses.removeIf(entity -> elAnswer.getTaxonomy().isSubsumed(entity, Owl.NOTHING));
    if (unresolvedClasses.isEmpty()) {
      return elAnswer;
    }
    ResidualProblem residual =
        new ResidualProblem(problem, elAnswer.getTaxonomy(), unresolvedClasses, cancellation);
    return residual.mergeAnswer(hermit.solve(residual.getProblem(), resources, cancellation));
  }
}
