package org.r2o2.portfolio.sriq;

import static org.r2o2.core.ir.TermTable.NOTHING;
import static org.r2o2.core.ir.TermTable.THING;

import java.util.HashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.rewriting.AxiomRewriter;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntSet;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.OwlToTerms;

/**
 * Names each restriction inside a filler, and each that constrains all successors unless it is one
 * side of an inclusion between classes. The classes of an element then determine what it demands of
 * its neighbours and offers to them. Every class in the result has a key, so that an answer can
 * cover it.
 */
final class RestrictionNames extends AxiomRewriter {
  private final OwlToTerms toTerms;
  private final Map<Integer, Integer> namesByExpression = new HashMap<>();
  private final IntSet definitions = new IntSet();
  private final IntSet classes = new IntSet();

  /** Whether even a restriction that only requires successors needs a name. */
  private boolean namesExistentials;

  RestrictionNames(TermTable terms, CancellationToken cancellation) {
    super(terms, cancellation);
    toTerms = new OwlToTerms(terms);
  }

  /** The classes of the rewritten axioms, without owl:Thing and owl:Nothing. */
  int[] getClasses() {
    return classes.toArray();
  }

  @Override
  protected void rewriteAxiom(int axiom) {
    boolean isInclusion = terms.getKind(axiom) == Kind.SUBCLASS_OF;
    int subclass = terms.getOperand(axiom, 0);
    namesExistentials = true;
    if (isInclusion && isUniversal(terms.getOperand(axiom, 1), true)) {
      emitSubClassOf(rewrite(subclass, false), rewriteFiller(terms.getOperand(axiom, 1), true));
    } else if (isInclusion && isUniversal(subclass, false)) {
      emitSubClassOf(rewriteFiller(subclass, false), rewrite(terms.getOperand(axiom, 1), true));
    } else {
      namesExistentials = false;
      super.rewriteAxiom(axiom);
    }
  }

  @Override
  protected int rewriteExpression(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    if (kind == Kind.CLASS && expression != THING && expression != NOTHING) {
      int keyedClass = terms.getKey(expression) == null ? getName(expression) : expression;
      classes.insert(keyedClass);
      return keyedClass;
    }
    if (!isRestriction(kind)) {
      return super.rewriteExpression(expression, positive);
    }
    int rebuilt = rewriteFiller(expression, positive);
    if (!namesExistentials && kind.isExistential(positive)) {
      return rebuilt;
    }
    int name = getName(rebuilt);
    classes.insert(name);
    int definition = factory.subClassOf(positive ? name : rebuilt, positive ? rebuilt : name);
    if (definitions.insert(definition)) {
      emit(definition);
    }
    return name;
  }

  private int rewriteFiller(int restriction, boolean positive) {
    boolean outerSetting = namesExistentials;
    namesExistentials = true;
    int rebuilt = super.rewriteExpression(restriction, positive);
    namesExistentials = outerSetting;
    return rebuilt;
  }

  private boolean isUniversal(int expression, boolean positive) {
    Kind kind = terms.getKind(expression);
    return isRestriction(kind) && !kind.isExistential(positive);
  }

  private static boolean isRestriction(Kind kind) {
    return kind == Kind.SELF || kind.isObjectRestriction();
  }

  private int getName(int expression) {
    return namesByExpression.computeIfAbsent(
        expression, key -> toTerms.convert(FreshEntities.createQueryClass()));
  }
}
