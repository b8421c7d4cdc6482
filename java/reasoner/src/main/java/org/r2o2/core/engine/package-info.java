/**
 * The reasoning tasks on one long-lived {@link org.r2o2.core.engine.Engine}. Saturation and failed
 * searches prove what holds; checked models show what does not. A query adds clauses in a scope
 * that is rolled back, and an edit changes only what depends on it.
 */
package org.r2o2.core.engine;
