package org.r2o2;

import org.semanticweb.owlapi.reasoner.OWLReasonerRuntimeException;

/** No trusted component answered, or two of them disagreed. */
public final class NoAnswerException extends OWLReasonerRuntimeException {
  private static final long serialVersionUID = 1;

  public NoAnswerException(String message) {
    super(message);
  }
}
