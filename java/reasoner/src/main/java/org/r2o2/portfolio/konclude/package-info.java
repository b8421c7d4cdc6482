/** Konclude and its workarounds. */
package org.r2o2.portfolio.konclude;
