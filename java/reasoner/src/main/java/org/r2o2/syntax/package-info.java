/** Parses and renders single expressions and axioms in Manchester syntax, with labels as names. */
package org.r2o2.syntax;
