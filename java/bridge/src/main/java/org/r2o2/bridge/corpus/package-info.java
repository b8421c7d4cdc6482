/** Helps Python to derive and to profile training ontologies. */
package org.r2o2.bridge.corpus;
