"""Measures the features of ontologies and each trusted component's time on them."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar

from r2o2.errors import BadInputError, NoAnswerError
from r2o2.measuring import worker_tasks
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import JvmWorker, Limits, describe_machine
from r2o2.measuring.synthetic import Kind
from r2o2.reasoning import Settings
from r2o2.table import Row, Run, Status, Task

_WARMUP_ONTOLOGIES = ((Kind.EL, 300), (Kind.ASSERTIONS, 100))
_MIN_WARMUP_CLASSES = 5
# Forcing this makes R2O2 start its worker JVM.
_WORKER_COMPONENT = "jfact"
# A shorter cutoff would keep killing the worker JVM, which then starts cold.
_MIN_CUTOFF_S = 1.0
_ENTRY_WARMUP_S = 0.5
_TASK_FUNCTIONS: dict[Task, Callable[[Settings], worker_tasks.Answer]] = {
    Task.CLASSIFICATION: worker_tasks.classify_ontology,
    Task.REALISATION: worker_tasks.realise_ontology,
}


@dataclass(frozen=True)
class Plan:
    """The settings that all rows of one table share."""

    task_name: ClassVar[str] = "profile"

    metric_names: tuple[str, ...]
    components: tuple[str, ...]
    limits: Limits
    probe_names: tuple[str, ...] = ()
    """Empty for a table of format 1."""
    cutoff_factor: float | None = None
    """Limits the delegates to this multiple of the time in which `saturation` has answered."""

    def create_runner(self, machine_name: str | None = None) -> Profiler:
        return Profiler(self, machine_name)


class MachineSetupError(BadInputError):
    """A machine lacks a component, metric or file that the plan requires."""


def get_inventory(limits: Limits) -> worker_tasks.Inventory:
    """This machine's metrics, and its components with instructions for the missing ones."""
    with JvmWorker(limits) as worker:
        return worker.call(partial(worker_tasks.get_inventory, limits.create_settings()))


class Profiler:
    """Measures one ontology at a time, in a child process that it keeps warm."""

    def __init__(self, plan: Plan, machine_name: str | None = None) -> None:
        self._plan = plan
        self._components = plan.components
        self._limits = plan.limits
        self._machine = machine_name or describe_machine()
        warmup_tasks = [
            self._create_warmup_task(name, *shape)
            for shape in _WARMUP_ONTOLOGIES
            for name in plan.components
        ]
        warmup_tasks += [partial(worker_tasks.warm_up_features, seed) for seed in range(2)]
        self.worker = JvmWorker(plan.limits, warmup_tasks)
        self._machine_checked = False
        # After a failure R2O2 may restart its worker JVM, so these need another warm-up.
        self._cold_components: set[str] = set()

    def process_entry(self, entry: Entry) -> Row | str | None:
        """Return the entry's row, an error message, or None if there is nothing to realise."""
        if not self._machine_checked:
            self._check_machine()
        try:
            self.worker.load_ontology(entry.path)
            has_work = entry.task is Task.CLASSIFICATION or self.worker.call(
                worker_tasks.has_individuals
            )
            return self.measure(entry) if has_work else None
        except (BadInputError, NoAnswerError) as error:
            return str(error)

    def measure(self, entry: Entry) -> Row:
        """Raises BadInputError or NoAnswerError if the ontology cannot be loaded and analysed."""
        self.worker.load_ontology(entry.path)
        profile = self.worker.call(
            partial(worker_tasks.compute_profile, self._components, entry.task)
        )
        self._warm_up_on_entry(entry)
        runs: dict[str, Run] = {}
        for name in self._components:
            if name in profile.untrusted:
                runs[name] = Run(Status.UNTRUSTED)
            else:
                limit_s = get_run_limit(self._plan, name, runs.get("saturation"))
                runs[name] = self._run_component(entry, name, limit_s)
        return Row(
            ontology=entry.name,
            family=entry.family,
            machine=self._machine,
            limit_s=self._limits.seconds,
            metrics_s=round(profile.metrics_s, 6),
            metrics=profile.metrics,
            runs=mark_wrong_runs(runs, profile.external_reasoners),
            task=entry.task,
            memory_mb=self._limits.memory_mb,
            probing_s=round(profile.probing_s, 6),
            probe=profile.probe if self._plan.probe_names else (),
        )

    def _check_machine(self) -> None:
        """A component that is missing here would be recorded as one that fails."""
        try:
            inventory = self.worker.call(
                partial(worker_tasks.get_inventory, self._limits.create_settings())
            )
        except BadInputError as error:
            raise MachineSetupError(f"{self._machine}: {error}") from None
        has_same_probe = self._plan.probe_names in ((), inventory.probe_names)
        if inventory.metric_names != self._plan.metric_names or not has_same_probe:
            raise MachineSetupError(f"{self._machine}: its R2O2 computes other metrics")
        for name in self._components:
            if problem := inventory.components.get(name, "its R2O2 does not know it"):
                raise MachineSetupError(f"{self._machine}: {name} is not installed: {problem}")
        self._machine_checked = True

    def _warm_up_on_entry(self, entry: Entry) -> None:
        """The first run on an ontology is slower, which would count against the first component."""
        if "saturation" in self._components:
            limits = replace(self._limits, seconds=_ENTRY_WARMUP_S)
            settings = limits.create_settings(component="saturation")
            self.worker.run_warmup_task(partial(_TASK_FUNCTIONS[entry.task], settings))

    def _run_component(self, entry: Entry, component: str, limit_s: float) -> Run:
        for name in (_WORKER_COMPONENT, component):
            if name in self._cold_components and self.worker.child.running:
                self._cold_components.remove(name)
                self.worker.run_warmup_task(
                    self._create_warmup_task(name, Kind.EL, _MIN_WARMUP_CLASSES)
                )
        self.worker.load_ontology(entry.path)
        settings = replace(self._limits, seconds=limit_s).create_settings(component=component)
        run = self.worker.measure_run(partial(_TASK_FUNCTIONS[entry.task], settings), limit_s)
        if run.status is not Status.OK and not worker_tasks.is_engine(component):
            self._cold_components = {_WORKER_COMPONENT, *self._components}
        return run

    def _create_warmup_task(self, component: str, kind: Kind, class_count: int) -> partial[None]:
        settings = self._limits.with_warmup_timeout().create_settings(component=component)
        return partial(worker_tasks.run_warmup, settings, kind, class_count)


def get_run_limit(plan: Plan, component: str, default_run: Run | None) -> float:
    """A run that is slower than a successful `default_run` cannot win a race against it."""
    if (
        plan.cutoff_factor is None
        or worker_tasks.is_engine(component)
        or default_run is None
        or default_run.status is not Status.OK
    ):
        return plan.limits.seconds
    cutoff_s = max(_MIN_CUTOFF_S, round(plan.cutoff_factor * (default_run.seconds or 0), 3))
    return min(plan.limits.seconds, cutoff_s)


def mark_wrong_runs(
    runs: Mapping[str, Run], external_reasoners: Collection[str] = ()
) -> dict[str, Run]:
    """Mark each run as wrong unless more than half of the votes are for its digest.

    External reasoners are under evaluation, so they vote only if no built-in component answered.
    """
    answers = {name: run.digest for name, run in runs.items() if run.status is Status.OK}
    voters = answers.keys() - set(external_reasoners) or answers.keys()
    votes = Counter(answers[name] for name in voters)
    return {
        name: replace(run, status=Status.WRONG)
        if name in answers and 2 * votes[run.digest] <= votes.total()
        else run
        for name, run in runs.items()
    }
