/**
 * The independent check of the models that the search builds. It shares the clauses and the model's
 * data types with the search, and none of its reasoning. docs/calculus.md says what it covers.
 */
package org.r2o2.core.modelcheck;
