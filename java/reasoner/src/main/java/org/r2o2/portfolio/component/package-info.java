/** The interface of a component, its failures, and the rules that decide when it is trusted. */
package org.r2o2.portfolio.component;
