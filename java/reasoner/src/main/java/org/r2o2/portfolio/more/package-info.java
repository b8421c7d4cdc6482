/** The MORe algorithm, which divides a classification between two components. */
package org.r2o2.portfolio.more;
