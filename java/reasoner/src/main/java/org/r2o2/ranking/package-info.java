/**
 * Reads the model directory that {@code r2o2 train} writes. {@link org.r2o2.ranking.Models} ranks
 * components from an ontology's metrics with ONNX Runtime, and {@link org.r2o2.ranking.Schedule}
 * holds the tuned settings of the race. docs/models.md describes the format.
 */
package org.r2o2.ranking;
