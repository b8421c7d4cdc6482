/**
 * Exact set algebra for the OWL 2 datatype map and the calendar types of XML Schema 1.1.
 *
 * <p>{@link org.r2o2.core.datatypes.Datatype} parses literals into {@link
 * org.r2o2.core.datatypes.DataValue}s and turns datatypes and facets into {@link
 * org.r2o2.core.datatypes.ValueSet}s, which are closed under the Boolean operations and decide
 * membership, emptiness, subsumption and cardinality. All objects are immutable. The package
 * depends on no other part of R2O2 and not on the OWL API.
 */
package org.r2o2.core.datatypes;
