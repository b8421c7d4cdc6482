package org.r2o2.core.preprocess;

import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.data.DataRanges;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.util.IntList;

/**
 * Strengthens a key whose asserted values are all different, so that it never merges individuals.
 */
final class KeyConfinement {
  private KeyConfinement() {}

  /**
   * Assertions that confine each individual to its own values, or null if individuals share one.
   */
  static int[] createAssertions(int key, Problem problem) {
    TermTable terms = problem.getTerms();
    TermFactory factory = new TermFactory(terms);
    for (int property : terms.getOperandsFrom(key, 1)) {
      Map<Integer, IntList> literalsBySubject =
          terms.getKind(property) == Kind.DATA_PROPERTY
              ? findUniqueValues(property, problem)
              : null;
      if (literalsBySubject != null) {
        int notKeyed =
            factory.not(factory.and(terms.getOperand(key, 0), factory.someValue(property)));
        IntList assertions = new IntList();
        for (int individual : problem.getIndividuals()) {
          IntList literals = literalsBySubject.get(individual);
          int type =
              literals == null
                  ? notKeyed
                  : terms.intern(
                      Kind.DATA_ALL, property, terms.intern(Kind.DATA_ONE_OF, literals.toArray()));
          assertions.add(factory.classAssertion(type, individual));
        }
        return assertions.toArray();
      }
    }
    return null;
  }

  /** The asserted literals of each subject, or null if two subjects may have the same value. */
  private static Map<Integer, IntList> findUniqueValues(int property, Problem problem) {
    TermTable terms = problem.getTerms();
    DataRanges ranges = new DataRanges(terms);
    Map<Integer, IntList> literalsBySubject = new HashMap<>();
    Map<DataValue, Integer> subjectsByValue = new HashMap<>();
    for (int axiom : problem.getAxioms()) {
      if (terms.getKind(axiom) == Kind.DATA_ASSERTION && terms.getOperand(axiom, 0) == property) {
        int subject = terms.getOperand(axiom, 1);
        int literal = terms.getOperand(axiom, 2);
        DataValue value = ranges.parseLiteral(literal);
        if (value == null || subjectsByValue.computeIfAbsent(value, key -> subject) != subject) {
          return null;
        }
        literalsBySubject.computeIfAbsent(subject, key -> new IntList()).add(literal);
      }
    }
    return literalsBySubject;
  }
}
