package org.r2o2.owlapi;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntSet;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLLiteral;

/** Finds the user's axioms, with their annotations, for the terms that a diagnostic names. */
public final class SourceAxioms {
  private SourceAxioms() {}

  /**
   * The candidates that were interned as one of the source terms, in the order of those terms. A
   * term without a candidate is converted instead.
   */
  public static List<OWLAxiom> find(
      TermTable terms, int[] sources, Collection<? extends OWLAxiom> candidates) {
    List<OWLAxiom> axioms = new ArrayList<>();
    groupBySource(terms, sources, candidates).values().forEach(axioms::addAll);
    return axioms;
  }

  /** Converts the ill-formed literals of each source, and sorts the axioms by their text. */
  public static Map<OWLAxiom, Set<OWLLiteral>> convertIllFormedLiterals(
      TermTable terms,
      Map<Integer, IntSet> literalsBySource,
      Collection<? extends OWLAxiom> candidates) {
    int[] sources = literalsBySource.keySet().stream().mapToInt(source -> source).toArray();
    TermsToOwl converter = new TermsToOwl(terms);
    Map<OWLAxiom, Set<OWLLiteral>> literalsByAxiom =
        new TreeMap<>(Comparator.comparing(Object::toString));
    groupBySource(terms, sources, candidates)
        .forEach((source, axioms) -> {
          List<OWLLiteral> literals = converter.convertAll(literalsBySource.get(source).toArray());
          axioms.forEach(axiom -> literalsByAxiom.put(axiom, new TreeSet<>(literals)));
        });
    return literalsByAxiom;
  }

  private static Map<Integer, List<OWLAxiom>> groupBySource(
      TermTable terms, int[] sources, Collection<? extends OWLAxiom> candidates) {
    Map<Integer, List<OWLAxiom>> axiomsBySource = new LinkedHashMap<>();
    if (sources.length == 0) {
      return axiomsBySource;
    }
    Arrays.stream(sources).forEach(source -> axiomsBySource.put(source, new ArrayList<>()));
    // A candidate may not have been interned, and the table's writer may be another thread.
    OwlToTerms toTerms = new OwlToTerms(terms.copy());
    for (OWLAxiom candidate : candidates) {
      List<OWLAxiom> axioms = axiomsBySource.get(toTerms.convert(candidate));
      if (axioms != null) {
        axioms.add(candidate);
      }
    }
    TermsToOwl toOwl = new TermsToOwl(terms);
    axiomsBySource.forEach((source, axioms) -> {
      if (axioms.isEmpty()) {
        axioms.add(toOwl.convert(source));
      }
    });
    return axiomsBySource;
  }
}
