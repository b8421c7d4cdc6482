package org.r2o2.portfolio.component;

import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.taxonomy.Answer;

/** Rejects an answer that omits a class or individual of the problem. */
public final class ResultValidator {
  private ResultValidator() {}

  /** Returns the answer, or throws {@link ComponentException}. */
  public static Answer validateAnswer(Answer answer, OwlProblem problem) {
    if (answer == null) {
      throw new ComponentException("it returned no answer");
    }
    if (answer.isConsistent()) {
      if (problem.getTask() == Task.CLASSIFICATION
          && !problem.getClasses().stream().allMatch(answer.getTaxonomy()::contains)) {
        throw new ComponentException("its answer leaves out a class");
      }
      if (problem.getTask() == Task.REALISATION
          && !answer.getTypes().keySet().containsAll(problem.getIndividuals())) {
        throw new ComponentException("its answer leaves out an individual");
      }
    }
    return answer;
  }
}
