package org.r2o2.core.ir;

/**
 * The key of a literal. Literals are compared as text, so 0.0 differs from -0.0 and NaN equals
 * itself, which does not hold for the OWL API's literals.
 */
public final class Literal {
  private final String lexicalForm;
  private final String language;
  private final int datatype;
  private final Object source;

  /**
   * What the datatype library has parsed the text as; null until then. Threads may race to set it.
   */
  public Object cachedValue;

  /**
   * Creates a key.
   *
   * @param language the language tag, or an empty string
   * @param datatype the term of the datatype
   * @param source the caller's object for the literal, or null; it takes no part in comparisons
   */
  public Literal(String lexicalForm, String language, int datatype, Object source) {
    this.lexicalForm = lexicalForm;
    this.language = language;
    this.datatype = datatype;
    this.source = source;
  }

  public String getLexicalForm() {
    return lexicalForm;
  }

  public String getLanguage() {
    return language;
  }

  public int getDatatype() {
    return datatype;
  }

  public Object getSource() {
    return source;
  }

  @Override
  public boolean equals(Object other) {
    if (!(other instanceof Literal)) {
      return false;
    }
    Literal literal = (Literal) other;
    return datatype == literal.datatype
        && lexicalForm.equals(literal.lexicalForm)
        && language.equals(literal.language);
  }

  @Override
  public int hashCode() {
    return 31 * (31 * lexicalForm.hashCode() + language.hashCode()) + datatype;
  }

  @Override
  public String toString() {
    return source == null ? '"' + lexicalForm + '"' : source.toString();
  }
}
