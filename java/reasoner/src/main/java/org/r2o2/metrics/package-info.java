/**
 * The 91 ontology metrics that are the input of the ranking models. {@link
 * org.r2o2.metrics.Metrics} builds a graph of the ontology's terms in one pass over the axioms, and
 * measures it. docs/metrics.md defines each metric.
 */
package org.r2o2.metrics;
