/** The parser of Manchester syntax, for documents and for queries, and the document writer. */
package org.r2o2.io.manchester;
