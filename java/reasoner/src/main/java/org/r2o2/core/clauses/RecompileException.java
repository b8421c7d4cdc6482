package org.r2o2.core.clauses;

/** A query or an edit breaks a precondition of the compiled clauses; a new engine can handle it. */
public final class RecompileException extends IncompleteException {
  private static final long serialVersionUID = 1;

  private final boolean missingLetter;

  public RecompileException(String message) {
    this(message, false);
  }

  RecompileException(String message, boolean missingLetter) {
    super(message);
    this.missingLetter = missingLetter;
  }

  /** Whether the cause is an edge in a role that the chain automata have no letter for. */
  public boolean isMissingLetter() {
    return missingLetter;
  }
}
