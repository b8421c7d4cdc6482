package org.r2o2.metrics;

import java.util.EnumSet;
import java.util.Set;

/** A property, an inverse or a chain, with what the axioms declare about it. */
final class PropertyNode extends Node {
  /** Named after their metrics, in order of precedence for a property that has several. */
  enum Characteristic {
    FUN,
    SYM,
    TRN,
    IFUN,
    ASYM,
    REFLE,
    IRREF
  }

  final Set<Characteristic> characteristics = EnumSet.noneOf(Characteristic.class);
  boolean hasInverse;
  boolean hasSuperproperty;
  boolean hasSubproperty;

  /** The number of class axioms and assertions that mention this property. */
  int useCount;

  /** The number of axioms that mention it in an anonymous superclass of a named class. */
  int superclassUseCount;

  /** The id of the last traversal that visited this node. */
  int lastTraversal;

  PropertyNode(Kind kind, boolean named) {
    super(kind, named);
  }
}
