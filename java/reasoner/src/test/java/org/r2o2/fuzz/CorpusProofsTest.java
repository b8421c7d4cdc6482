package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.r2o2.Fixtures;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.explain.Justifier;
import org.r2o2.io.OntologyLoader;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.OWLAxiom;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLNamedIndividual;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** Checks the explanations of entailments of real ontologies. {@code -Dentailments} sizes a run. */
@EnabledIfEnvironmentVariable(
    named = "R2O2_SHARED",
    matches = ".+",
    disabledReason = "R2O2_SHARED does not name the directory of third-party test data")
class CorpusProofsTest {
  private static final int ENTAILMENT_COUNT = Integer.getInteger("entailments", 15);
  private static final int MAX_GOALS_PER_ONTOLOGY = 5;
  private static final long MAX_COMPRESSED_BYTES = 30_000;

  @Test
  void justificationsAreSufficientAndMinimalAndEachStepFollows() throws IOException {
    Random random = new Random(Long.getLong("seed", 0));
    List<Path> files = Fixtures.listCorpusFiles(MAX_COMPRESSED_BYTES, random);
    ExplanationChecker checker = new ExplanationChecker();
    int wideningCount = 0;
    int fileCount = 0;
    while (checker.getJustificationCount() < ENTAILMENT_COUNT) {
      Path file = files.get(fileCount++);
      OWLOntology ontology = new OntologyLoader().offline(true).load(file);
      Justifier justifier = new Justifier(ontology, new R2O2ReasonerFactory()::createReasoner);
      for (OWLAxiom goal : selectGoals(ontology, random)) {
        List<List<OWLAxiom>> justifications = justifier.justify(goal, 1);
        assertEquals(1, justifications.size(), file + ": justifications of " + goal);
        checker.checkJustification(justifier, goal, justifications.getFirst());
      }
      wideningCount += justifier.getWideningCount();
    }
    System.out.printf("%s; %d traces widened; %d ontologies%n", checker, wideningCount, fileCount);
  }

  /** Direct subsumptions and types that are not asserted, which are seldom trivial. */
  private static List<OWLAxiom> selectGoals(OWLOntology ontology, Random random) {
    OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(ontology);
    try {
      if (!reasoner.isConsistent()) {
        return List.of(Justifier.INCONSISTENCY);
      }
      Set<OWLAxiom> goals = new TreeSet<>();
      for (OWLClass member : ontology.getClassesInSignature()) {
        Set<OWLClass> parents =
            reasoner.isSatisfiable(member)
                ? reasoner.getSuperClasses(member, true).getFlattened()
                : Set.of(Owl.NOTHING);
        parents.stream()
            .filter(parent -> !parent.isOWLThing() && !member.isOWLNothing())
            .forEach(parent -> goals.add(Owl.subClassOf(member, parent)));
      }
      for (OWLNamedIndividual individual : ontology.getIndividualsInSignature()) {
        reasoner.getTypes(individual, true).getFlattened().stream()
            .filter(type -> !type.isOWLThing())
            .forEach(type -> goals.add(Owl.FACTORY.getOWLClassAssertionAxiom(type, individual)));
      }
      List<OWLAxiom> shuffled = new ArrayList<>(goals);
      shuffled.removeIf(ontology::containsAxiomIgnoreAnnotations);
      Collections.shuffle(shuffled, random);
      return shuffled.subList(0, Math.min(MAX_GOALS_PER_ONTOLOGY, shuffled.size()));
    } finally {
      reasoner.dispose();
    }
  }
}
