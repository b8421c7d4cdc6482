package org.r2o2.portfolio.sriq;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.Digraph;
import org.r2o2.owlapi.FreshEntities;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/**
 * A problem without nominals whose entailments hold for the input. The assertions are repeated as
 * inclusions between the classes of copies, so that a copy has what is known of its individual.
 */
final class WeakerBound {
  private final TermTable terms;
  private final TermFactory factory;
  private final NominalClasses nominalClasses;
  private final AxiomList.Builder axioms = new AxiomList.Builder();
  private final Map<Integer, Integer> probesByNominal = new LinkedHashMap<>();
  private final Problem problem;

  /** {@code relaxed} is the result of {@link NominalClasses} and {@link RestrictionNames}. */
  WeakerBound(Problem relaxed, NominalClasses nominalClasses, int[] nominals) {
    terms = relaxed.getTerms();
    factory = new TermFactory(terms);
    this.nominalClasses = nominalClasses;
    axioms.addAll(relaxed.getAxiomList());
    BitSet connected = findConnectedIndividuals(relaxed, nominals);
    axioms.addAll(nominalClasses.restateAssertions(relaxed, connected::get));
    addProbes(relaxed, nominals);
    problem = relaxed.withAxioms(axioms.build());
  }

  Problem getProblem() {
    return problem;
  }

  /** The classes whose superclasses {@link #guessTypes} reads. */
  int[] getProbes() {
    return probesByNominal.values().stream().mapToInt(Integer::intValue).toArray();
  }

  /**
   * For each class of copies, the classes that its individual should have in one model. A bad guess
   * makes the bounds differ, and cannot make an answer wrong.
   */
  Map<Integer, int[]> guessTypes(Taxonomy<OWLClass> taxonomy) {
    TermsToOwl toOwl = new TermsToOwl(terms);
    OwlToTerms toTerms = new OwlToTerms(terms);
    Map<Integer, int[]> typesByCopyClass = new LinkedHashMap<>();
    probesByNominal.forEach((nominal, probe) -> {
      int copyClass = nominalClasses.getCopyClass(nominal);
      OWLClass source =
          toOwl.convert(taxonomy.isSubsumed(toOwl.convert(probe), Owl.NOTHING) ? copyClass : probe);
      typesByCopyClass.put(copyClass, toTerms.convertAll(taxonomy.subsumers(source)));
    });
    return typesByCopyClass;
  }

  /** The individuals whose assertions can affect a nominal. */
  private BitSet findConnectedIndividuals(Problem relaxed, int[] nominals) {
    // The extra node is the start of the search.
    int start = terms.size();
    Digraph links = new Digraph(start + 1);
    Arrays.stream(nominals).forEach(nominal -> links.addEdge(start, nominal));
    for (int axiom : relaxed.getAxioms()) {
      Kind kind = terms.getKind(axiom);
      if (kind == Kind.OBJECT_ASSERTION || kind == Kind.SAME_INDIVIDUAL) {
        int[] individuals = terms.getOperandsFrom(axiom, kind == Kind.OBJECT_ASSERTION ? 1 : 0);
        for (int i = 0; i < individuals.length; i++) {
          links.addEdge(individuals[i], individuals[(i + 1) % individuals.length]);
        }
      }
    }
    return links.findReachable(start);
  }

  /** A probe is a copy with a predecessor for each value restriction, so it has their ranges. */
  private void addProbes(Problem relaxed, int[] nominals) {
    OwlToTerms toTerms = new OwlToTerms(terms);
    Map<Integer, Integer> probesByCopyClass = new HashMap<>();
    for (int nominal : nominals) {
      int probe = toTerms.convert(FreshEntities.createQueryClass());
      probesByNominal.put(nominal, probe);
      probesByCopyClass.put(nominalClasses.getCopyClass(nominal), probe);
      axioms.add(factory.subClassOf(probe, nominalClasses.getCopyClass(nominal)));
    }
    for (int axiom : relaxed.getAxioms()) {
      if (terms.getKind(axiom) != Kind.SUBCLASS_OF) {
        continue;
      }
      int subclass = terms.getOperand(axiom, 0);
      for (int conjunct : factory.getConjuncts(terms.getOperand(axiom, 1))) {
        if (terms.getKind(conjunct) == Kind.SOME
            && probesByCopyClass.containsKey(terms.getOperand(conjunct, 1))) {
          int inverse = factory.inverse(terms.getOperand(conjunct, 0));
          int probe = probesByCopyClass.get(terms.getOperand(conjunct, 1));
          axioms.add(factory.subClassOf(probe, factory.some(inverse, subclass)));
        }
      }
    }
  }
}
