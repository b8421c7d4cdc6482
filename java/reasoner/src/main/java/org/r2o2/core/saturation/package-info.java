/**
 * Consequence-based saturation under the Horn clauses. Each {@link
 * org.r2o2.core.saturation.Context} holds what follows for an element with some given atoms. The
 * inference rules are the {@code apply...Rule} methods of {@link
 * org.r2o2.core.saturation.Saturator}.
 */
package org.r2o2.core.saturation;
