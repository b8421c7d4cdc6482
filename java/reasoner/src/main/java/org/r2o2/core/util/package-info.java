/** Primitive collections, graphs, threads and cancellation, with no knowledge of ontologies. */
package org.r2o2.core.util;
