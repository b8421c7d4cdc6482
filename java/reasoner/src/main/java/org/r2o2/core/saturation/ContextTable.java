package org.r2o2.core.saturation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.clauses.ClauseIndex;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.LongIntMap;
import org.r2o2.core.util.UndoLog;

/** Interns contexts. One that it opens is incomplete until the {@link Saturator} has run. */
final class ContextTable {
  private final Saturator saturator;
  private final ClauseIndex clauses;
  private final UndoLog undoLog;
  private final ContextLayering layering;
  private final List<Context> contexts = new ArrayList<>();
  private final Map<IntArrayKey, Context> extensions = new HashMap<>();

  /** By the ids of a context and a message, the id of the context that results. */
  private final LongIntMap receivers = new LongIntMap();

  private Context[] contextsByAtom;

  ContextTable(Saturator saturator) {
    this.saturator = saturator;
    clauses = saturator.clauses;
    undoLog = clauses.undoLog;
    layering = new ContextLayering(clauses);
    contextsByAtom = new Context[clauses.size()];
  }

  int size() {
    return contexts.size();
  }

  Context get(int id) {
    return contexts.get(id);
  }

  /** Returns null if the atom's context has not been opened. */
  Context findContext(int atom) {
    return atom < contextsByAtom.length ? contextsByAtom[atom] : null;
  }

  Context createTop() {
    contextsByAtom[ClauseIndex.TOP] = createContext(ClauseIndex.TOP, null);
    return contextsByAtom[ClauseIndex.TOP];
  }

  Context openReceiver(Context base, Message message) {
    if (message.atoms.length == 0) {
      return base;
    }
    long key = LongIntMap.packPair(base.id, message.id);
    int id = receivers.get(key);
    if (id != LongIntMap.ABSENT && !contexts.get(id).isDiscarded) {
      return contexts.get(id);
    }
    // The widespread atoms and their consequences get a layer that many receivers share.
    Context context =
        message.widespreadPart == null
            ? openExtension(base, message.atoms)
            : openExtension(openReceiver(base, message.widespreadPart), message.otherAtoms);
    undoLog.put(receivers, key, context.id);
    return context;
  }

  Context openExtension(Context base, int[] atoms) {
    IntList missing = new IntList();
    for (int atom : atoms) {
      if (!base.contains(atom)) {
        missing.add(atom);
      }
    }
    if (missing.isEmpty() || base.isContradictory) {
      return base;
    }
    int[] added = missing.toArray();
    IntArrayKey key = new IntArrayKey(base.id, 0, added);
    Context context = extensions.get(key);
    if (context == null || context.isDiscarded) {
      context = createContext(ClauseIndex.NONE, base);
      undoLog.put(extensions, key, context);
      for (int atom : added) {
        saturator.derive(context, atom);
      }
    }
    return context;
  }

  Context openContext(int atom) {
    if (atom >= contextsByAtom.length) {
      contextsByAtom = Arrays.copyOf(contextsByAtom, atom + atom / 2 + 16);
    }
    if (contextsByAtom[atom] == null || contextsByAtom[atom].isDiscarded) {
      int baseAtom = layering.getBaseAtom(atom);
      if (baseAtom == ClauseIndex.TOP) {
        contextsByAtom[atom] = createContext(atom, saturator.top);
        saturator.derive(contextsByAtom[atom], atom);
      } else {
        contextsByAtom[atom] = createContext(atom, openContext(baseAtom));
        saturator.insert(contextsByAtom[atom], atom);
      }
    }
    return contextsByAtom[atom];
  }

  private Context createContext(int coreAtom, Context base) {
    Context context = new Context(contexts.size(), coreAtom, base, clauses);
    contexts.add(context);
    saturator.schedule(context);
    if (undoLog.isRecording()) {
      undoLog.record(() -> deleteLastContext(context));
    }
    return context;
  }

  private void deleteLastContext(Context context) {
    contexts.remove(context.id);
    saturator.budget.releaseAtoms(context.processedCount);
    if (context.coreAtom != ClauseIndex.NONE) {
      contextsByAtom[context.coreAtom] = null;
    }
    if (!context.isComplete) {
      saturator.abandonWork();
    }
  }
}
