package org.r2o2.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.Normalizer;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLDeclarationAxiom;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLObject;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.model.parameters.Imports;

/** Logical axioms without annotations, as the terms of one table. */
final class AxiomStore {
  final TermTable terms = new TermTable();
  final int[] axioms;

  private final OwlToTerms converter = new OwlToTerms(terms);
  private final Map<Integer, OWLAxiom> originalsByTerm = new LinkedHashMap<>();
  private ModuleExtractor modules;

  AxiomStore(Collection<OWLAxiom> originals) {
    for (OWLAxiom axiom : originals) {
      Justifier.checkInterrupt();
      originalsByTerm.putIfAbsent(toTerm(axiom), axiom);
    }
    axioms = originalsByTerm.keySet().stream().mapToInt(Integer::intValue).toArray();
  }

  static AxiomStore readImportsClosure(OWLOntology root) {
    List<OWLAxiom> axioms = new ArrayList<>();
    for (OWLOntology ontology : root.getImportsClosure()) {
      // Asking by type spares a lazy ontology its annotations and its indexes.
      AxiomType.AXIOM_TYPES.stream()
          .filter(AxiomType::isLogical)
          .<OWLAxiom>flatMap(type -> ontology.getAxioms(type).stream())
          .forEach(axiom ->
              axioms.add(axiom.isAnnotated() ? axiom.getAxiomWithoutAnnotations() : axiom));
    }
    // A total order makes results deterministic. Comparing hash codes first is faster.
    axioms.sort(Comparator.comparingInt(OWLAxiom::hashCode).thenComparing(OWLAxiom::compareTo));
    if (axioms.stream().anyMatch(axiom -> axiom.isOfType(AxiomType.SWRL_RULE, AxiomType.HAS_KEY))) {
      // Rules and keys apply to an individual that is only declared, too.
      Set<OWLNamedIndividual> individuals =
          new TreeSet<>(root.getIndividualsInSignature(Imports.INCLUDED));
      axioms.forEach(axiom -> axiom.getIndividualsInSignature().forEach(individuals::remove));
      individuals.forEach(individual -> axioms.add(Owl.FACTORY.getOWLDeclarationAxiom(individual)));
    }
    return new AxiomStore(axioms);
  }

  Collection<OWLAxiom> getOriginals() {
    return originalsByTerm.values();
  }

  int toTerm(OWLObject object) {
    if (object instanceof OWLDeclarationAxiom) {
      int individual = converter.convert(((OWLDeclarationAxiom) object).getEntity());
      return terms.intern(Kind.CLASS_ASSERTION, TermTable.THING, individual);
    }
    return converter.convert(object);
  }

  IntList toTerms(Collection<? extends OWLObject> objects) {
    return IntList.of(objects.stream().mapToInt(this::toTerm).toArray());
  }

  /** One of the store's axioms is returned as it was given. */
  OWLAxiom toAxiom(int term) {
    OWLAxiom original = originalsByTerm.get(term);
    return original != null ? original : new TermsToOwl(terms).convert(term);
  }

  List<OWLAxiom> toAxioms(IntList axiomTerms) {
    return axiomTerms.stream().mapToObj(this::toAxiom).collect(Collectors.toList());
  }

  /**
   * The locality module, which contains every justification of an axiom over the seeds' symbols.
   */
  IntList extractModule(int... seeds) {
    IntList symbols = new IntList();
    Arrays.stream(seeds).forEach(seed -> terms.forEachSubterm(seed, symbols::add));
    // Normalisation replaces this property, so locality does not see the axioms about it.
    if (symbols.stream().anyMatch(symbol -> symbol == TermTable.TOP_OBJECT_PROPERTY)) {
      return IntList.of(axioms);
    }
    if (modules == null) {
      Problem input = new Problem(Task.CONSISTENCY, terms, axioms, IntList.NONE, IntList.NONE);
      modules =
          new ModuleExtractor(
              Normalizer.normalize(input, EngineInput.CANCELLATION), EngineInput.CANCELLATION);
    }
    AxiomList module = modules.extractModule(symbols.toArray()).getAxiomList();
    BitSet sources = new BitSet();
    IntStream.range(0, module.size())
        .map(module::getSource)
        .filter(source -> source != TermTable.ABSENT)
        .forEach(sources::set);
    IntList selected = IntList.of(axioms);
    // Rules and keys apply to an individual even if only a local axiom names it.
    boolean keepsIndividuals =
        sources.stream().anyMatch(axiom -> terms.getKind(axiom).isRuleOrKey());
    selected.retainIf(axiom ->
        sources.get(axiom)
            || terms.getKind(axiom) == Kind.DATATYPE_DEFINITION
            || keepsIndividuals
                && terms.hasSubterm(axiom, term -> terms.getKind(term) == Kind.NAMED_INDIVIDUAL));
    return selected;
  }
}
