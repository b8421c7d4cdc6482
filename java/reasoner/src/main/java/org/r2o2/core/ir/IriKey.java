package org.r2o2.core.ir;

/** The key of a leaf whose IRI preprocessing interprets: a datatype, a facet or a built-in. */
public final class IriKey {
  private final Kind kind;
  private final String iri;

  public IriKey(Kind kind, String iri) {
    this.kind = kind;
    this.iri = iri;
  }

  public String getIri() {
    return iri;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof IriKey
        && kind == ((IriKey) other).kind
        && iri.equals(((IriKey) other).iri);
  }

  @Override
  public int hashCode() {
    return iri.hashCode();
  }
}
