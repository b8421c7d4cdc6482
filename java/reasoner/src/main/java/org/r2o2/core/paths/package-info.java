/**
 * Evaluates object properties on the individuals, by walking their automata along the edges of a
 * model or along those that every model has.
 */
package org.r2o2.core.paths;
