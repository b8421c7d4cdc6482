/** JVMs that run a component for the host and can be killed, and the protocol between the two. */
package org.r2o2.portfolio.worker;
