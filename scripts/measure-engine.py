"""Measures what `r2o2 bench` does not: realisation, edits, memory, scaling and small queries.

Most commands print a Markdown table. Times are medians, from a loaded ontology, in a warm JVM.
"""

import argparse
import csv
import gc
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from pathlib import Path
from typing import Any

from r2o2 import jvm, reasoning
from r2o2.jvm import load_java_class
from r2o2.measuring import classification_results, synthetic, worker_tasks

FACTORY = "org.r2o2.R2O2ReasonerFactory"
HEAP_MB = 12_000
SAMPLING_INTERVAL_S = 0.1
TIMEOUT_S = 60
RUN_COUNT = 3
EDIT_COUNT = 20
COPY_COUNT = 10
QUERY_COUNT = 5000
SAMPLE_COUNT = 8
SAMPLE_TIMEOUT_S = 10


def measure_seconds(task: Callable[[], object]) -> float:
    start_time = time.perf_counter()
    task()
    return time.perf_counter() - start_time


def print_row(*cells: object) -> None:
    print("|", " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells), "|")


def print_header(*titles: str) -> None:
    print_row(*titles)
    print_row("---", *["---:"] * (len(titles) - 1))


def create_reasoner(ontology: Any) -> Any:
    return load_java_class(FACTORY)().createReasoner(ontology)


def classify_ontology(ontology: Any) -> None:
    reasoner = create_reasoner(ontology)
    reasoner.classify()
    reasoner.dispose()


def realise_ontology(ontology: Any) -> None:
    inference_types = load_java_class("org.semanticweb.owlapi.reasoner.InferenceType")
    with reasoning.open_reasoner(
        ontology, reasoning.Settings(limit_s=TIMEOUT_S).to_java()
    ) as reasoner:
        try:
            reasoner.precomputeInferences(inference_types.CLASS_ASSERTIONS)
        except load_java_class("org.semanticweb.owlapi.reasoner.InconsistentOntologyException"):
            return


def warm_up(task: Callable[[Any], None]) -> None:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "generated.ofn")
        for classes in (200, 2000, 10_000):
            for kind in synthetic.Kind:
                path.write_text(synthetic.generate_ontology(kind, classes), encoding="utf-8")
                task(reasoning.load_ontology(path))


def measure_realisation(files: list[Path]) -> None:
    """Compares with `Konclude realization -w 2`, one run each. A failure counts as TIMEOUT_S."""
    warm_up(realise_ontology)
    print_header("ontology", "R2O2 s", "Konclude s", "speed-up")
    for file in files:
        with tempfile.TemporaryDirectory() as directory:
            worker_tasks.load_ontology(file, offline=True)
            source = worker_tasks.write_for_konclude(Path(directory))
            ontology = reasoning.load_ontology(file, offline=True)
            worker_tasks.collect_garbage()
            time.sleep(1)
            r2o2_seconds = measure_seconds(partial(realise_ontology, ontology))
            time.sleep(1)
            command = [
                worker_tasks.find_konclude_executable(),
                "realization",
                "-w",
                "2",
                "-i",
                str(source),
            ]
            command += ["-o", str(Path(directory, "out.owx"))]
            try:
                peer_seconds = measure_seconds(
                    partial(
                        subprocess.run, command, capture_output=True, timeout=TIMEOUT_S, check=True
                    )
                )
            except subprocess.TimeoutExpired, subprocess.CalledProcessError:
                print_row(file.stem, r2o2_seconds, "fails", TIMEOUT_S / r2o2_seconds)
            else:
                print_row(file.stem, r2o2_seconds, peer_seconds, peer_seconds / r2o2_seconds)


def measure_edits(files: list[Path]) -> None:
    """Removes a random subclass axiom and adds it back, with a flush and a hierarchy after each."""
    print_header("ontology", "full run s", "after an edit s", "slowest edit s", "speed-up")
    for file in files:
        ontology = reasoning.load_ontology(file, offline=True)
        classify_ontology(ontology)
        full = statistics.median(
            measure_seconds(partial(classify_ontology, ontology)) for _ in range(RUN_COUNT)
        )
        manager, reasoner = ontology.getOWLOntologyManager(), create_reasoner(ontology)
        reasoner.classify()
        kind = load_java_class("org.semanticweb.owlapi.model.AxiomType").SUBCLASS_OF
        axioms = load_java_class("java.util.TreeSet")(ontology.getAxioms(kind)).toArray()
        times = []
        for index in random.Random(0).sample(range(len(axioms)), EDIT_COUNT):
            for change in (manager.removeAxiom, manager.addAxiom):
                change(ontology, axioms[index])
                times.append(measure_seconds(reasoner.flush) + measure_seconds(reasoner.classify))
        reasoner.dispose()
        print_row(
            file.stem, full, statistics.median(times), max(times), full / statistics.median(times)
        )


def measure_live_heap_mb() -> float:
    gc.collect()
    worker_tasks.collect_garbage()
    runtime = load_java_class("java.lang.Runtime").getRuntime()
    return int(runtime.totalMemory() - runtime.freeMemory()) / 2**20


def measure_peak_heap_mb(factory: str, ontology: Any) -> int:
    before = measure_live_heap_mb()
    reasoner = load_java_class(factory)().createReasoner(ontology)
    inference_types = load_java_class("org.semanticweb.owlapi.reasoner.InferenceType")
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(reasoner.precomputeInferences, inference_types.CLASS_HIERARCHY)
        heap_sizes = []
        while not wait([future], SAMPLING_INTERVAL_S).done:
            heap_sizes.append(measure_live_heap_mb())
    heap_sizes.append(measure_live_heap_mb())
    reasoner.dispose()
    return round(max(heap_sizes) - before)


def measure_heap(files: list[Path]) -> None:
    """Measures the peak live heap above the ontology's, by full collections while classifying."""
    print_header("ontology", "R2O2 MB", "ELK MB")
    for file in files:
        ontology = reasoning.load_ontology(file, offline=True)
        print_row(
            file.stem,
            *(
                measure_peak_heap_mb(name, ontology)
                for name in (FACTORY, worker_tasks.PEER_FACTORIES["elk"])
            ),
        )


def create_renamed_copies(file: Path, count: int) -> Any:
    ontology = reasoning.load_ontology(file, offline=True)
    manager = ontology.getOWLOntologyManager()
    copies = manager.createOntology()
    iri = load_java_class("org.semanticweb.owlapi.model.IRI")
    for copy in range(count):
        names = load_java_class("java.util.HashMap")()
        for entity in ontology.getSignature():
            if not entity.isBuiltIn() and not entity.isOWLDatatype():
                names.put(entity, iri.create(f"{entity.getIRI()}_{copy}"))
        duplicator = load_java_class("org.semanticweb.owlapi.util.OWLObjectDuplicator")(
            names, manager.getOWLDataFactory()
        )
        for axiom in ontology.getLogicalAxioms():
            manager.addAxiom(copies, duplicator.duplicateObject(axiom))
    return copies


def measure_retained_heap_mb(ontology: Any) -> float:
    reasoner = create_reasoner(ontology)
    reasoner.classify()
    with_reasoner_mb = measure_live_heap_mb()
    reasoner.dispose()
    return with_reasoner_mb - measure_live_heap_mb()


def measure_scaling(files: list[Path]) -> None:
    """Measures time and retained heap for one copy and for COPY_COUNT renamed copies."""
    print_header("ontology", "one s", "ten s", "ratio", "one MB", "ten MB", "ratio")
    for file in files:
        times, sizes = [], []
        for count in (1, COPY_COUNT):
            ontology = create_renamed_copies(file, count)
            sizes.append(measure_retained_heap_mb(ontology))
            runs = []
            for _ in range(RUN_COUNT):
                worker_tasks.collect_garbage()
                runs.append(measure_seconds(partial(classify_ontology, ontology)))
            times.append(statistics.median(runs))
        print_row(file.stem, *times, times[1] / times[0], *map(round, sizes), sizes[1] / sizes[0])


def measure_small_entailments(files: list[Path]) -> None:
    """Creates a reasoner on 20 random axioms and asks one entailment, as explanation does."""
    print_header("ontology", "R2O2 ms", "HermiT ms", "speed-up")
    factories = [load_java_class(n)() for n in (FACTORY, worker_tasks.PEER_FACTORIES["hermit"])]
    for file in files:
        ontology = reasoning.load_ontology(file, offline=True)
        manager, rng = ontology.getOWLOntologyManager(), random.Random(0)
        axioms = load_java_class("java.util.TreeSet")(ontology.getLogicalAxioms()).toArray()
        times: list[list[float]] = [[], []]
        for _ in range(QUERY_COUNT):
            subontology = manager.createOntology()
            for index in rng.sample(range(len(axioms)), 20):
                manager.addAxiom(subontology, axioms[index])
            sub, sup = rng.sample(list(subontology.getClassesInSignature()), 2)
            entailment = manager.getOWLDataFactory().getOWLSubClassOfAxiom(sub, sup)
            for factory, durations in zip(factories, times, strict=True):
                durations.append(
                    measure_seconds(partial(check_entailment, factory, subontology, entailment))
                )
            manager.removeOntology(subontology)
        r2o2_ms, peer_ms = (
            1000 * statistics.fmean(durations[QUERY_COUNT // 2 :]) for durations in times
        )
        print_row(file.stem, r2o2_ms, peer_ms, peer_ms / r2o2_ms)


def check_entailment(factory: Any, ontology: Any, entailment: Any) -> None:
    reasoner = factory.createReasoner(ontology)
    reasoner.isEntailed(entailment)
    reasoner.dispose()


def verify_samples(files: list[Path]) -> None:
    """Verifies samples of hierarchies that no other reasoner can compute in full.

    A subsumption is confirmed if HermiT derives it from its justification; those that ELK misses
    are tried first. A non-subsumption between siblings is checked by Konclude, then by HermiT.
    """
    print_header(
        "ontology",
        "subsumptions confirmed",
        "non-subsumptions confirmed",
        "refuted",
        "found only by ELK",
    )
    for file in files:
        ontology, rng = reasoning.load_ontology(file, offline=True), random.Random(0)
        factory = ontology.getOWLOntologyManager().getOWLDataFactory()
        taxonomy = create_reasoner(ontology).classify().taxonomy()
        elk = load_java_class("org.r2o2.taxonomy.ClassTaxonomies").read(
            load_java_class(worker_tasks.PEER_FACTORIES["elk"])().createReasoner(ontology), ontology
        )
        classes = list(load_java_class("java.util.TreeSet")(ontology.getClassesInSignature()))
        rng.shuffle(classes)
        subsumptions = [
            factory.getOWLSubClassOfAxiom(*subsumption)
            for subsumption in list_direct_subsumptions(taxonomy, classes)
        ]
        subsumptions = [axiom for axiom in subsumptions if not ontology.containsAxiom(axiom)]
        subsumptions.sort(
            key=lambda axiom: elk.isSubsumed(axiom.getSubClass(), axiom.getSuperClass())
        )
        non_subsumptions = [
            factory.getOWLSubClassOfAxiom(sub, siblings[0])
            for sub, sup in list_direct_subsumptions(taxonomy, classes[: 10 * SAMPLE_COUNT])
            if (
                siblings := [
                    g[0] for g in taxonomy.below(sup, True) if not taxonomy.isSubsumed(sub, g[0])
                ]
            )
        ]
        subsumption_results = [
            verify_justification(ontology, c) for c in subsumptions[:SAMPLE_COUNT]
        ]
        non_subsumption_results = [
            check_with_delegates(ontology, axiom) for axiom in non_subsumptions[:SAMPLE_COUNT]
        ]
        print_row(
            file.stem,
            f"{subsumption_results.count(True)} of {len(subsumption_results)}",
            f"{non_subsumption_results.count(False)} of {len(non_subsumption_results)}",
            subsumption_results.count(False) + non_subsumption_results.count(True),
            sum(
                not taxonomy.isSubsumed(*subsumption)
                for subsumption in list_direct_subsumptions(elk, classes)
            ),
        )


def list_direct_subsumptions(taxonomy: Any, classes: list[Any]) -> list[tuple[Any, Any]]:
    """Pairs each class with its direct superclasses, and an unsatisfiable one with owl:Nothing."""
    bottom = taxonomy.bottom()
    return [
        (sub, group[0])
        for sub in classes
        for group in ([[bottom]] if taxonomy.isSubsumed(sub, bottom) else taxonomy.above(sub, True))
        if not group[0].isOWLThing()
    ]


def verify_justification(ontology: Any, entailment: Any) -> bool:
    justifier = load_java_class("org.r2o2.explain.Justifier")(ontology, create_reasoner)
    justifications = justifier.justify(entailment, 1)
    subontology = ontology.getOWLOntologyManager().createOntology(
        load_java_class("java.util.HashSet")(justifications[0])
    )
    return bool(
        load_java_class(worker_tasks.PEER_FACTORIES["hermit"])()
        .createReasoner(subontology)
        .isEntailed(entailment)
    )


def check_with_delegates(ontology: Any, entailment: Any) -> bool | None:
    for component in ("konclude", "hermit"):
        settings = reasoning.Settings(component=component, limit_s=SAMPLE_TIMEOUT_S)
        with reasoning.open_reasoner(ontology, settings.to_java()) as reasoner:
            try:
                return bool(reasoner.isEntailed(entailment))
            except (
                load_java_class("org.semanticweb.owlapi.reasoner.TimeOutException"),
                load_java_class("org.r2o2.NoAnswerException"),
            ):
                continue
    return None


def print_cactus_plot(files: list[Path]) -> None:
    """Prints the cactus plot of one file of benchmark results, as SVG."""
    import numpy as np

    from r2o2.evaluation import plots

    with files[0].open(encoding="utf-8", newline="") as file:
        records = list(csv.DictReader(file))
    systems = [name.removesuffix("_status") for name in records[0] if name.endswith("_status")]
    parsed = [classification_results.parse_row(record, systems) for record in records]
    r2o2_result, *peers = [
        (name, np.array([r.get_cost_s(name) for r in parsed])) for name in systems
    ]
    best = ("fastest correct peer", np.min([costs for _, costs in peers], axis=0))
    limits = np.array([result.limit_s for result in parsed])
    sys.stdout.buffer.write(plots.plot_cactus(peers, r2o2_result, best, limits))


def main() -> None:
    commands = {
        "realisation": measure_realisation,
        "flush": measure_edits,
        "heap": measure_heap,
        "copies": measure_scaling,
        "question": measure_small_entailments,
        "samples": verify_samples,
        "cactus": print_cactus_plot,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=commands)
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    jvm.start_dedicated_jvm(HEAP_MB)
    commands[arguments.command](arguments.files)


if __name__ == "__main__":
    main()
