/** R2O2's own engine as a component. */
package org.r2o2.portfolio.saturation;
