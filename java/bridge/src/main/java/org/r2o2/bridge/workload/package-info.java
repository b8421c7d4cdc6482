/**
 * The query and edit workloads of {@code r2o2 bench}: generates seeded operations for an ontology,
 * and times them on any {@code OWLReasoner}.
 */
package org.r2o2.bridge.workload;
