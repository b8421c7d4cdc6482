/** Serializes axioms and replaces files atomically. */
package org.r2o2.io.output;
