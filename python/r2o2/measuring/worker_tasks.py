"""The tasks of a JVM worker, whose state is one ontology and its latest hierarchy."""

import gc
import os
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from r2o2 import jvm, reasoning
from r2o2.jvm import load_java_class, to_java_path
from r2o2.measuring import synthetic
from r2o2.reasoning import Models, Settings
from r2o2.table import Task

PEER_FACTORIES = {
    "hermit": "org.semanticweb.HermiT.ReasonerFactory",
    "elk": "org.semanticweb.elk.owlapi.ElkReasonerFactory",
}

KONCLUDE_RESULT = "konclude.owx"

_INFERENCE_TYPES = {Task.CLASSIFICATION: "CLASS_HIERARCHY", Task.REALISATION: "CLASS_ASSERTIONS"}

ReasonerChoice = Settings | str
"""R2O2 with these settings, or the unmodified peer reasoner of this name."""


@dataclass(frozen=True)
class Answer:
    seconds: float
    digest: str
    component: str
    complete: bool = True


@dataclass(frozen=True)
class OntologyProfile:
    metrics: tuple[float, ...]
    metrics_s: float
    probe: tuple[float, ...]
    probing_s: float
    untrusted: frozenset[str]
    """Excludes external reasoners with trust "none", which users measure to evaluate them."""
    external_reasoners: frozenset[str]


@dataclass(frozen=True)
class Inventory:
    metric_names: tuple[str, ...]
    probe_names: tuple[str, ...]
    components: dict[str, str | None]
    """By name, None if it is installed, or else installation instructions."""


@dataclass
class _ProcessState:
    ontology: Any = None
    taxonomy: Any = None


_state = _ProcessState()


def start_worker_jvm(
    heap_mb: int, reasoners: Path | None = None, jars: Sequence[Path] = (), models: Models = None
) -> None:
    if reasoners is not None:
        os.environ[reasoning.REASONERS_VARIABLE] = str(reasoners)
    temporary_directory = tempfile.gettempdir()
    jvm.start_dedicated_jvm(
        heap_mb,
        f"-Djava.io.tmpdir={temporary_directory}",
        f"-XX:ErrorFile={temporary_directory}/crash",
        # The workloads create their reasoners with the default configuration.
        *([] if models is None else [f"-Dr2o2.models={models}"]),
        jars=jars,
    )


def get_inventory(settings: Settings) -> Inventory:
    """Raises if `settings` is invalid."""
    settings.to_java()
    return Inventory(
        tuple(reasoning.get_metric_names()),
        tuple(reasoning.get_probe_names()),
        reasoning.get_components(),
    )


def load_ontology(path: Path, offline: bool) -> None:
    _state.ontology = _state.taxonomy = None
    gc.collect()  # An exception's traceback may still refer to the last ontology.
    _state.ontology = reasoning.load_ontology(path, offline=offline)


def collect_garbage() -> None:
    load_java_class("java.lang.System").gc()


def compute_profile(components: tuple[str, ...], task: Task) -> OntologyProfile:
    configuration, inference_type = Settings().to_java(), _get_inference_type(task)
    start_time = time.perf_counter()
    with reasoning.open_reasoner(_state.ontology, configuration) as reasoner:
        metrics = reasoner.metrics()
        seconds = time.perf_counter() - start_time
        probe = reasoner.probe(inference_type)
        probing_s = time.perf_counter() - start_time - seconds
        try:
            untrusted = {n for n in components if reasoner.distrust(n, inference_type) is not None}
        except load_java_class("org.r2o2.UnsupportedOntologyException"):
            # The probe has shown that the engine accepts it; only the delegates need an encoding.
            untrusted = {name for name in components if not is_engine(name)}
    external_reasoners = reasoning.get_external_reasoners()
    under_evaluation = {name for name, trust in external_reasoners.items() if trust == "none"}
    return OntologyProfile(
        tuple(map(float, metrics)),
        seconds,
        tuple(map(float, probe)),
        probing_s,
        frozenset(untrusted - under_evaluation),
        frozenset(external_reasoners),
    )


def is_engine(component: str) -> bool:
    """Whether `component` is R2O2's engine, with any of its strategies."""
    return component.partition("-")[0] == "saturation"


def classify_ontology(choice: ReasonerChoice) -> Answer:
    _state.taxonomy = None
    answer, _state.taxonomy = _run_classification(_state.ontology, choice)
    return answer


def realise_ontology(settings: Settings) -> Answer:
    configuration = settings.to_java()
    start_time = time.perf_counter()
    with reasoning.open_reasoner(_state.ontology, configuration) as reasoner:
        try:
            types = reasoner.realise()
        except load_java_class("org.semanticweb.owlapi.reasoner.InconsistentOntologyException"):
            types = None
        seconds = time.perf_counter() - start_time
    digests = load_java_class("org.r2o2.bridge.corpus.TypeDigest")
    digest = "inconsistent" if types is None else str(digests.compute(types))
    return Answer(seconds, digest, settings.component or "")


def has_individuals() -> bool:
    closure = _state.ontology.getImportsClosure()
    return any(not ontology.getIndividualsInSignature().isEmpty() for ontology in closure)


def run_warmup(
    choice: ReasonerChoice, kind: synthetic.Kind, class_count: int, seed: int = 0
) -> None:
    """Classify a generated ontology. The loaded ontology is unaffected."""
    _run_classification(_generate_ontology(kind, class_count, seed), choice)


def warm_up_ranking(seed: int) -> None:
    ontology = _generate_ontology(synthetic.Kind.ASSERTIONS, 500, seed)
    with reasoning.open_reasoner(ontology, Settings().to_java()) as reasoner:
        reasoner.rank()


def warm_up_features(seed: int) -> None:
    ontology = _generate_ontology(synthetic.Kind.MIXED, 300, seed)
    with reasoning.open_reasoner(ontology, Settings().to_java()) as reasoner:
        reasoner.metrics()
        for task in Task:
            reasoner.probe(_get_inference_type(task))


def _get_inference_type(task: Task) -> Any:
    inference_types = load_java_class("org.semanticweb.owlapi.reasoner.InferenceType")
    return inference_types.valueOf(_INFERENCE_TYPES[task])


def write_for_konclude(directory: Path) -> Path:
    ontology = _state.ontology
    included = load_java_class("org.semanticweb.owlapi.model.parameters.Imports").INCLUDED
    # Konclude cannot parse rules in functional syntax, which must not count against it.
    rule = load_java_class("org.semanticweb.owlapi.model.AxiomType").SWRL_RULE
    path = directory / ("input.owx" if ontology.getAxiomCount(rule, included) else "input.ofn")
    write_logical_axioms(ontology, path)
    return path


def write_logical_axioms(ontology: Any, path: Path) -> None:
    """Write the declarations and logical axioms of the imports closure, without annotations."""
    included = load_java_class("org.semanticweb.owlapi.model.parameters.Imports").INCLUDED
    factory = ontology.getOWLOntologyManager().getOWLDataFactory()
    axioms = load_java_class("java.util.HashSet")()
    for entity in ontology.getSignature(included):
        if not entity.isBuiltIn() and not entity.isOWLAnnotationProperty():
            axioms.add(factory.getOWLDeclarationAxiom(entity))
    for axiom in ontology.getLogicalAxioms(included):
        axioms.add(axiom.getAxiomWithoutAnnotations())
    load_java_class("org.r2o2.io.OntologyWriter").write(axioms, to_java_path(path))


def find_konclude_executable() -> str:
    return str(load_java_class("org.r2o2.portfolio.konclude.Konclude").findExecutable())


def write_hierarchy(path: Path) -> None:
    """Write the last hierarchy, for another process to compare."""
    axioms = load_java_class("org.r2o2.taxonomy.ClassTaxonomies").toAxioms(_state.taxonomy)
    load_java_class("org.r2o2.io.OntologyWriter").write(axioms, to_java_path(path))


def compute_digest(hierarchy: Path) -> str:
    return str(_read_hierarchy(hierarchy).digest())


def find_differences(first: Path, second: Path, limit: int) -> list[str]:
    taxonomies = load_java_class("org.r2o2.taxonomy.ClassTaxonomies")
    differences = taxonomies.differences(_read_hierarchy(first), _read_hierarchy(second), limit)
    return [str(difference) for difference in differences]


def _read_hierarchy(path: Path) -> Any:
    """Read Konclude's output, or a file from `write_hierarchy`, for which ELK is complete."""
    if path.name == KONCLUDE_RESULT:
        reader = load_java_class("org.r2o2.portfolio.konclude.KoncludeOutput")
        return reader.read(to_java_path(path), _state.ontology)
    return _classify_with_peer(reasoning.load_ontology(path, offline=True), "elk")[1]


def _generate_ontology(kind: synthetic.Kind, class_count: int, seed: int) -> Any:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "generated.ofn")
        path.write_text(synthetic.generate_ontology(kind, class_count, seed), encoding="utf-8")
        return reasoning.load_ontology(path, offline=True)


def _run_classification(ontology: Any, choice: ReasonerChoice) -> tuple[Answer, Any]:
    if isinstance(choice, str):
        return _classify_with_peer(ontology, choice)
    configuration = choice.to_java()
    start_time = time.perf_counter()
    with reasoning.open_reasoner(ontology, configuration) as reasoner:
        result = reasoner.classify()
        seconds = time.perf_counter() - start_time
    taxonomy = result.taxonomy()
    digest, component = str(taxonomy.digest()), str(result.component())
    return Answer(seconds, digest, component, bool(result.isComplete())), taxonomy


def _classify_with_peer(ontology: Any, name: str) -> tuple[Answer, Any]:
    factory = load_java_class(PEER_FACTORIES[name])()
    taxonomies = load_java_class("org.r2o2.taxonomy.ClassTaxonomies")
    start_time = time.perf_counter()
    reasoner = factory.createReasoner(ontology)
    try:
        taxonomy = taxonomies.read(reasoner, ontology)
        seconds = time.perf_counter() - start_time
    finally:
        reasoner.dispose()
    return Answer(seconds, str(taxonomy.digest()), name), taxonomy
