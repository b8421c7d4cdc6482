"""Runs the usual commands on synthetic ontologies in the current directory, for `r2o2 warm`."""

import os
from pathlib import Path

from r2o2 import cli, jvm, reasoning
from r2o2.cli import shutdown

_EL_AXIOMS = """
Declaration(ObjectProperty(:r)) TransitiveObjectProperty(:r) ObjectPropertyDomain(:r :C0)
SubObjectPropertyOf(:s :r) SubObjectPropertyOf(ObjectPropertyChain(:r :t) :r)
EquivalentClasses(:A ObjectIntersectionOf(:C1 ObjectSomeValuesFrom(:r :C2)))
DisjointClasses(:B :D) SubClassOf(Annotation(rdfs:comment "why") :E ObjectIntersectionOf(:B :D))
AnnotationAssertion(rdfs:label :E "empty"@en)
ClassAssertion(:A :x) ObjectPropertyAssertion(:r :x :y)
"""
_DL_AXIOMS = """
InverseObjectProperties(:p :q) FunctionalObjectProperty(:p) ObjectPropertyRange(:p :C0)
EquivalentClasses(:F ObjectUnionOf(:B ObjectAllValuesFrom(:p ObjectComplementOf(:D))))
SubClassOf(:G ObjectMinCardinality(2 :q :B)) SubClassOf(:G ObjectMaxCardinality(3 :q))
EquivalentClasses(:H ObjectOneOf(:x :y)) SubClassOf(:I ObjectHasValue(:p :x))
DifferentIndividuals(:x :y :z) InverseFunctionalObjectProperty(:t) SymmetricObjectProperty(:u)
DisjointClasses(:K :L :M) SubClassOf(:N ObjectAllValuesFrom(:q ObjectUnionOf(:K :L)))
SubClassOf(:N ObjectIntersectionOf(ObjectSomeValuesFrom(:q :K) ObjectSomeValuesFrom(:q :L)))
EquivalentClasses(:O ObjectIntersectionOf(:N ObjectMinCardinality(2 :q)))
EquivalentClasses(:P ObjectIntersectionOf(:N ObjectComplementOf(ObjectSomeValuesFrom(:q :M))))
SubClassOf(:Q ObjectIntersectionOf(:N ObjectExactCardinality(2 :q) ObjectHasValue(:u :z)))
Declaration(DataProperty(:d)) DataPropertyRange(:d xsd:integer)
DataPropertyAssertion(:d :x "1"^^xsd:integer)
EquivalentClasses(:J DataSomeValuesFrom(:d
  DatatypeRestriction(xsd:integer xsd:minInclusive "0"^^xsd:integer)))
"""


def run_warmup() -> None:
    # Size and expressiveness decide which components run.
    for name, axioms, class_count in (
        ("el", _EL_AXIOMS, 2000),
        ("dl", _EL_AXIOMS + _DL_AXIOMS, 2000),
        ("tiny", _EL_AXIOMS + _DL_AXIOMS, 3),
    ):
        tree = "".join(f"SubClassOf(:C{i + 1} :C{i // 3})\n" for i in range(class_count))
        text = f"Prefix(:=<http://example.org/>) Ontology(<http://example.org/o>{axioms}{tree})"
        Path(f"{name}.ofn").write_text(text, encoding="utf-8")
        _run_command("classify", f"{name}.ofn", "-o", "out.ofn", "--json")
        _run_command("realize", f"{name}.ofn", "-o", "out.ofn")
    _run_command("materialize", "tiny.ofn", "-o", "out.nt")
    # Enough triples to fill the batches that are parsed and written on a second thread.
    triples = "".join(f":x{i} a :C1 ; :r :x{i // 2} .\n" for i in range(5000))
    Path("data.ttl").write_text(f"@prefix : <http://example.org/> .\n{triples}", encoding="utf-8")
    _run_command("materialize", "el.ofn", "--data", "data.ttl", "-o", "out.nt")
    _run_command("explain", "tiny.ofn")
    _run_command("metrics", "tiny.ofn")
    axioms = reasoning.load_ontology(Path("tiny.ofn")).getAxioms()
    for extension in ("owl", "ttl", "owx"):
        copy = Path(f"tiny.{extension}")
        jvm.load_java_class("org.r2o2.io.OntologyWriter").write(axioms, jvm.to_java_path(copy))
        _run_command("classify", str(copy), "-o", f"out.{extension}")
    Path("tiny.obo").write_text("format-version: 1.2\n[Term]\nid: X:1\nname: x\n", encoding="utf-8")
    _run_command("check", "tiny.obo")
    classpath = jvm.load_java_class("java.lang.System").getProperty("java.class.path")
    Path("classpath").write_bytes(os.fsencode(str(classpath)))


def _run_command(*arguments: str) -> None:
    if status := cli.run(arguments):
        shutdown.exit_process(status)


if __name__ == "__main__":
    run_warmup()
    shutdown.kill_children()
    # Java writes the recording only if it ends the process itself.
    jvm.load_java_class("java.lang.Runtime").getRuntime().halt(0)
