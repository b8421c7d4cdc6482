/**
 * R2O2 as an OWL API reasoner. {@link org.r2o2.R2O2ReasonerFactory} creates one, and {@link
 * org.r2o2.R2O2Configuration} holds its settings.
 *
 * <pre>{@code
 * OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(ontology);
 * Node<OWLClass> unsatisfiable = reasoner.getUnsatisfiableClasses();
 * reasoner.dispose();
 * }</pre>
 *
 * <p>R2O2 logs through SLF4J and prints nothing. Its threads are daemons, and its child processes
 * end with the application.
 */
package org.r2o2;
