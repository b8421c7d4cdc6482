/** The object property hierarchy, and the automata of the paths that property chains define. */
package org.r2o2.core.preprocess.roles;
