package org.r2o2.metrics;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.semanticweb.owlapi.reasoner.InferenceType.CLASS_ASSERTIONS;
import static org.semanticweb.owlapi.reasoner.InferenceType.CLASS_HIERARCHY;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.R2O2Reasoner;
import org.semanticweb.owlapi.reasoner.InferenceType;

/** The probe's features show search, are deterministic, and leave the reasoner as it was. */
class EngineProbeTest {
  private static R2O2Reasoner createReasoner(String axioms) {
    return Fixtures.createReasoner(Fixtures.parseOntology(axioms), R2O2Configuration.builder());
  }

  private static double getFeature(double[] features, String name) {
    return features[EngineProbe.NAMES.indexOf(name)];
  }

  @Test
  void aLargeHornOntologyIsSampledAndNeedsNoSearch() {
    double[] features = createReasoner(Fixtures.createPaddingAxioms(6000)).probe(CLASS_HIERARCHY);
    assertTrue(getFeature(features, "sample_share") < 1);
    assertEquals(1, getFeature(features, "finished"));
    assertEquals(1, getFeature(features, "horn_share"));
    assertEquals(0, getFeature(features, "decisions"));
  }

  @Test
  void aHardSearchEndsAtTheStepLimit() {
    double[] features = createReasoner(Fixtures.createPigeonholeAxioms(10)).probe(CLASS_HIERARCHY);
    assertEquals(1, getFeature(features, "consistent"));
    assertEquals(0, getFeature(features, "finished"));
    assertTrue(getFeature(features, "conflicts") > 100);
    assertTrue(getFeature(features, "settled_share") < 1);
  }

  @Test
  void featuresOfRandomOntologiesAreFiniteAndRepeatable() {
    Random random = new Random(0);
    String[] patterns = {
      "SubClassOf(:C%d ObjectUnionOf(:C%d :C%d))",
      "SubClassOf(ObjectIntersectionOf(:C%d :C%d) ObjectComplementOf(:C%d))",
      "SubClassOf(:C%d ObjectSomeValuesFrom(:r%d :C%d))",
      "SubClassOf(:C%d ObjectMaxCardinality(1 ObjectInverseOf(:r%d) :C%d))",
      "ClassAssertion(ObjectUnionOf(:C%d :C%d) :i%d)"
    };
    for (int trial = 0; trial < 20; trial++) {
      StringBuilder axioms = new StringBuilder();
      for (int count = 0; count < trial; count++) {
        Object[] numbers = random.ints(3, 0, 4).boxed().toArray();
        axioms.append(patterns[random.nextInt(patterns.length)].formatted(numbers));
      }
      InferenceType type = trial % 2 == 0 ? CLASS_HIERARCHY : CLASS_ASSERTIONS;
      R2O2Reasoner reasoner = createReasoner(axioms.toString());
      double[] features = reasoner.probe(type);
      assertTrue(Arrays.stream(features).allMatch(Double::isFinite), axioms::toString);
      assertEquals(trial % 2, getFeature(features, "realisation"));
      assertEquals(
          createReasoner(axioms.toString()).classify().taxonomy().digest(),
          reasoner.classify().taxonomy().digest());
      assertArrayEquals(features, reasoner.probe(type), axioms::toString);
    }
  }
}
