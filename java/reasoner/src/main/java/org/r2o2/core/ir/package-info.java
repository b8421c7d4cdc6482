/**
 * The intermediate representation (IR). Every entity, expression and axiom is interned once in a
 * {@link org.r2o2.core.ir.TermTable} and is an {@code int} from then on, so equal terms have equal
 * ids and an axiom's id can label a clause or a proof step.
 */
package org.r2o2.core.ir;
