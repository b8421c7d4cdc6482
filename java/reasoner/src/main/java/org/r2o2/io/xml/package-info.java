/** An XML parser that reads no external entity, and the OWL/XML reader. */
package org.r2o2.io.xml;
