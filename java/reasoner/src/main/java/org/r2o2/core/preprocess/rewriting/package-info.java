/** The traversals from which all preprocessing passes are built, and their shared types. */
package org.r2o2.core.preprocess.rewriting;
