/** The OWL API manager and data factory that the readers fill and the writers render. */
package org.r2o2.io.manager;
