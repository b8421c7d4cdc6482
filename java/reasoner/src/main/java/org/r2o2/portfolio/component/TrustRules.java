package org.r2o2.portfolio.component;

import static org.r2o2.core.preprocess.problem.Construct.ASSERTION;
import static org.r2o2.core.preprocess.problem.Construct.BUILT_IN;
import static org.r2o2.core.preprocess.problem.Construct.CHAIN;
import static org.r2o2.core.preprocess.problem.Construct.CHAINED_LOOP;
import static org.r2o2.core.preprocess.problem.Construct.CHAIN_INTO_RANGE;
import static org.r2o2.core.preprocess.problem.Construct.COUNTED_LOOP;
import static org.r2o2.core.preprocess.problem.Construct.DATA;
import static org.r2o2.core.preprocess.problem.Construct.EQUALITY;
import static org.r2o2.core.preprocess.problem.Construct.KEY;
import static org.r2o2.core.preprocess.problem.Construct.MAX_INT_CARDINALITY;
import static org.r2o2.core.preprocess.problem.Construct.NEGATED_CONDITION;
import static org.r2o2.core.preprocess.problem.Construct.NOMINAL;
import static org.r2o2.core.preprocess.problem.Construct.RANGE;
import static org.r2o2.core.preprocess.problem.Construct.REFLEXIVITY;
import static org.r2o2.core.preprocess.problem.Construct.RULE;
import static org.r2o2.core.preprocess.problem.Construct.RULE_INEQUALITY;
import static org.r2o2.core.preprocess.problem.Construct.TRANSITIVITY;

import java.util.EnumSet;
import java.util.Set;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Expressivity;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.qtableau.TableauReasoner;

/**
 * The constructs with which each component is sound and complete, once its input has been rewritten
 * for it. Each check returns the reason for distrust, or null. Unless it takes a task, it holds for
 * all three.
 */
public final class TrustRules {
  public static final Set<Construct> EL =
      EnumSet.of(TRANSITIVITY, CHAIN, RANGE, ASSERTION, EQUALITY);

  /** Without its realiser, Konclude has to classify one class for each individual. */
  private static final double MAX_REALISATION_WEIGHT = 50_000;

  private TrustRules() {}

  public static String checkElk(Expressivity expressivity) {
    return findExcludedConstruct(expressivity, EnumSet.complementOf(EnumSet.copyOf(EL)));
  }

  public static String checkQTableau(Expressivity expressivity) {
    return findExcludedConstruct(
        expressivity, EnumSet.complementOf(EnumSet.copyOf(TableauReasoner.ALCH)));
  }

  public static String checkHermit(Expressivity expressivity) {
    return findExcludedConstruct(
        expressivity, EnumSet.of(BUILT_IN, RULE_INEQUALITY, MAX_INT_CARDINALITY));
  }

  /** For an external reasoner, which gets nominals and reflexivity as they are. */
  public static String checkSriq(Expressivity expressivity) {
    return findExcludedConstruct(
        expressivity, EnumSet.of(RULE, KEY, DATA, NOMINAL, REFLEXIVITY, MAX_INT_CARDINALITY));
  }

  /** For a component that gets its problems through the reduction to SRIQ without loops. */
  private static String checkReducedSriq(Expressivity expressivity) {
    return findExcludedConstruct(
        expressivity, EnumSet.of(RULE, KEY, DATA, COUNTED_LOOP, MAX_INT_CARDINALITY));
  }

  /** Konclude's realiser misses types even in ALC, and only a light problem can do without it. */
  public static String checkKonclude(Expressivity expressivity, Task task) {
    return task == Task.REALISATION && expressivity.getWeight() > MAX_REALISATION_WEIGHT
        ? "not reliable with the types of individuals in a large ontology"
        : checkKonclude(expressivity);
  }

  /** Eliminating a loop in a chain creates equivalent classes, which Konclude can misplace. */
  public static String checkKonclude(Expressivity expressivity) {
    String reason = checkReducedSriq(expressivity);
    return reason != null ? reason : findExcludedConstruct(expressivity, EnumSet.of(CHAINED_LOOP));
  }

  /** With a negated condition, FaCT++ crashes or hangs on some ontologies of a few axioms. */
  public static String checkFactFamily(Expressivity expressivity) {
    String reason = checkReducedSriq(expressivity);
    return reason != null
        ? reason
        : findExcludedConstruct(expressivity, EnumSet.of(NEGATED_CONDITION));
  }

  /** A large subset of the axioms for which ELK is complete. */
  public static Problem restrictToEl(Problem problem, CancellationToken cancellation) {
    Problem fragment = problem.restrictTo(EL, cancellation);
    Set<Construct> allowed = EnumSet.copyOf(EL);
    if (fragment.getExpressivity(cancellation).has(CHAIN_INTO_RANGE)) {
      allowed.remove(CHAIN);
    }
    return fragment.restrictTo(allowed, cancellation);
  }

  private static String findExcludedConstruct(Expressivity expressivity, Set<Construct> excluded) {
    return excluded.stream()
        .filter(expressivity::has)
        .findFirst()
        .map(construct -> "not reliable with " + construct)
        .orElse(null);
  }
}
