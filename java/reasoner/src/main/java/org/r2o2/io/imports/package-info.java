/** Loads an imports closure: detects the syntax of each document and runs its reader. */
package org.r2o2.io.imports;
