/** Follows the derivations of a recorded saturation back to the input axioms. */
package org.r2o2.core.tracing;
