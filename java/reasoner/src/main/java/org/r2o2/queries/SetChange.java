package org.r2o2.queries;

import java.util.LinkedHashSet;
import java.util.Set;

/** The net additions to a set and removals from it. */
final class SetChange<E> {
  final Set<E> added;
  final Set<E> removed;

  SetChange() {
    this(new LinkedHashSet<>(), new LinkedHashSet<>());
  }

  SetChange(Set<E> added, Set<E> removed) {
    this.added = added;
    this.removed = removed;
  }

  int size() {
    return added.size() + removed.size();
  }

  /** Records an element whose membership may have changed. */
  void record(E element, boolean wasPresent, boolean isPresent) {
    if (wasPresent != isPresent && !(isPresent ? removed : added).remove(element)) {
      (isPresent ? added : removed).add(element);
    }
  }

  void append(SetChange<E> later) {
    later.added.forEach(element -> record(element, false, true));
    later.removed.forEach(element -> record(element, true, false));
  }
}
