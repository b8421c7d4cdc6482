package org.r2o2.queries;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLObject;

/** The position of a class expression or a property among the named ones. */
public final class TaxonomyPosition<E extends OWLObject> {
  private final Taxonomy<E> taxonomy;
  private final E member;

  /** Query concepts that were classified with the named members, and that no answer may show. */
  private final Set<E> hiddenMembers;

  TaxonomyPosition(Taxonomy<E> taxonomy, E member, Set<E> hiddenMembers) {
    this.taxonomy = taxonomy;
    this.member = member;
    this.hiddenMembers = hiddenMembers;
  }

  /** The position of a named class or property, which may be one that the ontology lacks. */
  static <E extends OWLObject> TaxonomyPosition<E> of(Taxonomy<E> taxonomy, E member) {
    if (taxonomy.contains(member)) {
      return new TaxonomyPosition<>(taxonomy, member, Set.of());
    }
    List<E> members = new ArrayList<>(taxonomy.equivalents(taxonomy.top()));
    members.addAll(taxonomy.equivalents(taxonomy.bottom()));
    members.add(member);
    TaxonomyBuilder<E> builder = new TaxonomyBuilder<>(taxonomy.top(), taxonomy.bottom(), members);
    for (E end : List.of(taxonomy.top(), taxonomy.bottom())) {
      taxonomy.equivalents(end).forEach(equivalent -> builder.addEquivalence(end, equivalent));
    }
    return new TaxonomyPosition<>(builder.build(), member, Set.of());
  }

  public List<E> getEquivalents() {
    return removeHidden(taxonomy.equivalents(member));
  }

  /** The groups above; unless {@code isStrict}, the equivalents are the lowest of them. */
  public List<List<E>> getAncestors(boolean isDirect, boolean isStrict) {
    return getRelatives(taxonomy::above, isDirect, isStrict);
  }

  /** The groups below; unless {@code isStrict}, the equivalents are the highest of them. */
  public List<List<E>> getDescendants(boolean isDirect, boolean isStrict) {
    return getRelatives(taxonomy::below, isDirect, isStrict);
  }

  private List<List<E>> getRelatives(
      BiFunction<E, Boolean, List<List<E>>> direction, boolean isDirect, boolean isStrict) {
    boolean includesEquivalents = !isStrict && !getEquivalents().isEmpty();
    List<List<E>> groups =
        includesEquivalents && isDirect
            ? new ArrayList<>()
            : getStrictRelatives(direction, member, isDirect);
    if (includesEquivalents) {
      groups.add(getEquivalents());
    }
    return groups;
  }

  private List<List<E>> getStrictRelatives(
      BiFunction<E, Boolean, List<List<E>>> direction, E start, boolean isDirect) {
    List<List<E>> groups = direction.apply(start, isDirect);
    if (hiddenMembers.isEmpty()) {
      return groups;
    }
    if (isDirect && groups.stream().anyMatch(group -> removeHidden(group).isEmpty())) {
      // Another query concept is in between, so the nearest named groups are further away.
      List<List<E>> nearest = getStrictRelatives(direction, start, false);
      for (List<E> group : new ArrayList<>(nearest)) {
        nearest.removeAll(getStrictRelatives(direction, group.get(0), false));
      }
      return nearest;
    }
    return groups.stream()
        .map(this::removeHidden)
        .filter(group -> !group.isEmpty())
        .collect(Collectors.toList());
  }

  private List<E> removeHidden(List<E> group) {
    return hiddenMembers.isEmpty()
        ? group
        : group.stream()
            .filter(entity -> !hiddenMembers.contains(entity))
            .collect(Collectors.toList());
  }
}
