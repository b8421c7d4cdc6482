/** FaCT++, its Java port JFact, and their workarounds. */
package org.r2o2.portfolio.fact;
