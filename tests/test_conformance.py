"""The W3C test cases for OWL 2 DL under the direct semantics."""

import xml.etree.ElementTree as ElementTree
from collections import Counter
from xml.sax.saxutils import quoteattr

from r2o2 import reasoning
from r2o2.errors import BadInputError, NoAnswerError
from r2o2.jvm import translate_java_errors
from r2o2.reasoning import Settings

TEST = "http://www.w3.org/2007/OWL/testOntology#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
CATALOG = "urn:oasis:names:tc:entity:xmlns:xml:catalog"
TIMEOUT_S = 10


class ConformanceCase:
    def __init__(self, element):
        self.element = element
        self.name = element.findtext(f"{{{TEST}}}identifier")
        self.kinds = self.get_resources("type", RDF)

    def get_resources(self, name, namespace=TEST):
        children = self.element.findall(f"{{{namespace}}}{name}")
        return {child.get(f"{{{RDF}}}resource", "").removeprefix(TEST) for child in children}

    def is_applicable(self):
        return (
            any(kind.endswith(("onsistencyTest", "EntailmentTest")) for kind in self.kinds)
            and "DIRECT" in self.get_resources("semantics")
            and "DL" in self.get_resources("species")
            and not self.get_resources("status") & {"Rejected", "Extracredit"}
        )

    def load_ontology(self, role, directory):
        for syntax in ("fs", "owlXml", "rdfXml"):
            if text := self.element.findtext(f"{{{TEST}}}{syntax}{role}Ontology"):
                path = directory / f"{role}.owl"
                path.write_text(text.strip(), encoding="utf-8")
                return reasoning.load_ontology(path, offline=True)
        return None

    def is_answered_correctly(self, directory):
        premise = self.load_ontology("Premise", directory)
        with reasoning.open_reasoner(premise, Settings(limit_s=TIMEOUT_S).to_java()) as reasoner:
            if not reasoner.isConsistent():
                return not self.kinds & {"ConsistencyTest", "NegativeEntailmentTest"}
            if "InconsistencyTest" in self.kinds:
                return False
            return all(
                reasoner.isEntailed(self.load_ontology(role, directory).getLogicalAxioms())
                == entailed
                for kind, role, entailed in (
                    ("PositiveEntailmentTest", "Conclusion", True),
                    ("NegativeEntailmentTest", "NonConclusion", False),
                )
                if kind in self.kinds
            )


def write_catalog(root, directory):
    entries = []
    for element in root.iter():
        iri = element.find(f"{{{TEST}}}importedOntologyIRI")
        text = element.findtext(f"{{{TEST}}}rdfXmlInputOntology")
        if iri is not None and text:
            name = f"import{len(entries)}.owl"
            (directory / name).write_text(text.strip(), encoding="utf-8")
            entries.append(f"<uri name={quoteattr(iri.get(f'{{{RDF}}}resource'))} uri='{name}'/>")
    (directory / "catalog-v001.xml").write_text(
        f"<catalog xmlns='{CATALOG}'>{''.join(entries)}</catalog>",
        encoding="utf-8",
    )


def test_no_case_is_wrong_and_nearly_all_are_answered(shared, tmp_path):
    root = ElementTree.parse(shared / "conformance" / "all.rdf").getroot()
    write_catalog(root, tmp_path)
    cases = [
        case
        for case in map(ConformanceCase, root.iter(f"{{{TEST}}}TestCase"))
        if case.is_applicable()
    ]
    counts, wrong, unanswered = Counter(), [], {}
    for case in cases:
        try:
            with translate_java_errors():
                is_correct = case.is_answered_correctly(tmp_path)
        except (BadInputError, NoAnswerError) as error:
            unanswered[case.name] = str(error)[:200]
        else:
            counts[is_correct] += 1
            wrong += [] if is_correct else [case.name]

    print(f"{counts[True]} of {len(cases)} correct; unanswered: {unanswered}")
    assert wrong == []
    assert len(cases) > 250
    assert counts[True] >= 0.99 * len(cases), unanswered
