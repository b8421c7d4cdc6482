package org.r2o2.core.preprocess.problem;

/** What a component computes. */
public enum Task {
  CONSISTENCY,
  CLASSIFICATION,
  REALISATION
}
