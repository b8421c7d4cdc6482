package org.r2o2.core.preprocess.rewriting;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;
import static org.r2o2.core.ir.TermTable.TOP_DATATYPE;

import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;

/** Recognizes the property axioms that the core language states as class inclusions and chains. */
public final class PropertyAxiomPatterns {
  private final TermTable terms;
  private final TermFactory factory;

  public PropertyAxiomPatterns(TermTable terms) {
    this.terms = terms;
    factory = new TermFactory(terms);
  }

  /** The derived kind that a core axiom expresses, or else its own kind. */
  public Kind match(int axiom) {
    Kind kind = terms.getKind(axiom);
    if (kind == Kind.SUBCLASS_OF) {
      int subclass = terms.getOperand(axiom, 0);
      int superclass = terms.getOperand(axiom, 1);
      return subclass == THING ? matchUniversal(superclass) : matchCondition(subclass, superclass);
    }
    boolean isTransitivity =
        kind == Kind.PROPERTY_CHAIN
            && terms.getOperandCount(axiom) == 3
            && terms.getOperand(axiom, 0) == terms.getOperand(axiom, 2)
            && terms.getOperand(axiom, 1) == terms.getOperand(axiom, 2);
    return isTransitivity ? Kind.TRANSITIVE : kind;
  }

  /** The named property of an axiom that matches a derived kind. */
  public int getProperty(int axiom) {
    int first = terms.getOperand(axiom, 0);
    if (terms.getKind(axiom) == Kind.PROPERTY_CHAIN) {
      return factory.getNamedProperty(first);
    }
    int restriction = first == THING ? terms.getOperand(axiom, 1) : first;
    return factory.getNamedProperty(terms.getOperand(restriction, 0));
  }

  /** The class expression or data range of an axiom that matches a domain or a range. */
  public int getDomainOrRange(int axiom) {
    int superclass = terms.getOperand(axiom, 1);
    return terms.getOperand(axiom, 0) == THING ? terms.getOperand(superclass, 1) : superclass;
  }

  /** The property of an object property domain, or the inverse of the property of a range. */
  public int getPropertyWithDomain(int axiom) {
    int property = getProperty(axiom);
    return match(axiom) == Kind.OBJECT_PROPERTY_RANGE ? factory.inverse(property) : property;
  }

  /** The axiom in its derived form, which delegates handle best; other axioms stay as they are. */
  public int restoreDerivedForm(int axiom) {
    Kind kind = match(axiom);
    if (kind == terms.getKind(axiom)) {
      return axiom;
    }
    switch (kind) {
      case OBJECT_PROPERTY_DOMAIN:
      case OBJECT_PROPERTY_RANGE:
      case DATA_PROPERTY_DOMAIN:
      case DATA_PROPERTY_RANGE:
        return terms.intern(kind, getProperty(axiom), getDomainOrRange(axiom));
      default:
        return terms.intern(kind, getProperty(axiom));
    }
  }

  private Kind matchUniversal(int superclass) {
    switch (terms.getKind(superclass)) {
      case ALL:
        return hasInverse(superclass) ? Kind.OBJECT_PROPERTY_DOMAIN : Kind.OBJECT_PROPERTY_RANGE;
      case DATA_ALL:
        return Kind.DATA_PROPERTY_RANGE;
      case SELF:
        return Kind.REFLEXIVE;
      case MAX:
        if (terms.getCardinality(superclass) != 1 || terms.getOperand(superclass, 1) != THING) {
          return Kind.SUBCLASS_OF;
        }
        return hasInverse(superclass) ? Kind.INVERSE_FUNCTIONAL : Kind.FUNCTIONAL;
      case DATA_MAX:
        return terms.getCardinality(superclass) == 1
                && terms.getOperand(superclass, 1) == TOP_DATATYPE
            ? Kind.DATA_FUNCTIONAL
            : Kind.SUBCLASS_OF;
      default:
        return Kind.SUBCLASS_OF;
    }
  }

  private Kind matchCondition(int subclass, int superclass) {
    Kind kind = terms.getKind(subclass);
    if (kind == Kind.SOME && terms.getOperand(subclass, 1) == THING) {
      return hasInverse(subclass) ? Kind.OBJECT_PROPERTY_RANGE : Kind.OBJECT_PROPERTY_DOMAIN;
    }
    if (kind == Kind.DATA_SOME && terms.getOperand(subclass, 1) == TOP_DATATYPE) {
      return Kind.DATA_PROPERTY_DOMAIN;
    }
    return kind == Kind.SELF && superclass == NOTHING ? Kind.IRREFLEXIVE : Kind.SUBCLASS_OF;
  }

  private boolean hasInverse(int restriction) {
    return factory.isInverse(terms.getOperand(restriction, 0));
  }
}
