/** The ALCH tableau with a learned branching heuristic as a component. */
package org.r2o2.portfolio.qtableau;
