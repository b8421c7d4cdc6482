/** The reader for OWL 2 functional syntax. */
package org.r2o2.io.functional;
