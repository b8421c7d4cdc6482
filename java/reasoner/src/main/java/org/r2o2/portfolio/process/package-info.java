/** Child processes: their input syntax, their lifetime and their memory limit. */
package org.r2o2.portfolio.process;
