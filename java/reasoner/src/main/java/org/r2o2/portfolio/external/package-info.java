/** Reasoners that a user supplies as jars, which run in a worker on a class path of their own. */
package org.r2o2.portfolio.external;
