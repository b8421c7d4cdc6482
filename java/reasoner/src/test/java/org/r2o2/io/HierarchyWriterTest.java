package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.r2o2.R2O2ReasonerFactory;
import org.r2o2.owlapi.Owl;
import org.r2o2.taxonomy.ClassTaxonomies;
import org.r2o2.taxonomy.Taxonomy;
import org.r2o2.taxonomy.TaxonomyBuilder;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLClass;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.reasoner.OWLReasoner;

/** The direct writers must state what the OWL API's do. */
class HierarchyWriterTest {
  @Test
  void randomHierarchiesRoundTrip(@TempDir Path directory) {
    List<String> names = List.of("A", "B", "0", "é", "a%20b", "x'y", "C", "D", "a&b");
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed * 7919L);
      List<OWLClass> classes =
          names.stream()
              .limit(seed % (names.size() + 1))
              .map(name -> Owl.FACTORY.getOWLClass(IRI.create("http://example.org/" + name)))
              .collect(Collectors.toList());
      TaxonomyBuilder<OWLClass> builder = TaxonomyBuilder.ofClasses(classes);
      List<OWLClass> ends = new ArrayList<>(classes);
      ends.addAll(List.of(Owl.THING, Owl.NOTHING));
      for (int links = random.nextInt(ends.size()); links > 0; links--) {
        builder.addSubsumption(
            ends.get(random.nextInt(ends.size())), ends.get(random.nextInt(ends.size())));
      }
      Taxonomy<OWLClass> taxonomy = builder.build();
      Path functional = directory.resolve("out.ofn");
      HierarchyWriter.write(taxonomy, functional);
      assertEquals(
          ClassTaxonomies.toAxioms(taxonomy), new OntologyLoader().load(functional).getAxioms());

      Path rdf = directory.resolve("out.owl");
      HierarchyWriter.write(taxonomy, rdf);
      OWLOntology reloaded = new OntologyLoader().load(rdf);
      OWLReasoner reasoner = new R2O2ReasonerFactory().createReasoner(reloaded);
      assertEquals(
          taxonomy.digest(), ClassTaxonomies.read(reasoner, reloaded).digest(), "seed " + seed);
      reasoner.dispose();
    }
  }
}
