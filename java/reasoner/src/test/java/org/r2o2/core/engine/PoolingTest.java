package org.r2o2.core.engine;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.r2o2.Fixtures.createClass;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.r2o2.Fixtures;
import org.r2o2.R2O2Configuration;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.Taxonomy;
import org.semanticweb.owlapi.model.OWLClass;

/** Many definitions by universal restrictions, each of which adds a disjunction to every node. */
class PoolingTest {
  private static Taxonomy<OWLClass> classify(int definitionCount, String extraAxioms) {
    String axioms =
        IntStream.range(1, definitionCount)
            .mapToObj(i ->
                String.format(
                    "EquivalentClasses(:A%d ObjectAllValuesFrom(:r :C%d)) SubClassOf(:C%d :C%d)",
                    i, i, i, i / 3))
            .collect(Collectors.joining("\n"));
    return Fixtures.createReasoner(
            Fixtures.parseOntology(axioms, extraAxioms),
            R2O2Configuration.builder().component("saturation"))
        .classify()
        .taxonomy();
  }

  @Test
  void manyDefinitionsStayWithinTheSearchLimit() {
    Taxonomy<OWLClass> taxonomy = classify(150, "");
    assertTrue(taxonomy.isSubsumed(createClass("A149"), createClass("A16")));
    assertFalse(taxonomy.isSubsumed(createClass("A149"), createClass("A12")));
  }

  @Test
  void incompatibleSuccessorsAreNotPooled() {
    // Only the search detects that a successor outside both C69 and C70 is unsatisfiable.
    Taxonomy<OWLClass> taxonomy = classify(72, "SubClassOf(owl:Thing ObjectUnionOf(:C69 :C70))");
    assertEquals(Set.of(), taxonomy.unsatisfiable());
    assertTrue(taxonomy.isSubsumed(Owl.THING, createClass("A23")));
    assertFalse(taxonomy.isSubsumed(Owl.THING, createClass("A69")));
  }
}
