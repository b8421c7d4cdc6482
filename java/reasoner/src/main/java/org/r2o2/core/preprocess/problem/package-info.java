/** A reasoning task on interned axioms, and the constructs that those axioms use. */
package org.r2o2.core.preprocess.problem;
