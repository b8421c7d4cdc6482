/**
 * A tableau for ALCH with absorption, semantic branching, backjumping and satisfiability caching.
 * Its branching heuristic is pluggable, and the default one uses a policy trained by Q-learning. It
 * shares no search code with the saturation engine. docs/qtableau.md describes both parts.
 */
package org.r2o2.qtableau;
