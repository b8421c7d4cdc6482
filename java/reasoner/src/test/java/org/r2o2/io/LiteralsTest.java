package org.r2o2.io;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.semanticweb.owlapi.model.AxiomType;
import org.semanticweb.owlapi.model.OWLLiteral;
import org.semanticweb.owlapi.model.OWLOntology;
import org.semanticweb.owlapi.vocab.Namespaces;

/** Literals reach the reasoner with the lexical form and the datatype that the file has. */
class LiteralsTest {
  private static final List<String> TEMPLATES =
      List.of(
          Samples.wrapFunctional("DataPropertyAssertion(:p :a \"%s\"^^<%s>)"),
          Samples.TURTLE_START + ":p a owl:DatatypeProperty . :a :p \"%s\"^^<%s> .",
          "<urn:p> <http://www.w3.org/2000/01/rdf-schema#domain> <urn:C> <urn:g> .\n"
              + "<urn:a> <urn:p> \"%s\"^^<%s> .\n",
          Samples.MANCHESTER_START + "DataProperty: p Individual: a Facts: p \"%s\"^^<%s>\n",
          Samples.RDF_XML_START
              + "<owl:DatatypeProperty rdf:about='p'/><owl:Thing rdf:about='a' xml:lang='en'>"
              + "<p xmlns='http://e/' rdf:datatype='%2$s'>%1$s</p></owl:Thing></rdf:RDF>",
          Samples.OWL_XML_START
              + "<DataPropertyAssertion><DataProperty IRI='p'/><NamedIndividual IRI='a'/>"
              + "<Literal datatypeIRI='%2$s'>%1$s</Literal></DataPropertyAssertion></Ontology>",
          """
          [{"@id": "urn:p", "@type": "http://www.w3.org/2002/07/owl#DatatypeProperty"},
           {"@id": "urn:a", "urn:p": {"@value": "%s", "@type": "%s"}}]
          """,
          "format-version: 1.2\n[Typedef]\nid: p\n[Instance]\nid: a\nproperty_value: p \"%s\" %s\n");

  @TempDir Path directory;

  private OWLOntology loadText(String text) {
    return Samples.load(Samples.writeFile(directory.resolve("a.owl"), text));
  }

  private OWLLiteral loadLiteral(String text) {
    return loadText(text)
        .getAxioms(AxiomType.DATA_PROPERTY_ASSERTION)
        .iterator()
        .next()
        .getObject();
  }

  @ParameterizedTest
  @CsvSource({
    "maybe, boolean",
    "True, boolean",
    "1, boolean",
    "1.0f, float",
    "Infinity, double",
    "+INF, double",
    "0x1p3, double",
    "-0, float",
    "0.1000000000000000055, double",
    "١٢, integer",
    "+5, integer",
    "+5, long",
    "' 5 ', int",
    "2020-02-30, date"
  })
  void keepsTheLexicalFormInEverySyntax(String text, String datatype) {
    for (String template : TEMPLATES) {
      OWLLiteral literal = loadLiteral(template.formatted(text, Namespaces.XSD + datatype));
      assertEquals(text, literal.getLiteral(), template);
      assertEquals(Namespaces.XSD + datatype, literal.getDatatype().toStringID(), template);
    }
  }

  /** The OWL/XML handler of OWL API 5 makes a string of it before the data factory sees it. */
  @Test
  @Tag("owlapi4")
  void aLangStringWithoutATagStaysIllFormed() {
    String datatype = Namespaces.RDF + "langString";
    for (String template : TEMPLATES) {
      OWLLiteral literal =
          loadLiteral(template.replace(" xml:lang='en'", "").formatted("a", datatype));
      assertEquals(
          "a@" + datatype,
          literal.getLiteral() + "@" + literal.getLang() + literal.getDatatype().toStringID(),
          template);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"langString", "PlainLiteral"})
  void keepsTheLanguageTagInOwlXml(String datatype) {
    String text = TEMPLATES.get(5).formatted("a@b", Namespaces.RDF + datatype + "' xml:lang='en");
    assertEquals("a@b", loadLiteral(text).getLiteral());
    assertEquals("en", loadLiteral(text).getLang());
  }

  @ParameterizedTest
  @CsvSource({"0.0, -0.0, double", "0.0, -0.0, float", "maybe, false, boolean", "١, 1, integer"})
  void keepsTwoLiteralsThatTheOwlApiEquates(String first, String second, String datatype) {
    String assertion = "DataPropertyAssertion(:p :a \"%s\"^^xsd:" + datatype + ")";
    assertEquals(
        2, Samples.parseAxioms(directory, (assertion + assertion).formatted(first, second)).size());
  }

  @Test
  void keepsACarriageReturnInAString() {
    assertEquals(
        "a\rb",
        loadLiteral(Samples.wrapFunctional("# note\rDataPropertyAssertion(:p :a \"a\rb\")"))
            .getLiteral());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          xsd:string | xsd:minLength | "3" | minLength "3"
          xsd:float | xsd:minInclusive | "1"^^xsd:integer | >= "1"^^xsd:integer
          xsd:float | xsd:maxInclusive | "1.5"^^xsd:float | <= 1.5f
          xsd:decimal | xsd:totalDigits | "3"^^xsd:integer | totalDigits "3"^^xsd:integer
          xsd:decimal | xsd:fractionDigits | "x"^^xsd:integer | fractionDigits "x"^^xsd:integer
          rdf:PlainLiteral | rdf:langRange | "en" | langRange "en"
          """)
  void keepsFacetsAsWritten(String datatype, String facet, String value, String manchester) {
    var expected =
        Samples.parseAxioms(
            directory,
            "DataPropertyRange(:p DatatypeRestriction(%s %s %s))"
                .formatted(datatype, facet, value));
    String turtle =
        ":p rdfs:range [owl:onDatatype %s; owl:withRestrictions ([%s %s])] ."
            .formatted(datatype, facet, value);
    assertEquals(expected, Samples.getLogicalAxioms(loadText(Samples.TURTLE_START + turtle)));
    String frame = "DataProperty: p Range: %s[%s]\n".formatted(datatype, manchester);
    assertEquals(expected, Samples.getLogicalAxioms(loadText(Samples.MANCHESTER_START + frame)));
  }
}
