package org.r2o2.fuzz;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.r2o2.explain.Justifier;
import org.r2o2.explain.Proof;
import org.semanticweb.owlapi.model.OWLAxiom;

/**
 * Confirms justifications and proofs with stock HermiT. Where that fails or disagrees, as it does
 * on some data and rules, the SAT oracle decides.
 */
final class ExplanationChecker {
  private final Set<List<Object>> confirmedClaims = new HashSet<>();
  private int justificationCount;
  private int axiomCount;
  private int stepCount;
  private int largeStepCount;
  private int oracleCount;

  /** Checks that the justification suffices, that it is minimal, and each step of its proof. */
  void checkJustification(Justifier justifier, OWLAxiom goal, List<OWLAxiom> justification) {
    checkInference(justification, goal);
    Proof proof = justifier.prove(goal, justification);
    assertEquals(goal, proof.getConclusion());
    Set<OWLAxiom> leaves = new HashSet<>();
    checkProof(proof, leaves);
    assertEquals(Set.copyOf(justification), leaves, "the leaves of the proof of " + goal);
    justificationCount++;
    axiomCount += justification.size();
  }

  void checkEntailment(List<OWLAxiom> premises, OWLAxiom conclusion, boolean expected) {
    if (!confirmedClaims.add(List.of(Set.copyOf(premises), conclusion, expected))
        || isConfirmedByHermit(premises, conclusion, expected)) {
      return;
    }
    oracleCount++;
    Trial trial = new Trial(declareGoal(premises, conclusion), false);
    trial.addConclusions(Set.of(conclusion));
    assertEquals(
        Trial.Status.CORRECT,
        trial.checkAnswer(expected ? Set.of(conclusion) : Set.of(), Set.of(conclusion)),
        premises + (expected ? " should entail " : " should not entail ") + conclusion);
  }

  int getJustificationCount() {
    return justificationCount;
  }

  @Override
  public String toString() {
    return ("%d justifications with %d axioms; %d steps, %d of them with more than 4 premises;"
            + " %d checks, %d of them by the SAT oracle")
        .formatted(
            justificationCount,
            axiomCount,
            stepCount,
            largeStepCount,
            confirmedClaims.size(),
            oracleCount);
  }

  private void checkProof(Proof proof, Set<OWLAxiom> leaves) {
    if (proof.isAsserted()) {
      assertTrue(proof.getPremises().isEmpty());
      leaves.add(proof.getConclusion());
      return;
    }
    stepCount++;
    largeStepCount += proof.getPremises().size() > 4 ? 1 : 0;
    checkInference(
        proof.getPremises().stream().map(Proof::getConclusion).toList(), proof.getConclusion());
    proof.getPremises().forEach(premise -> checkProof(premise, leaves));
  }

  private void checkInference(List<OWLAxiom> premises, OWLAxiom conclusion) {
    checkEntailment(premises, conclusion, true);
    for (OWLAxiom premise : premises) {
      checkEntailment(
          premises.stream().filter(other -> !other.equals(premise)).toList(), conclusion, false);
    }
  }

  private static boolean isConfirmedByHermit(
      List<OWLAxiom> premises, OWLAxiom conclusion, boolean expected) {
    try {
      return expected
          == ReferenceReasoner.query(
              declareGoal(premises, conclusion),
              hermit -> !hermit.isConsistent() || hermit.isEntailed(conclusion));
    } catch (RuntimeException | AssertionError e) {
      return false;
    }
  }

  private static List<OWLAxiom> declareGoal(List<OWLAxiom> premises, OWLAxiom conclusion) {
    List<OWLAxiom> axioms = new ArrayList<>(premises);
    axioms.addAll(ReferenceReasoner.declareEntities(conclusion));
    return axioms;
  }
}
