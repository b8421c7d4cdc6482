/** Computes justifications, proofs, counterexamples, root unsatisfiable classes and repairs. */
package org.r2o2.explain;
