package org.r2o2.core.ir;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import java.util.Arrays;
import org.r2o2.core.util.IntList;

/** Builds terms in a table, and simplifies Boolean constants and double negations on the way. */
public final class TermFactory {
  private final TermTable terms;

  public TermFactory(TermTable terms) {
    this.terms = terms;
  }

  /** The intersection of any number of class expressions. */
  public int and(int... operands) {
    return createJunction(Kind.AND, operands, THING, NOTHING);
  }

  /** The union of any number of class expressions. */
  public int or(int... operands) {
    return createJunction(Kind.OR, operands, NOTHING, THING);
  }

  public int not(int operand) {
    if (operand == THING || operand == NOTHING) {
      return operand == THING ? NOTHING : THING;
    }
    return terms.getKind(operand) == Kind.NOT
        ? terms.getOperand(operand, 0)
        : terms.intern(Kind.NOT, operand);
  }

  public int some(int property, int filler) {
    return terms.intern(Kind.SOME, property, filler);
  }

  public int all(int property, int filler) {
    return terms.intern(Kind.ALL, property, filler);
  }

  public int oneOf(int individual) {
    return terms.intern(Kind.ONE_OF, individual);
  }

  /** The class of the elements that have any value for the data property. */
  public int someValue(int dataProperty) {
    return terms.intern(Kind.DATA_SOME, dataProperty, TOP_DATATYPE);
  }

  /** The core form of {@code DataHasValue}. */
  public int hasLiteral(int dataProperty, int literal) {
    return terms.intern(Kind.DATA_SOME, dataProperty, terms.intern(Kind.DATA_ONE_OF, literal));
  }

  /** The intersection of any number of data ranges. */
  public int dataAnd(int... operands) {
    return operands.length == 0 ? TOP_DATATYPE : createSet(Kind.DATA_AND, operands);
  }

  /** The union of any number of data ranges. */
  public int dataOr(int... operands) {
    return operands.length == 0 ? dataNot(TOP_DATATYPE) : createSet(Kind.DATA_OR, operands);
  }

  public int dataNot(int operand) {
    return terms.intern(Kind.DATA_NOT, operand);
  }

  public int inverse(int property) {
    return isInverse(property)
        ? terms.getOperand(property, 0)
        : terms.intern(Kind.INVERSE, property);
  }

  public boolean isInverse(int property) {
    return terms.getKind(property) == Kind.INVERSE;
  }

  /** The named property of a property expression. */
  public int getNamedProperty(int property) {
    return isInverse(property) ? terms.getOperand(property, 0) : property;
  }

  /** The operands of an intersection, with nested intersections flattened. */
  public int[] getConjuncts(int expression) {
    return terms.getKind(expression) == Kind.AND
        ? Arrays.stream(terms.getOperands(expression))
            .flatMap(operand -> Arrays.stream(getConjuncts(operand)))
            .toArray()
        : new int[] {expression};
  }

  public int subClassOf(int subclass, int superclass) {
    return terms.intern(Kind.SUBCLASS_OF, subclass, superclass);
  }

  public int classAssertion(int type, int individual) {
    return terms.intern(Kind.CLASS_ASSERTION, type, individual);
  }

  /** An object property assertion in the core form, which has a named property. */
  public int objectAssertion(int property, int subject, int object) {
    return isInverse(property)
        ? terms.intern(Kind.OBJECT_ASSERTION, inverse(property), object, subject)
        : terms.intern(Kind.OBJECT_ASSERTION, property, subject, object);
  }

  /** A datatype, facet or built-in. */
  public int internIri(Kind kind, String iri) {
    return terms.internLeaf(kind, new IriKey(kind, iri));
  }

  /** A literal without a language tag. */
  public int internLiteral(String lexicalForm, int datatype) {
    return terms.internLeaf(Kind.LITERAL, new Literal(lexicalForm, "", datatype, null));
  }

  private int createJunction(Kind kind, int[] operands, int neutral, int absorbing) {
    IntList remaining = new IntList();
    for (int operand : operands) {
      if (operand == absorbing) {
        return absorbing;
      }
      if (operand != neutral) {
        remaining.add(operand);
      }
    }
    return remaining.isEmpty() ? neutral : createSet(kind, remaining.toArray());
  }

  private int createSet(Kind kind, int[] operands) {
    for (int operand : operands) {
      if (operand != operands[0]) {
        return terms.intern(kind, operands);
      }
    }
    return operands[0];
  }
}
