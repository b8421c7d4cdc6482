/** TrOWL's approximation of an ontology in EL. */
package org.r2o2.portfolio.trowl;
