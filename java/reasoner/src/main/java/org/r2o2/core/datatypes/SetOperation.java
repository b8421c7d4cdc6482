package org.r2o2.core.datatypes;

import java.math.BigInteger;

/** The binary operations on sets. None of them adds an element that both operands lack. */
enum SetOperation {
  UNION,
  INTERSECTION,
  DIFFERENCE;

  boolean apply(boolean left, boolean right) {
    return this == UNION ? left || right : left && right == (this == INTERSECTION);
  }

  /** The operation on bit masks. */
  BigInteger apply(BigInteger left, BigInteger right) {
    if (this == UNION) {
      return left.or(right);
    }
    return this == INTERSECTION ? left.and(right) : left.andNot(right);
  }
}
