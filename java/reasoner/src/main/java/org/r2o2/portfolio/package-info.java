/**
 * Selects, orders and races the components that can answer a problem. The subpackages are layered:
 * component, process, worker, delegate, one package for each component, and race.
 */
package org.r2o2.portfolio;
