/**
 * The plugin's tests and benchmark. They are an OSGi bundle that operates a real Protégé through
 * its menus and views; {@code scripts/protege.sh} runs them.
 */
package org.r2o2.protege.driver;
