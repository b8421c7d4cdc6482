package org.r2o2.io.rdf;

/** An RDF structure is incomplete or ambiguous. The catcher adds the document and the triple. */
public final class StructureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public StructureException(String message) {
    super(message, null, false, false);
  }
}
