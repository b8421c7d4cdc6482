"""The timed programs that are not commands. Each runs in a new process, and prints JSON.

usage: python programs.py NAME ARGUMENT...
"""

import json
import statistics
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

_EDIT_COUNT = 20
_LUBM = "http://www.lehigh.edu/~zhp2/2004/0401/univ-bench.owl#"


def materialize_with_reasonable(schema_file: str, data_file: str, output_file: str) -> object:
    start_time = time.perf_counter()
    reasoner = _load_reasonable(schema_file, data_file)
    load_end_time = time.perf_counter()
    triples = reasoner.reason()
    reason_end_time = time.perf_counter()
    # Going through an rdflib graph would take several times as long.
    with Path(output_file).open("w", encoding="utf-8") as output:
        output.writelines(f"{_format_term(s)} <{p}> {_format_term(o)} .\n" for s, p, o in triples)
    return {
        "load_s": round(load_end_time - start_time, 3),
        "reason_s": round(reason_end_time - load_end_time, 3),
        "write_s": round(time.perf_counter() - reason_end_time, 3),
    }


def materialize_with_nemo(rule_file: str, output_file: str) -> object:
    import nmo_python

    start_time = time.perf_counter()
    engine = nmo_python.NemoEngine(nmo_python.load_file(rule_file))
    engine.reason()
    reason_end_time = time.perf_counter()
    directory = Path(output_file).parent
    engine.write_result("output", nmo_python.NemoOutputManager(str(directory), overwrite=True))
    (directory / "output.nt").replace(output_file)
    return {
        "load_and_reason_s": round(reason_end_time - start_time, 3),
        "write_s": round(time.perf_counter() - reason_end_time, 3),
    }


def edit_with_reasonable(schema_file: str, data_file: str, output_file: str) -> object:
    from rdflib import RDF

    reasoner = _load_reasonable(schema_file, data_file)
    reasoner.reason()

    def add_and_get_types(triple: tuple[Any, Any, Any]) -> list[str]:
        reasoner.from_graph([triple])
        subject, rdf_type = triple[0], RDF.type
        return [str(o) for s, p, o in reasoner.reason() if s == subject and p == rdf_type]

    return _time_edits(add_and_get_types, output_file)


def edit_with_r2o2(schema_file: str, data_file: str, output_file: str) -> object:
    import r2o2

    ontology = r2o2.load(schema_file, data_file, offline=True)
    ontology.realize()

    def add_and_get_types(triple: tuple[Any, Any, Any]) -> list[str]:
        ontology.add(triple)
        return [entity.iri for entity in ontology.types(triple[0])]

    return _time_edits(add_and_get_types, output_file)


def _time_edits(
    add_and_get_types: Callable[[tuple[Any, Any, Any]], Iterable[str]], output_file: str
) -> object:
    """Alternates a class and a property assertion, each about a new individual."""
    from rdflib import RDF, URIRef

    statements = (
        (RDF.type, URIRef(f"{_LUBM}FullProfessor")),
        (URIRef(f"{_LUBM}headOf"), URIRef("http://www.Department0.University0.edu")),
    )
    durations = []
    with Path(output_file).open("w", encoding="utf-8") as output:
        for index in range(_EDIT_COUNT):
            subject = URIRef(f"http://example.org/person{index}")
            start_time = time.perf_counter()
            types = add_and_get_types((subject, *statements[index % 2]))
            durations.append(time.perf_counter() - start_time)
            output.writelines(f"<{subject}> <{RDF.type}> <{iri}> .\n" for iri in types)
    return {
        "seconds": statistics.median(durations),
        "first_s": round(durations[0], 6),
        "mean_s": round(statistics.mean(durations), 6),
    }


def _load_reasonable(schema_file: str, data_file: str) -> Any:
    import reasonable

    reasoner = reasonable.PyReasoner()
    reasoner.load_file(schema_file)
    reasoner.load_file(data_file)
    return reasoner


def _format_term(term: Any) -> str:
    kind = type(term).__name__
    if kind == "URIRef":
        return f"<{term}>"
    if kind == "BNode":
        return f"_:{term}"
    text = json.dumps(term, ensure_ascii=False)
    if term.language:
        return f"{text}@{term.language}"
    return f"{text}^^<{term.datatype}>" if term.datatype else text


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
