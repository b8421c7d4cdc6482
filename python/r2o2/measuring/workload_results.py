"""The results of the workload benchmark, with a CSV row for each ontology and workload."""

import json
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from typing import Any

from r2o2 import table
from r2o2.measuring.workload_tasks import Sample
from r2o2.table import Status

FORMAT = 1
_MAX_LISTED_DISAGREEMENTS = 3


@dataclass(frozen=True)
class Measurement:
    """One system on one workload. The fields from `compared` on relate a peer to R2O2."""

    status: Status
    operations: int | None = None
    non_empty: int | None = None
    """The number of answers with an entity other than owl:Thing and owl:Nothing."""
    median_s: float | None = None
    worst_s: float | None = None
    compared: int | None = None
    """The number of operations that both systems ran within the time budget."""
    speed_up: float | None = None
    """The peer's median divided by R2O2's, over the compared operations."""
    equal: int | None = None
    weaker: int | None = None
    """The number of answers that differ from R2O2's, and that R2O2 entails."""
    disagreements: int | None = None
    """The number of answers with a statement that R2O2 does not entail."""


@dataclass(frozen=True)
class WorkloadResult:
    ontology: str
    workload: str
    machine: str
    measurements: Mapping[str, Measurement]
    notes: tuple[str, ...]
    """The failure messages, and examples of the disagreements."""


def summarise_samples(samples: Sequence[Sample]) -> Measurement:
    return Measurement(
        Status.OK,
        operations=len(samples),
        non_empty=sum(bool(sample.answer) for sample in samples),
        median_s=_get_median_s(samples),
        worst_s=max(sample.seconds for sample in samples),
    )


def compare_samples(
    r2o2_samples: Sequence[Sample],
    peer_samples: Sequence[Sample],
    find_unconfirmed: Callable[[int, frozenset[str]], frozenset[str]],
) -> tuple[Measurement, list[str]]:
    """Return the peer's measurement, and a description of the first disagreements.

    `find_unconfirmed` gets an operation's index and the lines that only the peer's answer has, and
    returns those that R2O2 does not entail.
    """
    compared_count = min(len(r2o2_samples), len(peer_samples))
    equal_count, disagreements = 0, []
    for index in range(compared_count):
        r2o2_answer, peer_answer = r2o2_samples[index].answer, peer_samples[index].answer
        equal_count += r2o2_answer == peer_answer
        extra_lines = peer_answer - r2o2_answer
        if extra_lines and (unconfirmed := find_unconfirmed(index, extra_lines)):
            disagreements.append(f"operation {index}: {min(unconfirmed)}")
    measurement = replace(
        summarise_samples(peer_samples),
        compared=compared_count,
        speed_up=_get_median_s(peer_samples[:compared_count])
        / _get_median_s(r2o2_samples[:compared_count]),
        equal=equal_count,
        weaker=compared_count - equal_count - len(disagreements),
        disagreements=len(disagreements),
    )
    return measurement, disagreements[:_MAX_LISTED_DISAGREEMENTS]


def build_header(setting_names: Sequence[str], systems: Sequence[str]) -> list[str]:
    columns = [f"{system}_{field.name}" for system in systems for field in fields(Measurement)]
    return [*setting_names, "ontology", "workload", "machine", *columns, "notes"]


def format_row(
    result: WorkloadResult, setting_values: Sequence[str], systems: Sequence[str]
) -> list[str]:
    row = [*setting_values, table.format_text_cell(result.ontology), result.workload]
    row.append(table.format_text_cell(result.machine))
    for system in systems:
        measurement = result.measurements.get(system)
        values = [None] * len(fields(Measurement)) if measurement is None else astuple(measurement)
        row += ["" if value is None else str(value) for value in values]
    return [*row, json.dumps(result.notes)]


def parse_row(record: Mapping[str, str], systems: Sequence[str]) -> WorkloadResult:
    """The inverse of `format_row`. Raises ValueError if a cell is malformed."""
    return WorkloadResult(
        ontology=table.parse_text(record["ontology"]),
        workload=record["workload"],
        machine=table.parse_text(record["machine"]),
        measurements={
            system: _parse_measurement(record, system)
            for system in systems
            if record[f"{system}_status"]
        },
        notes=tuple(json.loads(record["notes"])),
    )


def _parse_measurement(record: Mapping[str, str], system: str) -> Measurement:
    numbers: dict[str, Any] = {
        field.name: float(cell) if field.type == float | None else int(cell)
        for field in fields(Measurement)[1:]
        if (cell := record[f"{system}_{field.name}"])
    }
    return Measurement(Status(record[f"{system}_status"]), **numbers)


def _get_median_s(samples: Sequence[Sample]) -> float:
    return statistics.median(sample.seconds for sample in samples)
