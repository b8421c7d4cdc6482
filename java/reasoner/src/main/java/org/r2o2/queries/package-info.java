/**
 * Answers the queries of the OWL API on a {@link org.r2o2.queries.KnowledgeBase}. Each goes to the
 * live engine first. What that cannot certify is reduced to a consistency test, a classification or
 * a realisation with a few extra axioms, which the portfolio answers under its trust rules.
 */
package org.r2o2.queries;
