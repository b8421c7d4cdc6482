"""The classification benchmark's results: a CSV row per ontology, and summary metrics."""

import json
import statistics
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from r2o2 import table
from r2o2.measuring.adjudication import R2O2, Agreement
from r2o2.table import Run, Status

FORMAT = 1
_WORST_CASE_COUNT = 5


@dataclass(frozen=True)
class Result:
    ontology: str
    machine: str
    limit_s: float
    mode: str
    answered_by: str
    agreement: Agreement
    notes: tuple[str, ...]
    """Failure messages, the majority in a disagreement, or the differing subsumptions."""
    runs: Mapping[str, Run]
    peak_mb: Mapping[str, float]

    def is_solved(self, system: str) -> bool:
        return self.runs[system].status is Status.OK

    def get_cost_s(self, system: str) -> float:
        """A timeout, a crash and a wrong answer each cost the limit."""
        seconds = self.runs[system].seconds
        return seconds if self.is_solved(system) and seconds is not None else self.limit_s


def build_header(systems: Sequence[str]) -> list[str]:
    columns = ["format", "ontology", "machine", "limit_s", "mode", "answered_by", "agreement"]
    for system in systems:
        columns += [*table.get_run_columns(system), f"{system}_peak_mb"]
    return [*columns, "notes"]


def format_row(result: Result, systems: Sequence[str]) -> list[str]:
    row = [
        str(FORMAT),
        table.format_text_cell(result.ontology),
        table.format_text_cell(result.machine),
    ]
    row += [
        table.format_number_cell(result.limit_s),
        result.mode,
        result.answered_by,
        result.agreement,
    ]
    for system in systems:
        row += [
            *table.format_run_cells(result.runs[system]),
            table.format_number_cell(result.peak_mb[system]),
        ]
    return [*row, json.dumps(result.notes)]


def parse_row(record: Mapping[str, str], systems: Sequence[str]) -> Result:
    return Result(
        ontology=table.parse_text(record["ontology"]),
        machine=table.parse_text(record["machine"]),
        limit_s=float(record["limit_s"]),
        mode=record["mode"],
        answered_by=record["answered_by"],
        agreement=Agreement(record["agreement"]),
        notes=tuple(json.loads(record["notes"])),
        runs={system: table.parse_run(record, system) for system in systems},
        peak_mb={system: float(record[f"{system}_peak_mb"]) for system in systems},
    )


def summarise_results(
    results: Sequence[Result], systems: Sequence[str], rivals: Sequence[str] = ()
) -> dict[str, Any]:
    """The report on at least one result. Rivals count only towards the fastest peer."""
    summary: dict[str, Any] = {
        "ontologies": len(results),
        "limit_s": results[0].limit_s,
        "mode": results[0].mode,
        "machines": sorted({result.machine for result in results}),
        "systems": {system: _compute_metrics(results, system) for system in systems},
        "answered_by": dict(Counter(r.answered_by for r in results if r.answered_by).most_common()),
        "unchecked": [
            r.ontology for r in results if r.agreement is Agreement.UNCHECKED and r.is_solved(R2O2)
        ],
        "disagreements": [
            _describe_disagreement(result)
            for result in results
            if result.agreement in (Agreement.SETTLED, Agreement.UNSETTLED)
        ],
    }
    if others := [name for name in (*systems, *rivals) if name != R2O2]:
        summary["fastest_peer"] = _summarise_fastest_peer(results, others)
    if "konclude" in systems:
        solved = [result for result in results if result.is_solved("konclude")]
        summary["where_konclude_solves"] = {
            system: _compute_totals(solved, system) for system in systems
        }
    return summary


def _summarise_fastest_peer(results: Sequence[Result], peers: Sequence[str]) -> dict[str, Any]:
    """Summarise the virtual best solver: the fastest correct peer on each ontology."""
    best = [(result, min(peers, key=result.get_cost_s)) for result in results]
    return {
        "solved": sum(result.is_solved(peer) for result, peer in best),
        "total_s": round(sum(result.get_cost_s(peer) for result, peer in best), 6),
        "speed_up": statistics.geometric_mean(
            _compute_speed_up(result, peer) for result, peer in best
        ),
        "wins": dict(
            Counter(peer for result, peer in best if result.is_solved(peer)).most_common()
        ),
    }


def _compute_totals(results: Sequence[Result], system: str) -> dict[str, Any]:
    return {
        "solved": sum(result.is_solved(system) for result in results),
        "total_s": round(sum(result.get_cost_s(system) for result in results), 6),
    }


def _compute_metrics(results: Sequence[Result], system: str) -> dict[str, Any]:
    statuses = Counter(result.runs[system].status for result in results)
    metrics: dict[str, Any] = {
        **_compute_totals(results, system),
        **{kind.value: statuses[kind] for kind in (Status.TIMEOUT, Status.ERROR, Status.WRONG)},
        "peak_mb": max(result.peak_mb[system] for result in results),
    }
    if system != R2O2:
        ranked = sorted(results, key=lambda result: _compute_speed_up(result, system))
        metrics["speed_up"] = statistics.geometric_mean(
            _compute_speed_up(r, system) for r in results
        )
        metrics["worst"] = [
            {
                "ontology": result.ontology,
                "speed_up": _compute_speed_up(result, system),
                "r2o2_s": result.get_cost_s(R2O2),
                "peer_s": result.get_cost_s(system),
            }
            for result in ranked[:_WORST_CASE_COUNT]
        ]
    return metrics


def _compute_speed_up(result: Result, peer: str) -> float:
    return result.get_cost_s(peer) / result.get_cost_s(R2O2)


def _describe_disagreement(result: Result) -> dict[str, Any]:
    return {
        "ontology": result.ontology,
        "settled": result.agreement is Agreement.SETTLED,
        "wrong": [name for name, run in result.runs.items() if run.status is Status.WRONG],
        "notes": list(result.notes),
    }
