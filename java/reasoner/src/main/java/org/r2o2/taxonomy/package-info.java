/**
 * Immutable hierarchies of classes and properties, and the answers of components that hold them.
 */
package org.r2o2.taxonomy;
