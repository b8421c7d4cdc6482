/** ELK and its workarounds. */
package org.r2o2.portfolio.elk;
