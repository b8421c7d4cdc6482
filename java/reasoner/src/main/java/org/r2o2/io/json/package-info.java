/** The readers for JSON-LD and OBO Graphs, which produce RDF graphs. */
package org.r2o2.io.json;
