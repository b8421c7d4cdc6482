"""Show when each component would start on an ontology, and why any waits or is ruled out."""

import argparse
import math
from typing import Any

from r2o2.cli import options, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_columns, print_report
from r2o2.reasoning import NO_MODELS, Settings, to_optional_str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_mode(parser)
    options.add_models(parser)
    options.add_ontology(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    job = Job(arguments)
    ranking = job.run(lambda job: _rank_components(job, arguments))
    result = {"file": str(arguments.file), "ranking": ranking}
    print_report(
        result | summary.describe_completeness(None, job.omissions),
        _format_ranking(ranking, uses_models=arguments.models != NO_MODELS),
        as_json=arguments.json,
    )
    return ExitStatus.DONE


def _rank_components(job: Job, arguments: argparse.Namespace) -> list[dict[str, Any]]:
    configuration = Settings(mode=arguments.mode, models=arguments.models).to_java()
    with job.open_reasoner(job.load_ontology(), configuration, "ranking") as reasoner:
        return [_describe_candidate(candidate) for candidate in reasoner.rank()]


def _describe_candidate(candidate: Any) -> dict[str, Any]:
    return {
        "component": str(candidate.name()),
        "start_s": _to_finite(candidate.startSeconds()),
        "predicted_s": _to_finite(candidate.predictedSeconds()),
        "predicted_mb": _to_finite(candidate.predictedMegabytes()),
        "notes": list(map(str, candidate.notes())),
        "ruled_out_because": to_optional_str(candidate.ruledOutBecause()),
    }


def _to_finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None


def _format_ranking(ranking: list[dict[str, Any]], *, uses_models: bool) -> list[str]:
    rows = [("rank", "component", "starts", "predicted", "memory", "notes")]
    for rank, entry in enumerate(ranking, 1):
        if reason := entry["ruled_out_because"]:
            rows.append(("-", entry["component"], "never", "-", "-", f"ruled out: {reason}"))
            continue
        start, seconds, megabytes = entry["start_s"], entry["predicted_s"], entry["predicted_mb"]
        rows.append(
            (
                str(rank),
                entry["component"],
                "on failure" if start is None else f"{start:,.1f} s",
                "-" if seconds is None else f"{seconds:.3f} s",
                "-" if megabytes is None else f"{megabytes:,.0f} MB",
                "; ".join(entry["notes"]),
            )
        )
    lines = format_columns(rows, "><>>><")
    lines.append("These starts assume that no run has ended; a failure frees its slot at once.")
    if uses_models and all(entry["predicted_s"] is None for entry in ranking):
        lines.append("There are no predictions, so this order is fixed; `r2o2 doctor` says why.")
    return lines
