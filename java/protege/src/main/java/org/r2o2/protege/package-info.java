/**
 * The reasoner plugin for Protégé. {@link org.r2o2.protege.ReasonerInfo} and {@link
 * org.r2o2.protege.PreferencesTab} are the extensions that {@code plugin.xml} declares.
 *
 * <p>Protégé queries its reasoner on the event dispatch thread, so {@code ResponsiveReasoner}
 * routes each call to an immutable class hierarchy, to a background queue or to a progress dialog.
 */
package org.r2o2.protege;
