/**
 * Finite representations of models: a graph of individuals, each with a tree of unnamed elements
 * whose equal subtrees are shared. The search writes them, and the model checker reads them.
 */
package org.r2o2.core.model;
