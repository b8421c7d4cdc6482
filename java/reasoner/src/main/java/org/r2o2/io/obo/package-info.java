/** The reader for the OBO flat file format. */
package org.r2o2.io.obo;
