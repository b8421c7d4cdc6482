package org.r2o2.core.search;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.tracing.ContextTracer;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;

/**
 * Follows each conflict of one search back to the input axioms. Learned clauses and nogoods carry
 * no axioms, so the conflicts of all searches add to one trace, which over-approximates.
 */
public final class ConflictTracer {
  private final Search search;
  private final ClauseIndex clauses;
  private final Saturator saturator;
  private final ContextTracer contexts;
  private final Map<Integer, Object> tracedReasonsByVariable = new HashMap<>();
  private final IntList pendingVariables = new IntList();

  ConflictTracer(Search search, ContextTracer contexts) {
    this.search = search;
    this.contexts = contexts;
    clauses = search.clauses;
    saturator = search.saturator;
  }

  /** Traces the searches that are created with the builder from now on. */
  public static void attach(ModelBuilder builder, ContextTracer contexts) {
    builder.types.tracer = contexts;
  }

  /** Takes the place of {@link Trail#ALWAYS}, so that a reason names the atom of the base. */
  int internBaseVariable(Node node, int atom) {
    int id = node.variablesByAtom.get(atom);
    if (id == LongIntMap.ABSENT) {
      id = search.values.trail.createVariable(node, atom);
      getVariable(id).value = Variable.TRUE;
      getVariable(id).isCertain = true;
      node.variablesByAtom.put(atom, id);
    }
    return id;
  }

  void traceConflict(int[] conflict) {
    traceInference(null, conflict);
    for (int id : conflict) {
      if (getVariable(id).value == Variable.FALSE) {
        traceInference(getVariable(id), conflict);
      }
    }
    pendingVariables.addAll(conflict);
    while (!pendingVariables.isEmpty()) {
      saturator.budget.checkLimits();
      traceVariable(pendingVariables.pop());
    }
  }

  private void traceVariable(int id) {
    Variable variable = getVariable(id);
    if (id == Trail.ALWAYS || variable.value == Variable.UNASSIGNED) {
      return;
    }
    if (variable.node.individual != ClauseIndex.NONE) {
      contexts.getIndividuals().insert(variable.node.individual);
    }
    if (variable.reason == null) {
      if (variable.value == Variable.TRUE && variable.node.base instanceof Context) {
        contexts.traceAtom((Context) variable.node.base, variable.atom);
      }
    } else if (variable.reason != Variable.ASSUMPTION) {
      int[] reason = search.values.trail.resolveReason(id);
      if (tracedReasonsByVariable.put(id, reason) != reason) {
        traceInference(variable, reason);
        pendingVariables.addAll(reason);
      }
    }
  }

  /**
   * Collects what the reason leaves implicit: the clause, and the derivations in successors.
   *
   * @param conclusion null for a conflict
   */
  private void traceInference(Variable conclusion, int[] reason) {
    List<Variable> existentials = new ArrayList<>();
    IntList relevantAtoms = new IntList();
    for (int id : reason) {
      Variable premise = getVariable(id);
      if (clauses.getType(premise.atom) == ClauseIndex.SOME) {
        existentials.add(premise);
      } else if (clauses.getType(premise.atom) == ClauseIndex.AT_MOST) {
        relevantAtoms.add(clauses.getFiller(premise.atom));
      }
      if (conclusion != null
          && premise.value == Variable.TRUE
          && (premise.node == conclusion.node || id == Trail.ALWAYS)) {
        contexts.traceImplication(premise.atom, conclusion.atom);
      }
    }
    if (conclusion != null) {
      relevantAtoms.add(conclusion.atom);
      if (clauses.getType(conclusion.atom) == ClauseIndex.SOME) {
        relevantAtoms.addAll(search.types.getType(conclusion.atom).atoms);
        existentials.add(conclusion);
      }
    }
    SuccessorType merged = null;
    for (Variable existential : existentials) {
      SuccessorType type = search.types.getType(existential.atom);
      traceSuccessor(existential.node, type, conclusion, relevantAtoms);
      merged = merged == null ? type : intersect(merged, type);
    }
    if (existentials.size() > 1
        && (conclusion == null || !ClauseIndex.isSearchAtom(conclusion.atom))) {
      traceSuccessor(existentials.get(0).node, merged, conclusion, relevantAtoms);
    }
  }

  private void traceSuccessor(
      Node node, SuccessorType type, Variable conclusion, IntList relevantAtoms) {
    for (int identity : type.identities) {
      if (clauses.getType(identity) == ClauseIndex.NOMINAL) {
        contexts.getIndividuals().insert(clauses.getIndividual(identity));
        contexts.traceAtom(type.context, identity);
      }
    }
    ConceptSet senderLabel = getLabelBefore(node, conclusion);
    Context successor =
        type.isIdentified()
            ? type.context
            : saturator.getReceiver(type.context, saturator.getMessage(senderLabel, type.label));
    IntList neededAtoms = new IntList();
    if (successor.isContradictory()) {
      neededAtoms.add(ClauseIndex.BOTTOM);
    } else {
      relevantAtoms.stream().filter(successor::contains).forEach(neededAtoms::add);
      for (int i = 0; conclusion != null && i < type.label.letters.length; i++) {
        int letter = clauses.roles.getInverse(type.label.letters[i]);
        neededAtoms.add(contexts.findSender(successor, letter, conclusion.atom));
      }
    }
    for (int atom : neededAtoms.toArray()) {
      contexts.traceAtom(
          successor, atom, received -> addSender(node, senderLabel, type.label, received));
    }
  }

  /** The node's base, with the universal restrictions that precede the conclusion on the trail. */
  private ConceptSet getLabelBefore(Node node, Variable conclusion) {
    boolean isOnTrail = conclusion != null && conclusion.reason instanceof int[];
    ConceptSet label = new ConceptSet(node.base, clauses);
    for (int i = 0; i < node.trueVariables.size(); i++) {
      Variable variable = getVariable(node.trueVariables.get(i));
      if (clauses.getType(variable.atom) == ClauseIndex.ALL
          && (!isOnTrail || variable.trailIndex < conclusion.trailIndex)) {
        label.addAtom(variable.atom, clauses);
      }
    }
    return label;
  }

  private void addSender(Node node, ConceptSet senderLabel, EdgeLabel edgeLabel, int atom) {
    int sender = Neighbourhood.findUniversal(atom, senderLabel, null, edgeLabel, clauses);
    if (sender != ClauseIndex.NONE) {
      pendingVariables.add(search.values.getVariable(node, sender));
    }
  }

  private SuccessorType intersect(SuccessorType first, SuccessorType second) {
    return search.types.intern(
        clauses.roles.merge(first.label, second.label),
        IntList.of(first.atoms).addAll(second.atoms).toSortedSet());
  }

  private Variable getVariable(int id) {
    return search.values.trail.getVariable(id);
  }
}
