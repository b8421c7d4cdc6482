/** Translates the RDF graphs of an imports closure into OWL axioms. */
package org.r2o2.io.rdfmapping;
