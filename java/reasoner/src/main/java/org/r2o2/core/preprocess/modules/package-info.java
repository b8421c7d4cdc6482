/** Module extraction by syntactic bottom-locality. */
package org.r2o2.core.preprocess.modules;
