/**
 * Reasons about assertions in linear time, without a search node for any individual: individuals
 * point to shared contexts and elements. It gives up where that is no model.
 */
package org.r2o2.core.abox;
