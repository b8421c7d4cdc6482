"""Times adding one assertion and asking for its subject's types, beside reasonable.

usage: python scripts/time-triples.py [--edits N] [--peer-python P] FILE

Both read the same Turtle copy of FILE. Each edit copies a random class or object property
assertion to a new individual, or at every other edit to a random existing one. The peer's Python
needs `pip install reasonable rdflib`. reasonable has no query, so its time includes returning all
triples and selecting the types from them. Loading and the first reasoning are not timed.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rdflib import OWL, RDF, Graph, URIRef

PEER_EDIT_COUNT = 10

type Triple = tuple[Any, Any, Any]
type Edit = Callable[[Triple], set[str]]


def prepare_r2o2(path: str) -> Edit:
    import r2o2

    ontology = r2o2.load(path, offline=True)
    ontology.realize()

    def add_and_get_types(triple: Triple) -> set[str]:
        ontology.add(triple)
        return {each.iri for each in ontology.types(triple[0])}

    return add_and_get_types


def prepare_reasonable(path: str) -> Edit:
    import reasonable

    reasoner = reasonable.PyReasoner()
    reasoner.load_file(path)
    reasoner.reason()

    def add_and_get_types(triple: Triple) -> set[str]:
        reasoner.from_graph([triple])
        subject, type_iri = triple[0], RDF.type
        types = [o for s, p, o in reasoner.reason() if s == subject and p == type_iri]
        return {str(each) for each in types if isinstance(each, URIRef)}

    return add_and_get_types


def generate_edits(path: Path, count: int) -> list[Triple]:
    graph = Graph().parse(path)
    classes = set(graph.subjects(RDF.type, OWL.Class))
    properties = set(graph.subjects(RDF.type, OWL.ObjectProperty))
    assertions = sorted(
        (s, p, o) for s, p, o in graph if p in properties or (p == RDF.type and o in classes)
    )
    generator = random.Random(0)
    return [
        (
            generator.choice(assertions)[0] if index % 2 else URIRef(f"urn:new:{index}"),
            *generator.choice(assertions)[1:],
        )
        for index in range(count)
    ]


def time_edits(system: str, path: str) -> None:
    """Read the edits from standard input, and print the time and the types of each."""
    edit = {"r2o2": prepare_r2o2, "reasonable": prepare_reasonable}[system](path)
    results = []
    for triple in [tuple(map(URIRef, iris)) for iris in json.load(sys.stdin)]:
        start_time = time.perf_counter()
        types = edit(triple)
        results.append((time.perf_counter() - start_time, sorted(types)))
    json.dump(results, sys.stdout)


def run_system(python: str, system: str, path: Path, edits: list[Triple]) -> list[Any]:
    command = [python, __file__, "--system", system, str(path)]
    output = subprocess.check_output(command, input=json.dumps(edits), text=True)
    results: list[Any] = json.loads(output)
    times = [1000 * seconds for seconds, _ in results]
    print(
        f"{system}: {len(times)} edits, median {statistics.median(times):.3f} ms, "
        f"mean {statistics.mean(times):.3f} ms, first {times[0]:.1f} ms, max {max(times):.1f} ms"
    )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--edits", type=int, default=1000)
    parser.add_argument("--peer-python")
    parser.add_argument("--system", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.system:
        return time_edits(arguments.system, arguments.file)
    import r2o2

    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "ontology.ttl")
        with r2o2.load(arguments.file, offline=True) as ontology:
            ontology.save(path)
        edits = generate_edits(path, arguments.edits)
        results = run_system(sys.executable, "r2o2", path, edits)
        if arguments.peer_python:
            peer = run_system(arguments.peer_python, "reasonable", path, edits[:PEER_EDIT_COUNT])
            missing = [set(b) - set(a) for (_, a), (_, b) in zip(results, peer, strict=False)]
            print(
                "types that only reasonable gives:",
                sorted(set().union(*missing) - {str(OWL.NamedIndividual)}),
            )


if __name__ == "__main__":
    main()
