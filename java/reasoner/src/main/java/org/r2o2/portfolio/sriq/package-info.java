/** Answers problems with nominals or loops on reasoners that are reliable only without them. */
package org.r2o2.portfolio.sriq;
