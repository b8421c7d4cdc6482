/** Resolves an IRI to a document, through XML catalogs, the file system or HTTP. */
package org.r2o2.io.resolver;
