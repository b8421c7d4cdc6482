"""Print the metrics from which the models predict."""

import argparse

from r2o2.cli import options, summary
from r2o2.cli.job import Job
from r2o2.cli.output import ExitStatus, format_columns, print_report
from r2o2.reasoning import Settings, get_metric_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_ontology(parser)


def run(arguments: argparse.Namespace) -> ExitStatus:
    job = Job(arguments)
    metrics = job.run(_compute_metrics)
    rows = [
        (name, f"{value:.0f}" if value.is_integer() else f"{value:.6g}")
        for name, value in metrics.items()
    ]
    data = {
        "file": str(arguments.file),
        "metrics": metrics,
        **summary.describe_completeness(None, job.omissions),
    }
    print_report(data, format_columns(rows, "<<"), as_json=arguments.json)
    return ExitStatus.DONE


def _compute_metrics(job: Job) -> dict[str, float]:
    with job.open_reasoner(job.load_ontology(), Settings().to_java(), "measuring") as reasoner:
        return dict(zip(get_metric_names(), map(float, reasoner.metrics()), strict=True))
