"""Times R2O2's Python API against owlready2 with its HermiT, each run in a new process.

usage: python scripts/time-python.py [--runs N] [--limit SECONDS] [--peer-python P] FILE...

The peer's Python needs `pip install owlready2`. Both read the same RDF/XML copy of each file.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

QUERY_COUNT = 1000
STAGES = ("start and load", "classify", "read the hierarchy", f"{QUERY_COUNT} parent queries")


def run_r2o2_stages(path: str) -> Iterator[None]:
    import r2o2

    ontology = r2o2.load(path, offline=True)
    yield
    ontology.classify()
    yield
    classes = sorted(ontology.hierarchy())
    yield
    for i in range(QUERY_COUNT):
        ontology.superclasses(classes[i * 7919 % len(classes)], direct=True)
    yield


def run_owlready2_stages(path: str) -> Iterator[None]:
    import owlready2

    def get_parents(member: owlready2.ThingClass) -> set[str]:
        return {parent.iri for parent in member.is_a if isinstance(parent, owlready2.ThingClass)}

    ontology = owlready2.get_ontology(Path(path).as_uri()).load()
    yield
    owlready2.sync_reasoner(debug=0, ignore_unsupported_datatypes=True)
    yield
    classes = list({member: get_parents(member) for member in ontology.classes()})
    yield
    for i in range(QUERY_COUNT):
        get_parents(classes[i * 7919 % len(classes)])
    yield


def convert_to_rdfxml(source: str, copy_path: str) -> None:
    from r2o2 import jvm, reasoning

    closure = reasoning.load_ontology(Path(source), offline=True).getImportsClosure()
    axioms = jvm.load_java_class("java.util.HashSet")()
    for member in closure:
        axioms.addAll(member.getAxioms())
    jvm.load_java_class("org.r2o2.io.OntologyWriter").write(
        axioms, jvm.to_java_path(Path(copy_path))
    )


def report_stages(system: str, path: str) -> None:
    stage_start_time = time.perf_counter()
    for _ in {"r2o2": run_r2o2_stages, "owlready2": run_owlready2_stages}[system](path):
        print(json.dumps(time.perf_counter() - stage_start_time), flush=True)
        stage_start_time = time.perf_counter()


def time_stages(python: str, system: str, path: str, timeout_s: float) -> list[float]:
    """Returns the duration in seconds of each stage that finished."""
    command = [python, __file__, "--child", system, path]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True)
    with suppress(subprocess.TimeoutExpired):
        process.wait(timeout_s)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)  # owlready2 starts Java as a child process.
    return [json.loads(line) for line in process.communicate()[0].splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--limit", type=float, default=120)
    parser.add_argument("--peer-python", default=sys.executable)
    arguments = parser.parse_args()
    print(f"| ontology | system | {' | '.join(STAGES)} | total |\n{'| --- ' * 7}|")
    for file in arguments.files:
        with tempfile.TemporaryDirectory() as directory:
            copy_path = str(Path(directory, "copy.owl"))
            subprocess.run([sys.executable, __file__, "--convert", file, copy_path], check=True)
            for system, python in (("r2o2", sys.executable), ("owlready2", arguments.peer_python)):
                runs = (
                    time_stages(python, system, copy_path, arguments.limit)
                    for _ in range(arguments.runs)
                )
                best = min(runs, key=lambda seconds: (-len(seconds), sum(seconds)))
                times = [*best, sum(best)] if len(best) == len(STAGES) else best
                cells = [f"{s:.3f} s" for s in times] + ["none"] * (len(STAGES) + 1 - len(times))
                print(f"| {Path(file).stem} | {system} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        report_stages(*sys.argv[2:])
    elif sys.argv[1:2] == ["--convert"]:
        convert_to_rdfxml(*sys.argv[2:])
    else:
        main()
