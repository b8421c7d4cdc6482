package org.r2o2.syntax;

import org.r2o2.io.manchester.TermParser;
import org.semanticweb.owlapi.model.EntityType;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLClassExpression;

/** Parses a class expression in Manchester syntax whose names may be labels. */
public final class ExpressionParser {
  private ExpressionParser() {}

  /**
   * Returns the class that the whole of {@code text} names, or else the expression that it spells.
   *
   * @throws BadInputException if it is neither
   */
  public static OWLClassExpression parse(String text, Vocabulary vocabulary) {
    OWLClass namedClass = vocabulary.findEntity(text, EntityType.CLASS);
    if (namedClass != null) {
      return namedClass;
    }
    QueryNames names = new QueryNames(vocabulary);
    return QueryNames.parseQuery(
        text,
        tokens -> {
          // Two adjacent names are an unknown label, or else a property and a misspelt keyword.
          if (QueryNames.isNameToken(tokens.peek(0))
              && QueryNames.isNameToken(tokens.peek(1))
              && !tokens.matches(1, "onlysome")
              && !names.hasType(tokens.peek(0), EntityType.OBJECT_PROPERTY)
              && !names.hasType(tokens.peek(0), EntityType.DATA_PROPERTY)) {
            return vocabulary.getEntity(text, EntityType.CLASS);
          }
          OWLClassExpression expression = new TermParser(tokens, names).parseClassExpression();
          tokens.expect("");
          return expression;
        });
  }
}
