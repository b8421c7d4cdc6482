package org.r2o2.core.tracing;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntConsumer;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.ClauseOrigins;
import org.r2o2.core.data.DataClause;
import org.r2o2.core.data.DataTheory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.DerivationLog;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntSet;
import org.r2o2.core.util.LongIntMap;

/**
 * Collects the source axioms of atoms in saturated contexts. The log has only times, so each step
 * is found again as a rule instance whose premises are older than its conclusion. Property axioms
 * have no clauses, and are not collected.
 */
public final class ContextTracer {
  /** Unravelling can be exponential. A trace that stops here is incomplete, and gets widened. */
  private static final int MAX_ELEMENT_COUNT = 100_000;

  private final Saturator saturator;
  private final ClauseIndex clauses;
  private final ClauseOrigins origins;
  private final DerivationLog log;
  private final IntSet sources = new IntSet();
  private final IntSet individuals = new IntSet();
  private final Map<Context, Element> rootsByContext = new IdentityHashMap<>();
  private final Deque<Runnable> pendingSteps = new ArrayDeque<>();
  private int elementCount;

  /** A context at one position of its unravelling, which determines who sent its given atoms. */
  private static final class Element {
    private final Context context;
    private final IntConsumer traceReceivedAtom;
    private final IntSet visitedAtoms = new IntSet();
    private final Map<Long, Element> successorsByEdge = new HashMap<>();

    Element(Context context, IntConsumer traceReceivedAtom) {
      this.context = context;
      this.traceReceivedAtom = traceReceivedAtom;
    }
  }

  public ContextTracer(Saturator saturator, ClauseOrigins origins, DerivationLog log) {
    this.saturator = saturator;
    this.origins = origins;
    this.log = log;
    clauses = saturator.clauses;
  }

  /** The source axioms so far, those nearest to a conclusion first. */
  public IntSet getSources() {
    return sources;
  }

  /** The indexes of the individuals that a search has involved. */
  public IntSet getIndividuals() {
    return individuals;
  }

  /** Traces an atom of a context to the context's given atoms. */
  public void traceAtom(Context context, int atom) {
    visit(getRoot(context), atom);
    runPendingSteps();
  }

  /** The same for a successor; {@code onReceivedAtom} gets the given atoms that were needed. */
  public void traceAtom(Context context, int atom, IntConsumer onReceivedAtom) {
    visit(new Element(context, onReceivedAtom), atom);
    runPendingSteps();
  }

  /** Collects the source of the implication, if there is such a clause. */
  public void traceImplication(int body, int head) {
    int source = origins.findSource(body, head);
    if (source != TermTable.ABSENT) {
      sources.insert(source);
    } else if (clauses.getType(body) == ClauseIndex.ALL
        && clauses.getType(head) == ClauseIndex.ALL
        && clauses.isClass(clauses.getFiller(body))) {
      // ImpliedUniversals has weakened the filler.
      traceToldPath(clauses.getFiller(body), clauses.getFiller(head));
    }
  }

  /** The oldest universal restriction that sends the atom along the letter, or NONE. */
  public int findSender(Context context, int letter, int atom) {
    int sender = ClauseIndex.NONE;
    int senderTime = DerivationLog.NEVER;
    for (ConceptSet layer = context; layer != null; layer = layer.base) {
      IntList universals = layer.getOwnUniversals();
      for (int i = 0; i < universals.size(); i++) {
        int all = universals.get(i);
        if (clauses.getSentAtom(all, letter) == atom && getTime(context, all) < senderTime) {
          sender = all;
          senderTime = getTime(context, all);
        }
      }
    }
    return sender;
  }

  private Element getRoot(Context context) {
    return rootsByContext.computeIfAbsent(context, unused -> new Element(context, atom -> {}));
  }

  private void runPendingSteps() {
    while (!pendingSteps.isEmpty()) {
      saturator.budget.checkLimits();
      pendingSteps.pop().run();
    }
  }

  private void visit(Element element, int atom) {
    if (atom != ClauseIndex.NONE && atom != ClauseIndex.TOP && element.visitedAtoms.insert(atom)) {
      pendingSteps.add(() -> traceStep(element, atom));
    }
  }

  private void traceStep(Element element, int atom) {
    int time = getTime(element.context, atom);
    Context layer = element.context;
    while (log.getTime(layer, atom) != time) {
      layer = (Context) layer.base;
    }
    if (layer.coreAtom == atom) {
      traceToldPath(findCoreAtom(element.context), atom);
    } else if (!traceClause(element, layer, atom, time)
        && !traceEdge(element, layer, atom, time)
        && !traceLoop(element, layer, atom, time)
        && !traceData(element, layer, atom, time)) {
      element.traceReceivedAtom.accept(atom);
    }
  }

  private boolean traceClause(Element element, Context layer, int atom, int time) {
    int[] conjuncts = origins.getConjuncts(atom);
    if (conjuncts.length > 0
        && Math.max(getTime(layer, conjuncts[0]), getTime(layer, conjuncts[1])) < time) {
      visit(element, conjuncts[0]);
      visit(element, conjuncts[1]);
      return true;
    }
    int[] oldestBody = {ClauseIndex.NONE};
    origins.forEachBody(
        atom,
        body -> {
          if (getTime(layer, body)
              < (oldestBody[0] == ClauseIndex.NONE ? time : getTime(layer, oldestBody[0]))) {
            oldestBody[0] = body;
          }
        });
    if (oldestBody[0] == ClauseIndex.NONE) {
      return false;
    }
    traceImplication(oldestBody[0], atom);
    visit(element, oldestBody[0]);
    return true;
  }

  private boolean traceEdge(Element element, Context layer, int atom, int time) {
    IntList edges = log.getEdges(layer);
    for (int i = 0; i < edges.size() && edges.get(i) < time; i += 3) {
      int some = edges.get(i + 1);
      Context successor = saturator.getContextById(edges.get(i + 2));
      int cause = findCause(successor, clauses.roles.getInverse(clauses.getRole(some)), atom, time);
      if (cause != ClauseIndex.NONE) {
        visit(element, some);
        if (elementCount < MAX_ELEMENT_COUNT) {
          visit(getSuccessor(element, layer, some, successor), cause);
        }
        return true;
      }
    }
    return false;
  }

  /** The atom, older than {@code time}, by which a successor gave {@code atom} back; or NONE. */
  private int findCause(Context successor, int letter, int atom, int time) {
    if (atom == ClauseIndex.BOTTOM && getTime(successor, atom) < time) {
      return atom;
    }
    // A shortcut for EL. Elsewhere saturation may have stopped before the messages were complete.
    if (!clauses.sendsForward()
        && !saturator.getMessage(successor, clauses.roles.getLabel(letter)).contains(atom)) {
      return ClauseIndex.NONE;
    }
    int sender = findSender(successor, letter, atom);
    return sender != ClauseIndex.NONE && getTime(successor, sender) < time
        ? sender
        : ClauseIndex.NONE;
  }

  private Element getSuccessor(Element element, Context layer, int some, Context successor) {
    if (successor.coreAtom != ClauseIndex.NONE) {
      return getRoot(successor);
    }
    return element.successorsByEdge.computeIfAbsent(
        LongIntMap.packPair(some, successor.id),
        unused -> {
          elementCount++;
          return new Element(
              successor, atom -> visit(element, findSender(layer, clauses.getRole(some), atom)));
        });
  }

  private boolean traceLoop(Element element, Context layer, int atom, int time) {
    for (ConceptSet owner = layer; owner != null; owner = owner.base) {
      for (int some : owner.getOwnExistentials().toArray()) {
        if (clauses.getFiller(some) == ClauseIndex.SELF && getTime(layer, some) < time) {
          int role = clauses.getRole(some);
          int cause = isLoopTest(atom, role) ? some : findCause(layer, role, atom, time);
          if (cause == ClauseIndex.NONE) {
            cause = findCause(layer, clauses.roles.getInverse(role), atom, time);
          }
          if (cause != ClauseIndex.NONE) {
            visit(element, some);
            visit(element, cause);
            return true;
          }
        }
      }
    }
    return false;
  }

  private boolean isLoopTest(int atom, int role) {
    for (int i = 0; i < clauses.loopTests.size(); i += 2) {
      if (clauses.loopTests.get(i + 1) == atom) {
        return clauses.roles.implies(role, clauses.loopTests.get(i));
      }
    }
    return false;
  }

  private boolean traceData(Element element, Context layer, int atom, int time) {
    if (atom != ClauseIndex.BOTTOM && clauses.getType(atom) != ClauseIndex.DATA) {
      return false;
    }
    DataTheory theory = clauses.getData().theory;
    Map<Integer, IntList> problemsByFamily = new TreeMap<>();
    for (ConceptSet owner = layer; owner != null; owner = owner.base) {
      for (int other : owner.atoms.toArray()) {
        if (clauses.getType(other) == ClauseIndex.DATA && getTime(layer, other) < time) {
          problemsByFamily
              .computeIfAbsent(theory.getRestriction(other).family, unused -> new IntList())
              .add(other);
        }
      }
    }
    int[] expectedTests = atom == ClauseIndex.BOTTOM ? IntList.NONE : new int[] {atom};
    for (IntList problem : problemsByFamily.values()) {
      for (DataClause clause : theory.findViolatedClauses(problem.toSortedSet())) {
        if (Arrays.equals(clause.tests, expectedTests)) {
          Arrays.stream(clause.premises).forEach(premise -> visit(element, premise));
          return true;
        }
      }
    }
    return false;
  }

  /** Collects a shortest path of implications, all of whose heads are classes. */
  private void traceToldPath(int start, int end) {
    IntSet reached = new IntSet();
    reached.insert(start);
    IntList parentIndexes = IntList.of(-1);
    for (int i = 0; i < reached.size(); i++) {
      if (reached.get(i) == end) {
        for (int j = i; j > 0; j = parentIndexes.get(j)) {
          traceImplication(reached.get(parentIndexes.get(j)), reached.get(j));
        }
        return;
      }
      for (int implied : clauses.getImplied(reached.get(i))) {
        if (clauses.isClass(implied) && reached.insert(implied)) {
          parentIndexes.add(i);
        }
      }
    }
  }

  private static int findCoreAtom(Context context) {
    Context layer = context;
    while (layer.coreAtom == ClauseIndex.NONE) {
      layer = (Context) layer.base;
    }
    return layer.coreAtom;
  }

  /** When any layer of the context first got the atom. */
  private int getTime(Context context, int atom) {
    int time = DerivationLog.NEVER;
    for (ConceptSet layer = context; layer != null; layer = layer.base) {
      if (layer.atoms.contains(atom)) {
        time = Math.min(time, log.getTime((Context) layer, atom));
      }
    }
    return time;
  }
}
