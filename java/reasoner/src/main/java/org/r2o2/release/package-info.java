/**
 * The steps of an ontology's release, which the command line and the ROBOT plugin share: adding
 * inferences, removing redundant axioms, and comparing two versions.
 */
package org.r2o2.release;
