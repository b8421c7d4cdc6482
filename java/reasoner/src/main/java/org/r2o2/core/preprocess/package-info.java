/**
 * Rewrites a problem into the language that components accept. {@link
 * org.r2o2.core.preprocess.PreparedProblem} applies the exact steps, {@link
 * org.r2o2.core.preprocess.EncodedProblem} those that may only give a bound, and {@link
 * org.r2o2.core.preprocess.IncrementalPreprocessor} repeats both for a later query or edit. The
 * subpackages are layered: rewriting, roles, problem, modules, data.
 */
package org.r2o2.core.preprocess;
