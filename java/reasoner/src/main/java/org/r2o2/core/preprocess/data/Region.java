package org.r2o2.core.preprocess.data;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.datatypes.Cardinality;
import org.r2o2.core.datatypes.DataValue;
import org.r2o2.core.datatypes.ValueSet;

/** A non-empty set of values that agree on every atom of a {@link Partition}. */
final class Region {
  /** For a sampled region that only members occupy, the empty set. */
  final ValueSet values;

  /** The values in it that literals denote. */
  final List<DataValue> members = new ArrayList<>();

  /** The indexes of the atoms that contain the region. */
  final BitSet atoms;

  /** Enough conditions to define the region; none for a sampled one. */
  final List<Integer> conditions;

  Region(ValueSet values, BitSet atoms, List<Integer> conditions) {
    this.values = values;
    this.atoms = atoms;
    this.conditions = conditions;
  }

  /** The part of the region that satisfies one more condition. */
  Region narrow(ValueSet part, int condition) {
    BitSet containing = (BitSet) atoms.clone();
    containing.set(Math.abs(condition), condition > 0);
    List<Integer> extended = new ArrayList<>(conditions);
    extended.add(condition);
    return new Region(part, containing, extended);
  }

  /** The number of values that no literal denotes, up to a limit. */
  Cardinality countAnonymousValues(Cardinality limit) {
    return values.countUpTo(limit.add(Cardinality.of(members.size()))).subtract(members.size());
  }
}
