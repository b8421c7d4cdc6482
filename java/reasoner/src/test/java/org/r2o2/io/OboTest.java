package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.r2o2.owlapi.Owl;
import org.semanticweb.owlapi.model.IRI;
import org.semanticweb.owlapi.model.OWLOntology;

class OboTest {
  private static final String HEADER = "format-version: 1.4\nidspace: E http://e/\n";

  @TempDir Path directory;

  private OWLOntology loadText(String text) {
    return Samples.load(Samples.writeFile(directory.resolve("a.obo"), text));
  }

  @Test
  void readsInstancesAndTheStanzasAfterThem() {
    String stanzas =
        """
        [Instance]
        id: E:a
        instance_of: E:A {source="x"} ! a comment
        relationship: E:r E:b
        relationship: E:note E:b
        property_value: E:r E:c
        property_value: E:d "2020-01-01" xsd:date
        property_value: E:undefined "some text"

        [Term]
        id: E:A
        is_a: E:B
        property_value: E:note "2020-01-01" xsd:date

        [Typedef]
        id: E:r

        [Typedef]
        id: E:d

        [Typedef]
        id: E:note
        is_metadata_tag: true
        """;
    assertEquals(
        Samples.parseAxioms(
            directory,
            """
            ClassAssertion(:A :a) SubClassOf(:A :B)
            ObjectPropertyAssertion(:r :a :b) ObjectPropertyAssertion(:r :a :c)
            DataPropertyAssertion(:d :a "2020-01-01"^^xsd:date)
            DataPropertyDomain(:d ObjectSomeValuesFrom(:d owl:Thing))
            """),
        Samples.getLogicalAxioms(loadText(HEADER + stanzas)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          N-{2-[x]}amide | N-{2-[x]}amide
          a {b} | a {b}
          a {b} c {source="{d}", x="y"} ! e | a {b} c
          a \\{b} | a {b}
          """)
  void keepsBracesInANameThatAreNoQualifier(String written, String expected) {
    OWLOntology ontology = loadText(HEADER + "[Term]\nid: E:A\nname: " + written + "\n");
    assertEquals(
        expected, new Labels(ontology).of(Owl.FACTORY.getOWLClass(IRI.create("http://e/A"))));
  }

  @Test
  void readsEveryAxiomKindOfOboGraphs() {
    String json =
        """
        {"graphs": [{"id": "http://e/o",
          "nodes": [{"id": "#A", "type": "CLASS", "lbl": "a", "meta": {"deprecated": false,
                      "definition": {"val": "d"}, "synonyms": [{"pred": "hasExactSynonym", "val": "s"}]}},
            {"id": "#r", "type": "PROPERTY"}, {"id": "#s", "type": "PROPERTY", "propertyType": "OBJECT"},
            {"id": "#note", "type": "PROPERTY", "propertyType": "ANNOTATION"},
            {"id": "#a", "type": "INDIVIDUAL"}, {"id": "#b", "type": "INDIVIDUAL"}],
          "edges": [{"sub": "#A", "pred": "is_a", "obj": "GO:1"}, {"sub": "#A", "pred": "#r", "obj": "#B"},
            {"sub": "#A", "pred": "#note", "obj": "#B"}, {"sub": "#r", "pred": "subPropertyOf", "obj": "#s"},
            {"sub": "#r", "pred": "inverseOf", "obj": "#t"}, {"sub": "#a", "pred": "type", "obj": "#A"},
            {"sub": "#a", "pred": "#u", "obj": "#b"}],
          "equivalentNodesSets": [{"representativeNodeId": "#B", "nodeIds": ["#B", "#C"]}],
          "logicalDefinitionAxioms": [{"definedClassId": "#D", "genusIds": ["#A"],
            "restrictions": [{"propertyId": "#r", "fillerId": "#C"}]}],
          "domainRangeAxioms": [{"predicateId": "#s", "domainClassIds": ["#A"], "rangeClassIds": ["#B"],
            "allValuesFromEdges": [{"sub": "#C", "pred": "#s", "obj": "#D"}]}],
          "propertyChainAxioms": [{"predicateId": "#s", "chainPredicateIds": ["#s", "#r"]}]}]}
        """;
    assertEquals(
        Samples.parseAxioms(
            directory,
            """
            SubClassOf(:A <http://purl.obolibrary.org/obo/GO_1>) SubClassOf(:A ObjectSomeValuesFrom(:r :B))
            SubObjectPropertyOf(:r :s) InverseObjectProperties(:r :t) ClassAssertion(:A :a)
            ObjectPropertyAssertion(:u :a :b) EquivalentClasses(:B :C)
            EquivalentClasses(:D ObjectIntersectionOf(:A ObjectSomeValuesFrom(:r :C)))
            ObjectPropertyDomain(:s :A) ObjectPropertyRange(:s :B) SubClassOf(:C ObjectAllValuesFrom(:s :D))
            SubObjectPropertyOf(ObjectPropertyChain(:s :r) :s)
            """),
        Samples.getLogicalAxioms(loadText(json.replace("\"#", "\"http://e/"))));
  }
}
