package org.r2o2.qtableau;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.preprocess.problem.Construct;
import org.r2o2.core.preprocess.problem.Problem;
import org.r2o2.core.preprocess.problem.Task;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.owlapi.OwlProblem;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/** Solves an ALCH problem by a series of satisfiability tests. */
public final class TableauReasoner {
  /** The constructs that this reasoner supports. */
  public static final Set<Construct> ALCH =
      Set.of(
          Construct.RANGE,
          Construct.UNIVERSAL,
          Construct.DISJUNCTION,
          Construct.NEGATED_CONDITION,
          Construct.ASSERTION,
          Construct.EQUALITY,
          Construct.ANONYMOUS_INDIVIDUAL);

  private final OwlProblem problem;
  private final AxiomTranslator translator;
  private final ConceptTable concepts;
  private final BranchingHeuristic heuristic;
  private final Tableau tableau;

  /** By atom, its index in the problem's classes, or -1. */
  private final int[] classIndices;

  public TableauReasoner(Problem problem, BranchingHeuristic heuristic, ResourceLimits limits) {
    this.problem = new OwlProblem(problem);
    this.heuristic = heuristic;
    translator = new AxiomTranslator(this.problem, limits);
    concepts = translator.rules.concepts;
    tableau = new Tableau(translator.rules, heuristic, limits);
    classIndices = new int[concepts.size()];
    Arrays.fill(classIndices, -1);
    for (int classIndex = 0; classIndex < translator.classes.length; classIndex++) {
      classIndices[translator.classes[classIndex]] = classIndex;
    }
  }

  /** Returns a complete answer, or throws {@link ResourceLimits.LimitExceededException}. */
  public Answer solve() {
    IntList entailedAssertions = new IntList();
    boolean consistent = tableau.findModel(createRootLabel(ConceptTable.TOP)) != null;
    for (int[] label : translator.abox.buildLabels()) {
      if (consistent) {
        heuristic.onQueryChanged();
        Tableau.Model model = tableau.findModel(label);
        consistent = model != null;
        if (consistent && problem.getTask() == Task.REALISATION) {
          entailedAssertions.addAll(computeEntailedAtoms(label, model));
        }
      }
    }
    if (!consistent) {
      return Answer.ofHierarchy(ClassTaxonomies.createInconsistent(problem.getClasses()));
    }
    if (problem.getTask() == Task.CLASSIFICATION) {
      return Answer.ofHierarchy(classify());
    }
    return Answer.ofTypes(
        problem.getTask() == Task.REALISATION ? groupTypes(entailedAssertions) : Map.of());
  }

  private Taxonomy<OWLClass> classify() {
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(problem.getClasses());
    int[] nodeIds = problem.getClasses().stream().mapToInt(builder::internNode).toArray();
    for (int classIndex = -1; classIndex < nodeIds.length; classIndex++) {
      int sub = classIndex < 0 ? builder.internNode(Owl.THING) : nodeIds[classIndex];
      int[] label =
          createRootLabel(classIndex < 0 ? ConceptTable.TOP : translator.classes[classIndex]);
      heuristic.onQueryChanged();
      Tableau.Model model = tableau.findModel(label);
      if (model == null) {
        builder.addSubsumption(sub, builder.internNode(Owl.NOTHING));
        continue;
      }
      IntList subsumers = computeEntailedAtoms(label, model);
      for (int i = 0; i < subsumers.size(); i++) {
        builder.addSubsumption(sub, nodeIds[classIndices[subsumers.get(i)]]);
      }
    }
    return builder.build();
  }

  private Map<OWLNamedIndividual, Set<OWLClass>> groupTypes(IntList entailedAssertions) {
    Map<Integer, Set<OWLClass>> byElement = new HashMap<>();
    for (int i = 0; i < entailedAssertions.size(); i++) {
      byElement
          .computeIfAbsent(concepts.getOwner(entailedAssertions.get(i)), unused -> new HashSet<>())
          .add(
              problem
                  .getClasses()
                  .get(classIndices[concepts.getOriginal(entailedAssertions.get(i))]));
    }
    Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>();
    for (OWLNamedIndividual individual : problem.getIndividuals()) {
      int element = translator.abox.getElement(individual);
      types.put(individual, byElement.getOrDefault(element, Set.of()));
    }
    return types;
  }

  /**
   * The class atoms that {@code label} entails: those of {@code model} that have no countermodel.
   */
  private IntList computeEntailedAtoms(int[] label, Tableau.Model model) {
    IntList entailed = model.deterministicAtoms;
    IntList candidates = model.nondeterministicAtoms;
    entailed.retainIf(this::isProblemClass);
    candidates.retainIf(this::isProblemClass);
    while (!candidates.isEmpty()) {
      int candidate = candidates.pop();
      Tableau.Model countermodel =
          tableau.findModel(IntList.of(label).add(ConceptTable.not(candidate)).toArray());
      if (countermodel == null) {
        entailed.add(candidate);
      } else {
        int[] remaining =
            countermodel
                .deterministicAtoms
                .addAll(countermodel.nondeterministicAtoms)
                .toSortedSet();
        candidates.retainIf(atom -> Arrays.binarySearch(remaining, atom) >= 0);
      }
    }
    return entailed;
  }

  private boolean isProblemClass(int atom) {
    return classIndices[concepts.getOriginal(atom)] >= 0;
  }

  private int[] createRootLabel(int concept) {
    return IntList.of(concept).addAll(translator.rules.globalConcepts).toArray();
  }
}
