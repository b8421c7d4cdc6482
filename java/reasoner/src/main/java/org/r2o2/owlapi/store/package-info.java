/**
 * Ontologies whose axioms are rows of a term table, and become OWL API objects only on request.
 * Loading and reasoning over a large file then need neither those objects nor their indexes.
 */
package org.r2o2.owlapi.store;
