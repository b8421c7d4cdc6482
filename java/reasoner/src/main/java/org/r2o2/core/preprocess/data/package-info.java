/**
 * Removes the data values that cannot affect an answer, and encodes the others as objects or as
 * integers, so that no component needs general datatype reasoning.
 */
package org.r2o2.core.preprocess.data;
