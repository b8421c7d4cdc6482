"""Times R2O2 and its peers on one ontology after another, and compares their hierarchies."""

import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from r2o2.errors import BadInputError, NoAnswerError
from r2o2.measuring import konclude, worker_tasks
from r2o2.measuring.adjudication import (
    COMPLETE_PEERS,
    R2O2,
    Adjudication,
    Agreement,
    adjudicate_digests,
)
from r2o2.measuring.child_process import ChildProcess
from r2o2.measuring.classification_results import Result
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import (
    UNTIMED_TIMEOUT_S,
    JvmWorker,
    Limits,
    RunResult,
    describe_machine,
    run_timed,
)
from r2o2.measuring.synthetic import Kind
from r2o2.reasoning import Settings
from r2o2.table import Run, Status, Task

PEERS = ("konclude", *worker_tasks.PEER_FACTORIES)
RIVALS = ("factpp", "hermit", "jfact")
"""Components that run only for as long as they could still be the fastest third party."""

_WARMUP_CLASS_COUNTS = (20, 200, 2000, 50, 500, *(20, 100) * 10)
_MAX_RIVAL_WARMUP_CLASSES = 200
_IDLE_TIMEOUT_S = 5.0
# A shorter limit would keep killing the rivals' workers, which then start cold.
_MIN_RIVAL_TIMEOUT_S = 1.0
_MAX_DIFFERENCES = 10
_MAX_FAILURE_CHARACTERS = 300


@contextmanager
def open_benchmark(
    peers: tuple[str, ...], rivals: tuple[str, ...], mode: str, limits: Limits
) -> Iterator[ClassificationBenchmark]:
    """Yield a benchmark, and remove its processes and files when the block ends."""
    with ExitStack() as resources:
        yield ClassificationBenchmark(peers, rivals, mode, limits, resources)


class ClassificationBenchmark:
    """Each system has its own process. A further JVM runs the untimed tasks."""

    def __init__(
        self,
        peers: tuple[str, ...],
        rivals: tuple[str, ...],
        mode: str,
        limits: Limits,
        resources: ExitStack,
    ) -> None:
        self.systems = (R2O2, *peers, *rivals)
        self._rivals = rivals
        self.activity = "starting"
        self._mode = mode
        self._limits = limits
        self._directory = Path(resources.enter_context(tempfile.TemporaryDirectory(prefix="r2o2-")))
        self._untimed_worker = resources.enter_context(JvmWorker(limits))
        self._konclude = resources.enter_context(ChildProcess(limits.memory_mb))

        components = self._untimed_worker.call(
            partial(worker_tasks.get_inventory, limits.create_settings(mode=mode))
        ).components
        for name in (*peers, *rivals):
            if components[name] is not None:
                raise BadInputError(f"the peer {name} is not installed: {components[name]}")
        self._installed = [name for name, missing in components.items() if missing is None]
        self._workers = {
            system: resources.enter_context(JvmWorker(limits, self._create_warmup_tasks(system)))
            for system in self.systems
            if system != "konclude"
        }

    def measure(self, entry: Entry) -> Result:
        """Raises BadInputError or NoAnswerError if the ontology cannot be loaded."""
        self.activity = f"loading {entry.name}"
        self._untimed_worker.load_ontology(entry.path)
        run_results = {}
        for system in self.systems:
            self.activity = f"{system} on {entry.name}"
            if system == "konclude":
                run_results[system] = self._run_konclude(entry)
            elif system in self._rivals:
                run_results[system] = self._run_in_jvm(
                    system, entry, self._get_rival_limits(run_results)
                )
            else:
                run_results[system] = self._run_in_jvm(system, entry, self._limits)

        self.activity = f"comparing the hierarchies of {entry.name}"
        digests = {
            name: each.run.digest
            for name, each in run_results.items()
            if each.run.status is Status.OK
        }
        adjudication = adjudicate_digests(
            digests, run_results[R2O2].component, partial(self._query_tie_breaker, entry)
        )
        failures = [
            f"{name} failed: {run_result.failure[:_MAX_FAILURE_CHARACTERS]}"
            for name, run_result in run_results.items()
            if run_result.failure
        ]
        return Result(
            ontology=entry.name,
            machine=describe_machine(),
            limit_s=self._limits.seconds,
            mode=self._mode,
            answered_by=run_results[R2O2].component,
            agreement=adjudication.agreement,
            notes=(*failures, *self._describe_disagreement(adjudication, digests, entry)),
            runs={
                name: replace(each.run, status=Status.WRONG)
                if name in adjudication.wrong
                else each.run
                for name, each in run_results.items()
            },
            peak_mb={name: round(run_result.peak_mb) for name, run_result in run_results.items()},
        )

    def _get_reasoner_choice(self, system: str, limits: Limits) -> Settings | str:
        if system in self._rivals:
            return limits.create_settings(component=system)
        return limits.create_settings(mode=self._mode) if system == R2O2 else system

    def _get_rival_limits(self, run_results: Mapping[str, RunResult]) -> Limits:
        """Reduce the timeout to the best time of a peer that computed R2O2's hierarchy."""
        r2o2_digest = run_results[R2O2].run.digest
        times = [
            max(run_result.run.seconds or 0, _MIN_RIVAL_TIMEOUT_S)
            for name, run_result in run_results.items()
            if name != R2O2 and r2o2_digest and run_result.run.digest == r2o2_digest
        ]
        return replace(self._limits, seconds=min([self._limits.seconds, *times]))

    def _create_warmup_tasks(self, system: str) -> list[Callable[[], object]]:
        limits = self._limits.with_warmup_timeout()
        tasks: list[Callable[[], object]] = []
        if system == R2O2:
            # Easy ontologies alone would leave the models and the fallback components cold.
            tasks += [partial(worker_tasks.warm_up_ranking, seed) for seed in range(3)]
            for name in self._installed:
                forced = limits.create_settings(component=name)
                tasks += [partial(worker_tasks.run_warmup, forced, kind, 100) for kind in Kind]
        choice = self._get_reasoner_choice(system, limits)
        for seed, class_count in enumerate(_WARMUP_CLASS_COUNTS):
            if system not in self._rivals or class_count <= _MAX_RIVAL_WARMUP_CLASSES:
                tasks += [
                    partial(worker_tasks.run_warmup, choice, kind, class_count, seed)
                    for kind in Kind
                ]
        return tasks

    def _run_in_jvm(self, system: str, entry: Entry, limits: Limits) -> RunResult:
        worker = self._workers[system]
        worker.load_ontology(entry.path)
        worker.call(worker_tasks.collect_garbage)
        self._wait_until_idle(worker)
        task = partial(worker_tasks.classify_ontology, self._get_reasoner_choice(system, limits))
        return run_timed(worker.child, task, limits.seconds)

    def _run_konclude(self, entry: Entry) -> RunResult:
        output_file = self._get_hierarchy_file("konclude")
        output_file.unlink(missing_ok=True)
        self._untimed_worker.load_ontology(entry.path)
        source = self._untimed_worker.call(
            partial(worker_tasks.write_for_konclude, self._directory)
        )
        command = partial(
            konclude.run_classification,
            self._untimed_worker.call(worker_tasks.find_konclude_executable),
        )
        # A new process each time, so that its peak is this run's.
        self._konclude.kill()
        self._konclude.call(konclude.get_peak_mb, UNTIMED_TIMEOUT_S)
        self._wait_until_idle(None)
        run_result = run_timed(
            self._konclude, partial(command, source, output_file), self._limits.seconds
        )
        if self._konclude.running:
            peak_mb = self._konclude.call(konclude.get_peak_mb, UNTIMED_TIMEOUT_S)
            run_result = replace(run_result, peak_mb=peak_mb)
        if run_result.run.status is not Status.OK:
            return run_result
        self._untimed_worker.load_ontology(entry.path)
        try:
            digest = self._untimed_worker.call(partial(worker_tasks.compute_digest, output_file))
        except NoAnswerError as error:
            return replace(
                run_result, run=Run(Status.ERROR, run_result.run.seconds), failure=str(error)
            )
        return replace(run_result, run=replace(run_result.run, digest=digest))

    def _wait_until_idle(self, next_worker: JvmWorker | None) -> None:
        """Compilers, collectors and stopped reasoners must not take a processor from a run."""
        for worker in (self._untimed_worker, *self._workers.values()):
            if not worker.child.wait_until_idle(_IDLE_TIMEOUT_S) and worker is not next_worker:
                worker.child.kill()

    def _query_tie_breaker(self, entry: Entry, component: str) -> str | None:
        """Return the digest from `component`, or None if it is untrusted here or fails."""
        if component not in self._installed:
            return None
        self._untimed_worker.load_ontology(entry.path)
        profile = partial(worker_tasks.compute_profile, (component,), Task.CLASSIFICATION)
        if self._untimed_worker.call(profile).untrusted:
            return None
        return (
            self._untimed_worker.classify(
                self._limits.create_settings(component=component)
            ).run.digest
            or None
        )

    def _get_hierarchy_file(self, system: str) -> Path:
        return self._directory / (
            worker_tasks.KONCLUDE_RESULT if system == "konclude" else f"{system}.ofn"
        )

    def _describe_disagreement(
        self, adjudication: Adjudication, digests: Mapping[str, str], entry: Entry
    ) -> list[str]:
        if adjudication.agreement is Agreement.SETTLED:
            return [f"settled by {', '.join(adjudication.majority_voters)}"]
        if adjudication.agreement is not Agreement.UNSETTLED:
            return []
        first, *others = (name for name in (R2O2, *COMPLETE_PEERS) if name in digests)
        second = next(name for name in others if digests[name] != digests[first])
        try:
            for name in {first, second} & set(self._workers):
                file = self._get_hierarchy_file(name)
                self._workers[name].call(partial(worker_tasks.write_hierarchy, file))
            self._untimed_worker.load_ontology(entry.path)
            files = self._get_hierarchy_file(first), self._get_hierarchy_file(second)
            differences = self._untimed_worker.call(
                partial(worker_tasks.find_differences, *files, _MAX_DIFFERENCES)
            )
        except (NoAnswerError, BadInputError) as error:
            differences = [f"cannot list the differences: {error}"]
        return [f"the first is {first}, the second {second}", *differences]
