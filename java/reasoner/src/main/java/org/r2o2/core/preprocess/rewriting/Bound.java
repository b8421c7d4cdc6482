package org.r2o2.core.preprocess.rewriting;

/**
 * The direction in which a rewriting may err where no exact one exists. If the weaker and the
 * stronger version of an ontology give the same answer, that is the ontology's answer too.
 */
public enum Bound {
  /** Everything that the result entails, the original entails. */
  WEAKER,
  /** Everything that the original entails, the result entails. */
  STRONGER
}
