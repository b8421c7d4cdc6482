/** Turns entailed assertions into triples, and streams those to a file or into columns. */
package org.r2o2.bridge.triples;
