/** Evaluates SPARQL with Apache Jena's ARQ. No other package loads Jena, which starts slowly. */
package org.r2o2.bridge.sparql;
