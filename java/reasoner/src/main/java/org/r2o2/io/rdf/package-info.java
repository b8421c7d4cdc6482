/** RDF graphs, the reserved vocabularies, and the readers for RDF/XML and the Turtle family. */
package org.r2o2.io.rdf;
