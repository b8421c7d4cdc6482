package org.r2o2.queries;

import java.util.AbstractSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An immutable set as a base with two layers of changes, so that an edit is cheap and never copies
 * the base.
 */
final class OverlaySet<E> extends AbstractSet<E> {
  /** The recent layer is copied with each edit, and merged into the older one when large. */
  private static final int MIN_MERGE_SIZE = 128;

  private final Base<E> base;
  private final SetChange<E> older;
  private final SetChange<E> recent;

  /** Distinct elements, which are hashed only when membership is first tested. */
  private static final class Base<E> {
    private final Collection<E> elements;
    private volatile Set<E> index;

    Base(Collection<E> elements) {
      this.elements = elements;
      index = elements instanceof Set ? (Set<E>) elements : null;
    }

    boolean contains(Object element) {
      if (index == null) {
        index = new HashSet<>(elements);
      }
      return index.contains(element);
    }
  }

  /** Takes distinct elements, which must not change afterwards. */
  OverlaySet(Collection<E> elements) {
    this(new Base<>(elements), new SetChange<>(), new SetChange<>());
  }

  private OverlaySet(Base<E> base, SetChange<E> older, SetChange<E> recent) {
    this.base = base;
    this.older = older;
    this.recent = recent;
  }

  /** The set after a change, which adds only absent elements and removes only present ones. */
  OverlaySet<E> apply(SetChange<E> change) {
    if (change.size() == 0) {
      return this;
    }
    SetChange<E> total = concatenate(recent, change);
    // The threshold balances the cost of copying the two layers.
    return total.size() > Math.max(MIN_MERGE_SIZE, Math.sqrt(older.size()))
        ? new OverlaySet<>(base, concatenate(older, total), new SetChange<>())
        : new OverlaySet<>(base, older, total);
  }

  /** A new object with the net difference from the base. */
  SetChange<E> getChange() {
    return concatenate(older, recent);
  }

  @Override
  public boolean contains(Object element) {
    if (recent.added.contains(element) || recent.removed.contains(element)) {
      return recent.added.contains(element);
    }
    return older.added.contains(element)
        || !older.removed.contains(element) && base.contains(element);
  }

  @Override
  public int size() {
    return base.elements.size() + getGrowth(older) + getGrowth(recent);
  }

  @Override
  public Iterator<E> iterator() {
    if (older.size() == 0 && recent.size() == 0) {
      return Collections.unmodifiableCollection(base.elements).iterator();
    }
    return stream().iterator();
  }

  @Override
  public Stream<E> stream() {
    SetChange<E> change = getChange();
    return Stream.concat(
        base.elements.stream()
            .filter(element -> change.removed.isEmpty() || !change.removed.contains(element)),
        change.added.stream());
  }

  private static int getGrowth(SetChange<?> change) {
    return change.added.size() - change.removed.size();
  }

  private static <E> SetChange<E> concatenate(SetChange<E> first, SetChange<E> second) {
    SetChange<E> total =
        new SetChange<>(new LinkedHashSet<>(first.added), new LinkedHashSet<>(first.removed));
    total.append(second);
    return total;
  }
}
