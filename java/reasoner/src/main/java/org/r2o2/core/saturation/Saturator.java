package org.r2o2.core.saturation;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.clauses.EdgeLabel;
import org.r2o2.core.clauses.RecompileException;
import org.r2o2.core.data.DataClause;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.UndoLog;

/**
 * Saturates contexts on demand. An existential restriction leads to the context of its filler,
 * extended by the message along the edge, so the result is exact with inverse roles too. Every
 * context that a public method returns is complete.
 */
public final class Saturator {
  public final ClauseIndex clauses;
  public final ResourceBudget budget;
  public final Context top;

  private final UndoLog undoLog;
  private final DerivationLog log;
  private final Messages messages;
  private final ContextTable contexts;
  private final RedundantExistentials redundantExistentials;

  private final Deque<Context> queue = new ArrayDeque<>();
  private final IntList partners = new IntList();

  /** The contexts that are new or that an edit has reopened, until the next fixpoint. */
  private final List<Context> incomplete = new ArrayList<>();

  /** The contexts that were complete and have changed, until {@link #takeChangedContexts}. */
  private List<Context> changed = new ArrayList<>();

  private List<Context> unrefined = new ArrayList<>();
  private final List<Context> withNewData = new ArrayList<>();
  private boolean isConjectureUsed;

  public Saturator(ClauseIndex clauses, ResourceBudget budget) {
    this(clauses, budget, null);
  }

  /** Records its derivations in {@code log}, unless that is null. */
  public Saturator(ClauseIndex clauses, ResourceBudget budget, DerivationLog log) {
    this.log = log;
    this.clauses = clauses;
    this.budget = budget;
    undoLog = clauses.undoLog;
    messages = new Messages(clauses);
    clauses.getData().theory.setStepListener(() -> budget.spendSteps(1));
    contexts = new ContextTable(this);
    redundantExistentials = new RedundantExistentials(clauses, messages, contexts::openContext);
    top = contexts.createTop();
    derive(top, ClauseIndex.TOP);
    saturate();
  }

  /** The context of an element with the atom. */
  public Context getContext(int atom) {
    Context context = contexts.openContext(atom);
    saturate();
    return context;
  }

  /** The context with more atoms, which are in ascending order. */
  public Context getExtension(Context base, int[] atoms) {
    Context context = contexts.openExtension(base, atoms);
    saturate();
    return context;
  }

  /** The context of an element that starts from the base and receives the message. */
  public Context getReceiver(Context base, Message message) {
    Context context = contexts.openReceiver(base, message);
    saturate();
    return context;
  }

  /** What a complete concept set sends along an edge. */
  public Message getMessage(ConceptSet sender, EdgeLabel label) {
    return messages.getMessage(sender, label);
  }

  public int getContextCount() {
    return contexts.size();
  }

  public Context getContextById(int id) {
    return contexts.get(id);
  }

  /** The context of the atom if it has been saturated, or else null. */
  public Context findContext(int atom) {
    return contexts.findContext(atom);
  }

  /** Whether a context or a search has met the marker of a stronger bound. */
  public boolean isConjectureUsed() {
    return isConjectureUsed;
  }

  public void setConjectureUsed(boolean value) {
    isConjectureUsed = value;
  }

  public void noteAtomUse(int atom) {
    isConjectureUsed |= atom == clauses.getConjectureAtom();
  }

  /**
   * Runs the rules to their fixpoint. Refinement comes last, which avoids most interim contexts.
   */
  void saturate() {
    if (incomplete.isEmpty()) {
      return;
    }
    while (!queue.isEmpty() || !unrefined.isEmpty()) {
      while (!queue.isEmpty()) {
        process(queue.pop());
      }
      if (!withNewData.isEmpty()) {
        withNewData.forEach(this::applyDatatypeRule);
        withNewData.clear();
        continue;
      }
      List<Context> round = unrefined;
      unrefined = new ArrayList<>();
      round.forEach(this::applyRefinementRule);
    }
    propagateSearchFlags();
    for (Context context : incomplete) {
      context.isComplete = true;
      context.trim();
    }
    incomplete.clear();
  }

  void derive(Context context, int atom) {
    if (context.base == null || !context.base.contains(atom)) {
      insert(context, atom);
    }
  }

  List<Context> takeChangedContexts() {
    List<Context> taken = changed;
    changed = new ArrayList<>();
    return taken;
  }

  private void process(Context context) {
    if (!context.isAttached && !tryAttachToBase(context)) {
      return;
    }
    int countBefore = context.processedCount;
    while (context.hasUnprocessedAtoms()) {
      applyRules(context, context.atoms.get(context.processedCount++));
    }
    context.isQueued = false;
    budget.allocateAtoms(context.processedCount - countBefore);
  }

  /**
   * Subscribes a new context to its base, unless the base must be processed first: the context
   * would have to copy each atom that the base processes from then on.
   */
  private boolean tryAttachToBase(Context context) {
    Context base = (Context) context.base;
    if (base != null && (!base.isAttached || base.hasUnprocessedAtoms())) {
      queue.push(context);
      queue.push(base);
      return false;
    }
    context.isAttached = true;
    if (base != null && isMutable(base)) {
      base.extensions = (base.extensions == null ? new IntList() : base.extensions).add(context.id);
      context.needsSearch |= base.needsSearch;
      if (base.isContradictory) {
        insert(context, ClauseIndex.BOTTOM);
      }
    }
    return true;
  }

  private void applyRules(Context context, int atom) {
    applyInheritanceRule(context, atom);
    if (atom == ClauseIndex.BOTTOM) {
      applyBottomRule(context);
      return;
    }
    noteAtomUse(atom);
    context.indexAtom(atom, clauses);
    byte type = clauses.getType(atom);
    applyImplicationRule(context, atom, type);
    applyConjunctionRule(context, atom);
    if (type == ClauseIndex.ALL) {
      applyUniversalRule(context, atom);
    } else if (type == ClauseIndex.SOME) {
      applyExistentialRule(context, atom);
    } else {
      if (type == ClauseIndex.DATA && !context.needsDataCheck) {
        context.needsDataCheck = true;
        withNewData.add(context);
      }

      return;
    }
    if (clauses.sendsForward() && !context.needsRefinement) {
      context.needsRefinement = true;
      unrefined.add(context);
    }
  }

  /** An extension must combine a new atom of its base with its own, so it copies the atom. */
  private void applyInheritanceRule(Context context, int atom) {
    for (int i = 0; context.extensions != null && i < context.extensions.size(); i++) {
      insert(contexts.get(context.extensions.get(i)), atom);
    }
  }

  private void applyImplicationRule(Context context, int atom, byte type) {
    for (int implied : clauses.getImplied(atom)) {
      if (type != ClauseIndex.CLASS) {
        derive(context, implied);
      } else if (context.base == null || !context.base.contains(implied)) {
        enqueue(context, implied);
      }
    }
  }

  private void applyConjunctionRule(Context context, int atom) {
    if (clauses.getPartners(atom).length > 0) {
      context.findPartners(atom, clauses, partners);
      while (!partners.isEmpty()) {
        derive(context, clauses.getConjunction(atom, partners.pop()));
      }
    }
  }

  private void applyBottomRule(Context context) {
    context.isContradictory = true;
    for (Channel channel : context.channels) {
      if (channel != null) {
        sendToPredecessors(channel, ClauseIndex.BOTTOM);
      }
    }
  }

  private void applyUniversalRule(Context context, int all) {
    for (Channel channel : context.channels) {
      int sentAtom = channel == null ? ClauseIndex.NONE : clauses.getSentAtom(all, channel.letter);
      if (sentAtom != ClauseIndex.NONE) {
        channel.addSentAtom(sentAtom);
        channel.message = null;
        sendToPredecessors(channel, sentAtom);
      }
    }
  }

  private void applyExistentialRule(Context context, int some) {
    int letter = clauses.getRole(some);
    Context successor = contexts.openContext(clauses.getFiller(some));
    recordEdge(context, some, successor);
    // Every successor has the top context as its base, which may have something to send.
    if (!top.isComplete || !top.getOwnUniversals().isEmpty()) {
      Channel outgoing = context.getChannel(letter, clauses);
      if (outgoing.refinedMessage == null) {
        outgoing.refinedMessage = messages.empty;
        addEdge(context, letter, top);
      }
    }
    addEdges(context, letter, successor, top);
  }

  private void recordEdge(Context context, int some, Context successor) {
    if (log != null) {
      log.recordEdge(context, some, successor);
    }
  }

  /** Derives what the theory of datatypes implies without a choice. */
  private void applyDatatypeRule(Context context) {
    context.needsDataCheck = false;
    context.hasDataChoice = false;
    if (context.isContradictory) {
      return;
    }
    budget.checkLimits();
    for (int[] problem : DataProblems.find(context, context.base, clauses)) {
      for (DataClause clause : clauses.getData().theory.findViolatedClauses(problem)) {
        if (clause.tests.length > 1) {
          context.hasDataChoice = true;
        } else {
          derive(context, clause.tests.length == 0 ? ClauseIndex.BOTTOM : clause.tests[0]);
        }
      }
    }
  }

  /** Adds edges to the successors that result from what the context now sends. */
  private void applyRefinementRule(Context context) {
    context.needsRefinement = false;
    if (context.isContradictory) {
      return;
    }
    budget.checkLimits();
    redundantExistentials.mark(context);
    List<Channel> refinedChannels = new ArrayList<>();
    ConceptSet floor = context.getOwnUniversals().isEmpty() ? context.base : null;
    for (ConceptSet layer = context; layer != floor; layer = layer.base) {
      IntList existentials = layer.getOwnExistentials();
      for (int i = 0; i < existentials.size(); i++) {
        if (layer.isExistentialRedundant(i)) {
          continue;
        }
        int some = existentials.get(i);
        int letter = clauses.getRole(some);
        if (clauses.getFiller(some) == ClauseIndex.SELF) {
          applySelfRule(context, letter);
          continue;
        }
        Channel channel = context.getChannel(letter, clauses);
        // The edges of the base suffice unless this layer sends more along them.
        if (layer == context || !channel.sentAtoms.isEmpty()) {
          Message message = messages.getMessage(context, letter);
          boolean isNewEdge = layer == context && i >= context.refinedCount;
          if (message != messages.empty && (message != channel.refinedMessage || isNewEdge)) {
            refinedChannels.add(channel);
            Context filler = contexts.openContext(clauses.getFiller(some));
            Context successor = contexts.openReceiver(filler, message);
            recordEdge(context, some, successor);
            boolean hasInheritedEdge =
                layer != context
                    && message.hasWidespreadPartOf(messages.getMessage(context.base, letter));
            addEdges(
                context,
                letter,
                successor,
                hasInheritedEdge ? contexts.openReceiver(filler, message.widespreadPart) : filler);
          }
        }
      }
    }
    refinedChannels.forEach(
        channel -> channel.refinedMessage = messages.getMessage(context, channel.letter));
    context.refinedCount = context.getOwnExistentials().size();
  }

  /** Adds an edge to each layer of the successor above {@code floor}. */
  private void addEdges(Context context, int letter, Context successor, Context floor) {
    for (ConceptSet layer = successor; layer != floor; layer = layer.base) {
      addEdge(context, letter, (Context) layer);
    }
  }

  /** An element with a loop receives its own messages, in both directions. */
  private void applySelfRule(Context context, int letter) {
    for (int direction : new int[] {letter, clauses.roles.getInverse(letter)}) {
      for (int atom : messages.getMessage(context, direction).atoms) {
        derive(context, atom);
      }
    }
    for (int i = 0; i < clauses.loopTests.size(); i += 2) {
      if (clauses.roles.implies(letter, clauses.loopTests.get(i))) {
        derive(context, clauses.loopTests.get(i + 1));
      }
    }
  }

  /** Subscribes to what the successor's own layer sends back; its base has a separate edge. */
  private void addEdge(Context context, int letter, Context successor) {
    Channel channel = successor.getChannel(clauses.roles.getInverse(letter), clauses);
    if (isMutable(successor)) {
      channel.addPredecessor(context.id);
    }
    if (successor.isContradictory) {
      derive(context, ClauseIndex.BOTTOM);
      return;
    }
    for (int i = 0; i < channel.sentAtoms.size(); i++) {
      derive(context, channel.sentAtoms.get(i));
    }
    context.needsSearch |= successor.needsSearch;
  }

  private void sendToPredecessors(Channel channel, int atom) {
    for (int i = 0; i < channel.predecessors.size(); i++) {
      derive(contexts.get(channel.predecessors.get(i)), atom);
    }
  }

  /** Within a scope, a context from outside it never changes, so it needs no subscribers. */
  private boolean isMutable(Context context) {
    return context.scopeDepth == undoLog.getDepth();
  }

  private void propagateSearchFlags() {
    for (Context context : incomplete) {
      context.needsSearch =
          context.needsSearch || context.hasDataChoice || context.isBeyondHorn(clauses);
      if (context.needsSearch) {
        queue.push(context);
      }
    }
    while (!queue.isEmpty()) {
      queue.pop().forEachDependent(this::setSearchFlag);
    }
  }

  private void setSearchFlag(int contextId) {
    Context context = contexts.get(contextId);
    if (!context.needsSearch && !context.isDiscarded) {
      reopen(context);
      context.needsSearch = true;
      queue.push(context);
    }
  }

  /** Takes note of a new context, which has yet to be saturated. */
  void schedule(Context context) {
    incomplete.add(context);
    context.isQueued = true;
    queue.push(context);
  }

  /** Forgets the work of a scope that was cancelled in the middle of a saturation. */
  void abandonWork() {
    incomplete.clear();
    unrefined.clear();
    withNewData.clear();
    queue.clear();
  }

  void insert(Context context, int atom) {
    if (enqueue(context, atom) && clauses.getType(atom) == ClauseIndex.CLASS) {
      context.derivedClasses.add(atom);
    }
  }

  private boolean enqueue(Context context, int atom) {
    if (context.isDiscarded || !context.atoms.insert(atom)) {
      return false;
    }
    if (log != null) {
      log.recordAtom(context, atom);
    }
    if (!context.isQueued) {
      reopen(context);
      context.isQueued = true;
      queue.push(context);
    }
    return true;
  }

  private void reopen(Context context) {
    if (context.isComplete) {
      if (context == top) {
        throw new RecompileException("the edit applies to every element");
      }
      context.isComplete = false;
      incomplete.add(context);
      changed.add(context);
    }
  }
}
