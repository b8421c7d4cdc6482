package org.r2o2.io.functional;

import org.r2o2.core.ir.Kind;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLObject;

/** A distinct keyword, name or IRI of a document, with the meanings that have been resolved. */
final class Token {
  final byte[] bytes;
  final int hash;

  /** Null unless the token is a keyword that {@link TermParser} knows. */
  Constructor constructor;

  IRI iri;

  /** The kind for which {@link #leaf} is valid; a punned name is resolved at each change. */
  Kind leafKind;

  int leaf;

  /** The annotation property, datatype or anonymous individual that it last denoted, or null. */
  OWLObject object;

  Token(byte[] bytes, int hash) {
    this.bytes = bytes;
    this.hash = hash;
  }

  boolean isBlankNode() {
    return bytes.length > 2 && bytes[0] == '_' && bytes[1] == ':';
  }
}
