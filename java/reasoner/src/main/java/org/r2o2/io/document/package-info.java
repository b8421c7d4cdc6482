/** What every syntax shares: decompressed and decoded content, limits, errors and diagnostics. */
package org.r2o2.io.document;
