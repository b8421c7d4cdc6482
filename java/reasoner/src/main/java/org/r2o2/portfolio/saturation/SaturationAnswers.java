package org.r2o2.portfolio.saturation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.r2o2.core.engine.Engine;
import org.r2o2.core.ir.TermTable;
import org.r2o2.core.util.IntArrayKey;
import org.r2o2.core.util.IntList;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Answer;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;

/** Converts the results of an {@link Engine} to the OWL API. */
public final class SaturationAnswers {
  public static final String COMPONENT_NAME = "saturation";

  private SaturationAnswers() {}

  public static OWLClass toClass(TermTable terms, int term) {
    if (term == TermTable.THING || term == TermTable.NOTHING) {
      return term == TermTable.THING ? Owl.THING : Owl.NOTHING;
    }
    return (OWLClass) terms.getKey(term);
  }

  /** Settles all classes of a consistent ontology, and returns their hierarchy. */
  public static Answer classify(Engine engine) {
    engine.classifier.classify();
    return toHierarchy(engine);
  }

  /** The hierarchy as far as it is known; open classes may lack superclasses. */
  public static Answer toHierarchy(Engine engine) {
    int[] classTerms = engine.classifier.getClasses();
    List<OWLClass> classes = toClasses(engine.terms, classTerms);
    TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(classes);
    int[] numbersByTerm = new int[engine.terms.size()];
    numbersByTerm[TermTable.THING] = builder.internNode(Owl.THING);
    numbersByTerm[TermTable.NOTHING] = builder.internNode(Owl.NOTHING);
    for (int i = 0; i < classTerms.length; i++) {
      numbersByTerm[classTerms[i]] = builder.internNode(classes.get(i), i);
    }
    engine.classifier.forEachSubsumption((subClass, superClass) ->
        builder.addSubsumption(numbersByTerm[subClass], numbersByTerm[superClass]));
    return Answer.ofHierarchy(builder.build());
  }

  static Answer realise(Engine engine, int[] individuals) {
    engine.updater.add(IntList.NONE, IntList.NONE, individuals);
    engine.realiser.realise();
    Map<OWLNamedIndividual, Set<OWLClass>> types = new HashMap<>(2 * individuals.length);
    Map<IntArrayKey, Set<OWLClass>> sharedSets = new HashMap<>();
    for (int individual : individuals) {
      int[] classes = engine.realiser.getTypes(individual);
      types.put(
          (OWLNamedIndividual) engine.terms.getKey(individual),
          sharedSets.computeIfAbsent(
              new IntArrayKey(classes), unused -> Set.copyOf(toClasses(engine.terms, classes))));
    }
    return Answer.ofTypes(types);
  }

  public static List<OWLClass> toClasses(TermTable terms, int[] classTerms) {
    List<OWLClass> classes = new ArrayList<>(classTerms.length);
    for (int term : classTerms) {
      classes.add(toClass(terms, term));
    }
    return classes;
  }
}
