/**
 * The Java side of the Python package. Arguments are text, and replies are JSON or integer arrays,
 * because JPype is slow to wrap a class of the OWL API and slow to convert objects one by one.
 */
package org.r2o2.bridge;
