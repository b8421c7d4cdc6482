package org.r2o2.owlapi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.AxiomExpander;
import org.r2o2.core.preprocess.Normalizer;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClassExpression;
import org.semanticweb.owlapi.model.OWLEquivalentClassesAxiom;

/**
 * The part of some axioms that lies in EL++, without data and ranges. Equivalences and conjunctions
 * of superclasses are split first, so that one piece outside the fragment does not remove the
 * others.
 */
public final class ElFragment {
  private static final Set<Construct> ALLOWED_CONSTRUCTS =
      EnumSet.of(
          Construct.TRANSITIVITY,
          Construct.CHAIN,
          Construct.NOMINAL,
          Construct.ASSERTION,
          Construct.EQUALITY);

  private final TermTable inputTerms = new TermTable();
  private final TermsToOwl toOwl = new TermsToOwl(inputTerms);
  private final Map<OWLAxiom, List<OWLAxiom>> sourcesByPiece = new HashMap<>();
  private final Set<OWLAxiom> omittedAxioms = new HashSet<>();
  private final List<OWLAxiom> axioms;

  /** Takes logical axioms. */
  public ElFragment(Collection<? extends OWLAxiom> input, CancellationToken cancellation) {
    OwlToTerms toTerms = new OwlToTerms(inputTerms);
    for (OWLAxiom axiom : input) {
      cancellation.throwIfCancelled();
      splitAxiom(toTerms.convert(axiom), axiom);
    }
    List<OWLAxiom> pieces = new ArrayList<>(sourcesByPiece.keySet());
    Collections.sort(pieces);
    Problem sorted = OwlProblem.intern(Task.CONSISTENCY, pieces, List.of(), List.of());
    Map<Integer, OWLAxiom> piecesByTerm = new HashMap<>();
    for (int i = 0; i < pieces.size(); i++) {
      piecesByTerm.put(sorted.getAxioms()[i], pieces.get(i));
    }
    Problem core = Normalizer.normalize(sorted, cancellation);
    IntPredicate hasAllowedConstructs =
        core.getExpressivity(cancellation).selectWithin(ALLOWED_CONSTRUCTS);
    TermTable terms = core.getTerms();
    IntList selected = new IntList();
    for (int i = 0; i < core.getAxioms().length; i++) {
      cancellation.throwIfCancelled();
      int axiom = core.getAxioms()[i];
      if (hasAllowedConstructs.test(i)
          && !terms.hasSubterm(axiom, term -> lacksNormalForm(terms, term))) {
        selected.add(axiom);
      } else {
        omittedAxioms.addAll(
            sourcesByPiece.get(piecesByTerm.get(core.getAxiomList().getSource(i))));
      }
    }
    axioms = new TermsToOwl(terms).convertAll(selected.toArray());
  }

  /** Core axioms, in an order that does not depend on that of the input. */
  public List<OWLAxiom> getAxioms() {
    return axioms;
  }

  /** The number of input axioms that are omitted, wholly or in part. */
  public int getOmittedAxiomCount() {
    return omittedAxioms.size();
  }

  private void splitAxiom(int axiom, OWLAxiom source) {
    Kind kind = inputTerms.getKind(axiom);
    int[] operands = inputTerms.getOperands(axiom);
    if (kind == Kind.DISJOINT_UNION) {
      Arrays.stream(new AxiomExpander(inputTerms).expand(axiom))
          .forEach(part -> splitAxiom(part, source));
    } else if (kind == Kind.EQUIVALENT_CLASSES) {
      // The first operand in the OWL API's order does not depend on the order of the input.
      List<OWLClassExpression> sorted =
          toOwl.<OWLEquivalentClassesAxiom>convert(axiom).getClassExpressionsAsList();
      int[] classes = new OwlToTerms(inputTerms).convertAll(sorted);
      for (int i = 1; i < classes.length; i++) {
        splitInclusion(classes[0], classes[i], source);
        splitInclusion(classes[i], classes[0], source);
      }
    } else if (kind == Kind.SUBCLASS_OF) {
      splitInclusion(operands[0], operands[1], source);
    } else {
      addPiece(axiom, source);
    }
  }

  private void splitInclusion(int subclass, int superclass, OWLAxiom source) {
    TermFactory factory = new TermFactory(inputTerms);
    for (int conjunct : factory.getConjuncts(superclass)) {
      addPiece(factory.subClassOf(subclass, conjunct), source);
    }
  }

  private void addPiece(int piece, OWLAxiom source) {
    if (inputTerms.getKind(piece).isRuleOrKey() || inputTerms.containsData(piece)) {
      omittedAxioms.add(source);
    } else {
      sourcesByPiece.computeIfAbsent(toOwl.convert(piece), key -> new ArrayList<>(1)).add(source);
    }
  }

  /** Finds what no {@link Construct} excludes, such as the replacement of the top property. */
  private static boolean lacksNormalForm(TermTable terms, int term) {
    switch (terms.getKind(term)) {
      case OBJECT_PROPERTY:
        return terms.getKey(term) == null;
      case ONE_OF:
        return terms.getOperandCount(term) > 1;
      case SOME:
        return terms.getKind(terms.getOperand(term, 1)) == Kind.NOT;
      default:
        return false;
    }
  }
}
