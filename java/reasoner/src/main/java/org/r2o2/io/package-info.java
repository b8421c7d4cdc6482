/**
 * Loads and writes ontology files. This package is the public API, and its subpackages implement
 * it. They never depend on it: they throw DocumentException, which it rethrows as {@link
 * org.r2o2.io.BadInputException}.
 */
package org.r2o2.io;
