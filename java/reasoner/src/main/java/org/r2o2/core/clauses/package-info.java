/**
 * The engine's normal form. {@link org.r2o2.core.clauses.Clausifier} translates terms into the
 * atoms and Horn clauses of a {@link org.r2o2.core.clauses.ClauseIndex}, to which queries and edits
 * append. The clause forms are defined in docs/calculus.md.
 */
package org.r2o2.core.clauses;
