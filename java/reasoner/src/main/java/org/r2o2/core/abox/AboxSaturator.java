package org.r2o2.core.abox;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.model.IndividualGraph;
import org.r2o2.core.saturation.ConceptSet;
import org.r2o2.core.saturation.Context;
import org.r2o2.core.saturation.Saturator;
import org.r2o2.core.search.SearchStrategy;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.IntQueue;
import org.r2o2.core.util.IntSet;

/**
 * Derives what holds of the individuals without any choice: atoms, edges, data values and
 * equalities. Each individual points to a context, which all with the same atoms share.
 */
final class AboxSaturator {
  final Saturator saturator;
  final ClauseIndex clauses;
  final IndividualGraph graph;
  final NamedElements namedElements;

  /** The individuals whose contexts, edges or values have changed; some may have been absorbed. */
  final IntQueue changed = new IntQueue();

  final LocalRules localRules;

  /** Null without rules and keys. */
  private final HornRules hornRules;

  private final List<Context> contexts = new ArrayList<>();

  /** By representative, the atoms that it has received and that its context lacks, or null. */
  private final List<IntSet> receivedAtoms = new ArrayList<>();

  private final List<ContextSummary> summariesById = new ArrayList<>();
  private final IntQueue messageQueue = new IntQueue();
  private final IntQueue localQueue = new IntQueue();
  private final IntQueue elementQueue = new IntQueue();

  // Changes to the graph wait here, because the rules that cause them are iterating over it.
  private final IntList pendingEqualities = new IntList();
  private final IntList pendingEdges = new IntList();
  private final IntList pendingValues = new IntList();

  private boolean isContradictory;

  AboxSaturator(Saturator saturator, SearchStrategy strategy) {
    this.saturator = saturator;
    clauses = saturator.clauses;
    graph = new IndividualGraph(clauses);
    namedElements = new NamedElements(saturator, strategy);
    localRules = new LocalRules(this);
    hornRules = clauses.getRules() == null ? null : new HornRules(this);
  }

  Context getContext(int representative) {
    return contexts.get(representative);
  }

  ContextSummary summarize(Context context) {
    while (summariesById.size() <= context.id) {
      summariesById.add(null);
    }
    if (summariesById.get(context.id) == null) {
      summariesById.set(context.id, new ContextSummary(context, saturator));
    }
    return summariesById.get(context.id);
  }

  /** Whether the assertions about two individuals contradict their being equal. */
  boolean areDifferent(int first, int second) {
    Context context = saturator.getContext(clauses.nominals.get(Math.min(first, second)));
    return saturator
        .getExtension(context, new int[] {clauses.nominals.get(Math.max(first, second))})
        .isContradictory();
  }

  /** Takes in the individuals that are new, with all their assertions. */
  void addIndividuals() {
    int first = graph.size();
    while (graph.size() < clauses.nominals.size()) {
      graph.addIndividual();
      receivedAtoms.add(null);
    }
    for (int individual = first; individual < graph.size(); individual++) {
      saturator.budget.countLinearStep();
      contexts.add(createContext(individual));
      messageQueue.add(individual);
      if (hornRules != null) {
        hornRules.readIndividual(individual, individual);
      }
    }
  }

  /** Takes in an atom that has been asserted of an individual. */
  void addAssertedAtom(int individual, int atom) {
    if (graph.isValue(atom)) {
      readValue(graph.findRepresentative(individual), atom);
    } else {
      deriveAtom(individual, atom);
    }
  }

  /** Takes in an edge that is new in the graph. */
  void readEdge(int subject, int role, int object) {
    int source = graph.findRepresentative(subject);
    int target = graph.findRepresentative(object);
    readEdgeEnd(source, role, target);
    readEdgeEnd(target, clauses.roles.getInverse(role), source);
  }

  void deriveAtom(int individual, int atom) {
    int receiver = graph.findRepresentative(individual);
    if (contexts.get(receiver).contains(atom)) {
      return;
    }
    if (clauses.getType(atom) == ClauseIndex.NOMINAL) {
      deriveEquality(receiver, clauses.getIndividual(atom));
    } else {
      receiveAtom(receiver, atom);
    }
  }

  void deriveEdge(int subject, int role, int object) {
    pendingEdges.add(subject).add(role).add(object);
  }

  void deriveValue(int individual, int atom) {
    if (graph.isValue(atom)) {
      pendingValues.add(individual).add(atom);
    } else {
      deriveAtom(individual, atom);
    }
  }

  void deriveEquality(int first, int second) {
    if (graph.findRepresentative(first) != graph.findRepresentative(second)) {
      pendingEqualities.add(first).add(second);
    }
  }

  void deriveContradiction() {
    isContradictory = true;
  }

  /** Runs the rules to their fixpoint, the cheaper ones first. Returns false at a contradiction. */
  boolean saturate() {
    namedElements.resetVersionCount();
    if (hornRules != null) {
      hornRules.recursionLimit.reset();
    }
    int joinRoundCount = 0;
    while (!isContradictory) {
      saturator.budget.countLinearStep();
      if (applyGraphChange()) {
        continue;
      }
      boolean mayJoin = hornRules != null && hornRules.hasPendingFacts();
      // A recursive rule can add one value a round, and the local rules read all values each time.
      boolean prefersJoin = mayJoin && Integer.bitCount(joinRoundCount) > 1;
      if (!messageQueue.isEmpty()) {
        applyIfRepresentative(messageQueue.remove(), this::updateContext);
      } else if (!localQueue.isEmpty() && !prefersJoin) {
        applyToAll(localQueue, localRules::apply);
      } else if (mayJoin) {
        joinRoundCount++;
        hornRules.joinPendingFacts();
      } else if (!elementQueue.isEmpty()) {
        applyToAll(elementQueue, localRules::applyElementRule);
      } else if (namedElements.takeCertainChange()) {
        IntStream.range(0, graph.size()).forEach(elementQueue::add);
      } else {
        return true;
      }
    }
    return false;
  }

  /**
   * A whole round runs before its conclusions, so that an individual with many neighbours is
   * scanned once.
   */
  private void applyToAll(IntQueue queue, IntConsumer rule) {
    while (!queue.isEmpty()) {
      saturator.budget.countLinearStep();
      applyIfRepresentative(queue.remove(), rule);
    }
  }

  private void applyIfRepresentative(int individual, IntConsumer rule) {
    if (graph.isRepresentative(individual)) {
      rule.accept(individual);
    }
  }

  private Context createContext(int individual) {
    int nominal = clauses.nominals.get(individual);
    IntList atoms = new IntList();
    for (int atom : clauses.getImplied(nominal)) {
      if (clauses.getType(atom) == ClauseIndex.NOMINAL) {
        deriveEquality(individual, clauses.getIndividual(atom));
      } else if (graph.isValue(atom)) {
        clauses.getData().theory.forEachTestOfValue(atom, atoms::add);
      } else {
        atoms.add(atom);
      }
    }
    if (namedElements.isNamed(individual)) {
      atoms.add(nominal);
    }
    // Domains and ranges vary less than asserted classes, so they form the lower layer.
    Context base = saturator.getExtension(saturator.top, collectEdgeAtoms(individual));
    return saturator.getExtension(base, atoms.toSortedSet());
  }

  /** The atoms that the individual has by its asserted edges, whatever its neighbours are. */
  private int[] collectEdgeAtoms(int individual) {
    IntList atoms = new IntList();
    IntList edges = clauses.assertedEdges.getEdges(individual);
    for (int i = 0; i < edges.size(); i += 2) {
      if (i == 0 || edges.get(i) != edges.get(i - 2)) {
        EdgeLabel inverse = clauses.roles.getLabel(clauses.roles.getInverse(edges.get(i)));
        atoms.addAll(saturator.getMessage(saturator.top, inverse).atoms);
      }
    }
    return atoms.toSortedSet();
  }

  private void receiveAtom(int representative, int atom) {
    if (receivedAtoms.get(representative) == null) {
      receivedAtoms.set(representative, new IntSet());
    }
    receivedAtoms.get(representative).insert(atom);
    messageQueue.add(representative);
  }

  /** Returns false if none is pending. */
  private boolean applyGraphChange() {
    if (!pendingEqualities.isEmpty()) {
      merge(
          graph.findRepresentative(pendingEqualities.pop()),
          graph.findRepresentative(pendingEqualities.pop()));
    } else if (!pendingEdges.isEmpty()) {
      int object = graph.findRepresentative(pendingEdges.pop());
      int role = pendingEdges.pop();
      int subject = graph.findRepresentative(pendingEdges.pop());
      if (graph.addEdge(subject, role, object)) {
        readEdge(subject, role, object);
      }
    } else if (!pendingValues.isEmpty()) {
      int atom = pendingValues.pop();
      int individual = graph.findRepresentative(pendingValues.pop());
      if (graph.addValue(individual, atom)) {
        readValue(individual, atom);
      }
    } else {
      return false;
    }
    return true;
  }

  private void merge(int first, int second) {
    if (first == second) {
      return;
    }
    int representative = graph.getClassSize(first) >= graph.getClassSize(second) ? first : second;
    int absorbed = representative == first ? second : first;
    if (hornRules != null) {
      hornRules.readIndividual(absorbed, representative);
    }
    graph.merge(representative, absorbed);
    Context context = contexts.get(representative);
    IntList atoms = new IntList();
    for (ConceptSet layer = contexts.get(absorbed); !context.hasLayer(layer); layer = layer.base) {
      atoms.addAll(layer.atoms);
    }
    if (receivedAtoms.get(absorbed) != null) {
      atoms.addAll(receivedAtoms.set(absorbed, null));
    }
    atoms.stream().forEach(atom -> receiveAtom(representative, atom));
    messageQueue.add(representative);
    changed.add(absorbed);
  }

  private void readEdgeEnd(int source, int role, int target) {
    sendMessage(contexts.get(source), role, target);
    if (source == target) {
      applyLoopTests(source, role);
    }
    localQueue.add(source);
    changed.add(source);
    if (hornRules != null) {
      hornRules.readEdge(source, role, target);
    }
  }

  private void readValue(int representative, int atom) {
    clauses.getData().theory.forEachTestOfValue(atom, test -> deriveAtom(representative, test));
    localQueue.add(representative);
    changed.add(representative);
    if (hornRules != null) {
      hornRules.readAtom(representative, atom);
    }
  }

  private void updateContext(int individual) {
    IntSet received = receivedAtoms.set(individual, null);
    if (received != null) {
      contexts.set(
          individual, saturator.getExtension(contexts.get(individual), received.toSortedSet()));
    }
    Context context = contexts.get(individual);
    if (context.isContradictory()) {
      deriveContradiction();
      return;
    }
    applyMessageRule(individual, context);
    graph.forEachNominalConclusion(individual, context, atom -> deriveAtom(individual, atom));
    if (clauses.hasNominalConcepts()) {
      applyNominalRule(individual, context);
    }
    if (hornRules != null) {
      hornRules.readContext(individual, summarize(context));
    }
    localQueue.add(individual);
    if (context.needsSearch()) {
      elementQueue.add(individual);
    }
    changed.add(individual);
  }

  private void applyMessageRule(int sender, Context context) {
    IntList edges = graph.getEdges(sender);
    int[] message = IntList.NONE;
    boolean isCounted = false;
    for (int i = 0; i < edges.size(); i += 2) {
      if (i == 0 || edges.get(i) != edges.get(i - 2)) {
        EdgeLabel label = clauses.roles.getLabel(edges.get(i));
        message = saturator.getMessage(context, label).atoms;
        isCounted = label.getInverse().isCounted();
      }
      int receiver = graph.findRepresentative(edges.get(i + 1));
      for (int atom : message) {
        deriveAtom(receiver, atom);
      }
      if (isCounted) {
        localQueue.add(receiver);
      }
      if (receiver == sender) {
        applyLoopTests(sender, edges.get(i));
      }
    }
  }

  private void sendMessage(Context sender, int role, int receiver) {
    for (int atom : saturator.getMessage(sender, clauses.roles.getLabel(role)).atoms) {
      deriveAtom(receiver, atom);
    }
  }

  private void applyLoopTests(int individual, int role) {
    for (int i = 0; i < clauses.loopTests.size(); i += 2) {
      if (clauses.roles.implies(role, clauses.loopTests.get(i))) {
        deriveAtom(individual, clauses.loopTests.get(i + 1));
      }
    }
  }

  /** A nominal in the context is an equality, and one in a filler is an edge. */
  private void applyNominalRule(int individual, Context context) {
    ContextSummary summary = summarize(context);
    namedElements.publishLabels(summary, context, context);
    for (int nominal : summary.nominals) {
      deriveEquality(individual, clauses.getIndividual(nominal));
    }
    for (int i = 0; i < summary.nominalEdges.size(); i++) {
      int some = summary.nominalEdges.get(i);
      int filler = clauses.getFiller(some);
      int target = clauses.getIndividual(saturator.getContext(filler).findNominals(clauses).get(0));
      deriveAtom(target, filler);
      deriveEdge(individual, clauses.getRole(some), target);
    }
  }
}
