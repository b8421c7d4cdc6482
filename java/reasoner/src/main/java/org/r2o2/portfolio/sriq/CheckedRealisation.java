package org.r2o2.portfolio.sriq;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.r2o2.core.ir.Kind;
import org.r2o2.core.ir.TermFactory;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.preprocess.rewriting.AxiomList;
import org.r2o2.core.util.CancellationToken;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.owlapi.OwlToTerms;
import org.r2o2.owlapi.TermsToOwl;
import org.r2o2.portfolio.component.HandOverException;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/**
 * Finds the types of individuals with a reasoner whose realiser is unreliable. The superclasses of
 * the class of an individual's copies are entailed types. They are all of them if one model gives
 * no individual any other type; otherwise the problem is handed over.
 */
public final class CheckedRealisation {
  private CheckedRealisation() {}

  /** Solves a realisation without nominals by one classification and one consistency test. */
  public static Answer realise(
      Problem problem, Function<Problem, Answer> reasoner, CancellationToken cancellation) {
    TermTable terms = problem.getTerms();
    NominalClasses nominalClasses = new NominalClasses(terms, cancellation);
    int[] copyClasses =
        Arrays.stream(problem.getIndividuals()).map(nominalClasses::getCopyClass).toArray();
    AxiomList inclusions = nominalClasses.restateAssertions(problem, individual -> true);
    Taxonomy<OWLClass> taxonomy =
        reasoner
            .apply(
                addAxioms(problem, inclusions)
                    .withTask(Task.CLASSIFICATION)
                    .withClasses(IntList.of(problem.getClasses()).addAll(copyClasses).toArray()))
            .getTaxonomy();
    cancellation.throwIfCancelled();
    if (!taxonomy.isConsistent()) {
      return Answer.ofConsistency(false);
    }
    OwlProblem owlProblem = new OwlProblem(problem);
    Set<OWLClass> classes = new HashSet<>(owlProblem.getClasses());
    List<OWLClass> owlCopyClasses = new TermsToOwl(terms).convertAll(copyClasses);
    Map<OWLNamedIndividual, Set<OWLClass>> typesByIndividual = new LinkedHashMap<>();
    for (int i = 0; i < copyClasses.length; i++) {
      Set<OWLClass> types = taxonomy.subsumers(owlCopyClasses.get(i));
      types.retainAll(classes);
      typesByIndividual.put(owlProblem.getIndividuals().get(i), types);
    }
    Problem closed = addAxioms(problem, excludeOtherTypes(problem, typesByIndividual));
    if (!reasoner.apply(closed.withTask(Task.CONSISTENCY)).isConsistent()) {
      throw new HandOverException("no single model confirms the types of all individuals");
    }
    return Answer.ofTypes(typesByIndividual);
  }

  private static AxiomList excludeOtherTypes(
      Problem problem, Map<OWLNamedIndividual, Set<OWLClass>> typesByIndividual) {
    TermTable terms = problem.getTerms();
    TermFactory factory = new TermFactory(terms);
    OwlToTerms toTerms = new OwlToTerms(terms);
    AxiomList.Builder axioms = new AxiomList.Builder();
    Map<Set<OWLClass>, Integer> groupsByTypes = new LinkedHashMap<>();
    typesByIndividual.forEach((individual, types) -> {
      int group = groupsByTypes.computeIfAbsent(types, key -> terms.createFresh(Kind.CLASS));
      axioms.add(factory.classAssertion(group, toTerms.convert(individual)));
    });
    Map<Integer, int[]> typesByGroup = new LinkedHashMap<>();
    groupsByTypes.forEach((types, group) -> typesByGroup.put(group, toTerms.convertAll(types)));
    int anyGroup = terms.createFresh(Kind.CLASS);
    return axioms
        .addAll(FixedTypes.createAxioms(terms, typesByGroup, problem.getClasses(), anyGroup))
        .build();
  }

  private static Problem addAxioms(Problem problem, AxiomList axioms) {
    return problem.withAxioms(
        new AxiomList.Builder().addAll(problem.getAxiomList()).addAll(axioms).build());
  }
}
