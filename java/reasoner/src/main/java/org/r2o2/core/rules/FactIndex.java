package org.r2o2.core.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.r2o2.core.builtins.BuiltIn;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.util.IntList;
import org.r2o2.core.util.UndoLog;

/** The relations of a {@link RuleSet}, with an id for each data value in them. */
public final class FactIndex {
  private final UndoLog undoLog;
  private final Relation[] relations;
  private final Map<DataValue, Integer> idsByValue = new HashMap<>();
  private final List<DataValue> values = new ArrayList<>();
  private final IntList literals = new IntList();

  /**
   * The first {@link #keyedCount} ids by {@link BuiltIn#getEqualityKey}; filled if a join needs it.
   */
  private final Map<Object, IntList> idsByEqualityKey = new HashMap<>();

  private int keyedCount;

  public FactIndex(RuleSet rules, UndoLog undoLog) {
    this.undoLog = undoLog;
    relations = new Relation[rules.readers.size()];
    Arrays.setAll(relations, unused -> new Relation(undoLog));
  }

  public Relation getRelation(int relation) {
    return relations[relation];
  }

  /** Returns the id of a value, and keeps the first term that spells it. */
  public int internValue(DataValue value, int literal) {
    Integer id = idsByValue.get(value);
    if (id == null) {
      id = values.size();
      undoLog.put(idsByValue, value, id);
      undoLog.add(values, value);
      undoLog.add(literals, literal);
      if (undoLog.isRecording()) {
        undoLog.record(() -> removeKey(value));
      }
    }
    return id;
  }

  /** A superset of the ids of the values that are swrlb:equal to this one. */
  IntList findEqualValues(DataValue value) {
    for (; keyedCount < values.size(); keyedCount++) {
      idsByEqualityKey
          .computeIfAbsent(BuiltIn.getEqualityKey(values.get(keyedCount)), unused -> new IntList())
          .add(keyedCount);
    }
    return idsByEqualityKey.getOrDefault(BuiltIn.getEqualityKey(value), new IntList());
  }

  private void removeKey(DataValue last) {
    if (keyedCount == values.size()) {
      keyedCount--;
      idsByEqualityKey.computeIfPresent(
          BuiltIn.getEqualityKey(last),
          (key, ids) -> {
            ids.pop();
            return ids.isEmpty() ? null : ids;
          });
    }
  }

  DataValue getValue(int id) {
    return values.get(id);
  }

  int getLiteral(int id) {
    return literals.get(id);
  }
}
