/** What the adapters of third-party reasoners share. */
package org.r2o2.portfolio.delegate;
