package org.r2o2.portfolio.component;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.modules.ModuleExtractor;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLClass;

/** What remains to be classified when the superclasses of all but some classes are known. */
public final class ResidualProblem {
  private final List<OWLClass> allClasses;
  private final Taxonomy<OWLClass> partialTaxonomy;
  private final Problem problem;

  /**
   * Extracts the module of the unresolved classes, and adds terms to the table.
   *
   * @param original a classification whose assertions, if it has no nominals, are consistent
   * @param partialTaxonomy entailed subsumptions, which are complete for the other classes
   */
  public ResidualProblem(
      Problem original,
      Taxonomy<OWLClass> partialTaxonomy,
      List<OWLClass> unresolvedClasses,
      CancellationToken cancellation) {
    allClasses = new OwlProblem(original).getClasses();
    this.partialTaxonomy = partialTaxonomy;
    TermTable terms = original.getTerms();
    OwlToTerms toTerms = new OwlToTerms(terms);
    Problem source =
        original.getExpressivity(cancellation).has(Construct.NOMINAL)
            ? original
            : original.restrictToTbox();
    Problem module =
        new ModuleExtractor(source, cancellation)
            .extractModule(toTerms.convertAll(unresolvedClasses));
    BitSet mentioned = new BitSet();
    Arrays.stream(module.getAxioms()).forEach(axiom -> terms.forEachSubterm(axiom, mentioned::set));
    int[] classes = Arrays.stream(original.getClasses()).filter(mentioned::get).toArray();
    // The known subsumptions are added so that the next component need not prove them again.
    AxiomList.Builder axioms = new AxiomList.Builder().addAll(module.getAxiomList());
    for (int subclass : classes) {
      OWLClass entity = (OWLClass) terms.getKey(subclass);
      for (List<OWLClass> parents : partialTaxonomy.above(entity, true)) {
        int parent = toTerms.convert(parents.get(0));
        if (mentioned.get(parent) && !partialTaxonomy.isSubsumed(entity, Owl.NOTHING)) {
          axioms.add(terms.intern(Kind.SUBCLASS_OF, subclass, parent));
        }
      }
    }
    problem = original.withAxioms(axioms.build()).withClasses(classes);
  }

  public Problem getProblem() {
    return problem;
  }

  /** The complete taxonomy, given the answer to {@link #getProblem}. */
  public Answer mergeAnswer(Answer answer) {
    TaxonomyBuilder<OWLClass> merged = TaxonomyBuilder.ofClasses(allClasses);
    partialTaxonomy.forEachLink(merged::addSubsumption);
    answer.getTaxonomy().forEachLink(merged::addSubsumption);
    return Answer.ofHierarchy(merged.build());
  }
}
