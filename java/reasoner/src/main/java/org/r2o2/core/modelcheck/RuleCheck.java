package org.r2o2.core.modelcheck;

import static org.r2o2.core.modelcheck.InvalidModelException.require;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.IntFunction;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.IncompleteException;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.data.ValueGroup;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.rules.FactIndex;
import org.r2o2.core.rules.Join;
import org.r2o2.core.rules.Match;
import org.r2o2.core.rules.Relation;
import org.r2o2.core.rules.Rule;
import org.r2o2.core.rules.RuleAtom;
import org.r2o2.core.rules.RuleSet;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.ResourceBudget;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/**
 * Confirms the rules and keys on the individuals of a model, by joins over facts that it reads
 * itself.
 */
final class RuleCheck {
  /** No model has this many individuals and values, so a region of this size is always enough. */
  private static final long AMPLE_REGION_SIZE = 1 << 28;

  private final ClauseIndex clauses;
  private final UndoLog undoLog;
  private final RuleSet rules;
  private final FactIndex facts;
  private final Join join;

  // The support of a fact is the number of the reading of an individual that found it.
  private final IntList individualsByReading = new IntList();
  private final LongIntMap latestReadings = new LongIntMap();

  private IntFunction<ConceptSet> labels;
  private BiPredicate<Integer, Integer> externalAtoms;
  private int reading;
  private boolean hasSmallRegion;

  RuleCheck(ClauseIndex clauses, ResourceBudget budget) {
    this.clauses = clauses;
    undoLog = clauses.undoLog;
    rules = clauses.getRules();
    facts = new FactIndex(rules, undoLog);
    join = new Join(rules, facts, this::isLatest, this::checkHead, budget::checkLimits);
  }

  /**
   * Checks each match that involves one of the individuals that have just been read.
   *
   * @param hasExternalAtom whether an individual has a nominal or value that its label lacks
   */
  void checkMatches(
      IntList changed,
      int individualCount,
      IntFunction<ConceptSet> getLabel,
      BiPredicate<Integer, Integer> hasExternalAtom) {
    labels = getLabel;
    externalAtoms = hasExternalAtom;
    int firstReading = individualsByReading.size() - changed.size();
    if (hasSmallRegion
        && individualCount + clauses.getData().getValueCount()
            > clauses.getData().getMinRegionSize()) {
      throw new RecompileException(
          "a data range may have too few values for the individuals to differ");
    }
    for (Rule rule : rules.rules) {
      if (rule.guardCount == 0 || 2 * changed.size() > individualCount) {
        join.joinRule(rule);
        continue;
      }
      for (int guard = 0; guard < rule.guardCount; guard++) {
        Relation members = facts.getRelation(rule.body.get(guard).predicate);
        for (int i = 0; i < changed.size(); i++) {
          int fact = members.find(changed.get(i), 0);
          if (fact != Relation.NO_FACT) {
            join.joinAtom(rule, guard, fact, firstReading);
          }
        }
      }
    }
  }

  /** Invalidates the facts of an individual; those that are read next replace them. */
  void startReading(int individual) {
    int previous = latestReadings.get(individual);
    latestReadings.put(individual, individualsByReading.size());
    undoLog.record(() -> {
      if (previous == LongIntMap.ABSENT) {
        latestReadings.remove(individual);
      } else {
        latestReadings.put(individual, previous);
      }
    });
    undoLog.add(individualsByReading, individual);
    reading = individualsByReading.size() - 1;
  }

  private boolean isLatest(int support) {
    return latestReadings.get(individualsByReading.get(support)) == support;
  }

  void readLabel(int individual, ConceptSet label) {
    for (ConceptSet layer = label; layer != null; layer = layer.base) {
      for (int i = 0; i < layer.atoms.size(); i++) {
        readAtom(individual, layer.atoms.get(i));
      }
    }
  }

  void readAtom(int individual, int atom) {
    int relation = rules.getRelation(atom);
    if (relation != RuleSet.NO_RELATION) {
      int subject = rules.getSubject(atom);
      if (subject == LongIntMap.ABSENT) {
        facts.getRelation(relation).put(individual, 0, reading);
      } else {
        facts.getRelation(relation).put(subject, individual, reading);
      }
    }
  }

  void readEdge(int source, EdgeLabel label, int target) {
    for (int i = 0; i < rules.roleRelations.size(); i += 2) {
      int role = rules.roleRelations.get(i);
      if (label.roles.get(role) || target == source && label.getInverse().roles.get(role)) {
        facts.getRelation(rules.roleRelations.get(i + 1)).put(source, target, reading);
      }
    }
  }

  void readValues(int individual, List<ValueGroup> groups) {
    groups.forEach(group -> readGroup(individual, group));
  }

  private void readGroup(int individual, ValueGroup group) {
    if (group.value != null) {
      for (int i = 0; i < rules.dataRelations.size(); i += 2) {
        if (group.properties.get(rules.dataRelations.get(i))) {
          facts
              .getRelation(rules.dataRelations.get(i + 1))
              .put(individual, facts.internValue(group.value, TermTable.ABSENT), reading);
        }
      }
    } else if (group.properties.intersects(clauses.getData().theory.comparedProperties)) {
      hasSmallRegion = hasSmallRegion || !group.region.hasAtLeast(AMPLE_REGION_SIZE * group.count);
      rules.unknownValueRelations.forEach((relation, properties) -> {
        if (Arrays.stream(properties).allMatch(group.properties::get)) {
          facts.getRelation(relation).put(individual, 0, reading);
        }
      });
    }
  }

  private void checkHead(Match match) {
    IntList inequalities = match.rule.inequalities;
    for (int i = 0; i < inequalities.size(); i += 2) {
      if (match.getIndividual(inequalities.get(i))
          == match.getIndividual(inequalities.get(i + 1))) {
        return;
      }
    }
    if (match.rule.isUndecided) {
      throw new IncompleteException("a rule passes on a data value that is not known");
    }
    require(!match.rule.head.isEmpty(), "a rule without a head applies");
    for (RuleAtom atom : match.rule.head) {
      require(holds(atom, match), "a rule or key is violated");
    }
  }

  private boolean hasAtom(int individual, int atom) {
    return labels.apply(individual).contains(atom) || externalAtoms.test(individual, atom);
  }

  private boolean holds(RuleAtom atom, Match match) {
    if (atom.type == RuleAtom.Type.CONDITION) {
      return atom.holds(match);
    }
    int subject = match.getIndividual(atom.slots[0]);
    switch (atom.type) {
      case CLASS:
        return hasAtom(subject, atom.predicate);
      case SAME_INDIVIDUAL:
        return subject == match.getIndividual(atom.slots[1]);
      case DATA_PROPERTY:
        return hasAtom(
            subject, clauses.getData().findValue(atom.predicate, match.getValue(atom.slots[1])));
      default:
        Relation edges = facts.getRelation(rules.internRoleRelation(atom.predicate));
        int fact = edges.find(subject, match.getIndividual(atom.slots[1]));
        return fact != Relation.NO_FACT && isLatest(edges.getSupport(fact));
    }
  }
}
