/** Runs several components on one problem until one answers, or two agree. */
package org.r2o2.portfolio.race;
