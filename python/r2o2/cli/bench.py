"""Compare R2O2 with other reasoners on classification, or on queries and edits."""

import argparse
from pathlib import Path

from r2o2.cli import options
from r2o2.cli.output import ExitStatus
from r2o2.errors import BadInputError

_CLASSIFICATION = "classification"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        type=Path,
        nargs="*",
        metavar="PATH",
        help="ontology files, or a directory of them; the workload rules needs none",
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="RESULTS", help="the CSV file to write, or to resume"
    )
    parser.add_argument(
        "--workload",
        type=options.parse_names,
        default=_CLASSIFICATION,
        metavar="A,B",
        help="classification (the default), or any of subclasses, superclasses, add-class, "
        "add-individual, instances and rules",
    )
    parser.add_argument(
        "--peers",
        type=options.parse_names,
        metavar="A,B",
        help="for classification, of konclude, hermit and elk (default: all); "
        "otherwise of elk, whelk and openllet (default: by workload)",
    )
    options.add_corpus(parser, limit_s=60)
    options.add_model_directory(parser)

    classification = parser.add_argument_group("classification")
    classification.add_argument(
        "--rivals",
        type=options.parse_names,
        default=(),
        metavar="A,B",
        help="of factpp, hermit and jfact: run only while they could still be the fastest peer",
    )
    options.add_mode(classification, default="race")

    workloads = parser.add_argument_group("queries and edits")
    workloads.add_argument(
        "--operations",
        type=options.parse_operation_count,
        default=1000,
        metavar="COUNT",
        help="timed operations for each workload (default: %(default)s)",
    )
    workloads.add_argument(
        "--seed", type=options.parse_seed, default=0, help="selects the operations (default: 0)"
    )
    workloads.add_argument(
        "--budget",
        type=options.parse_seconds,
        default=3.0,
        metavar="SECONDS",
        help="a system starts no further operation of a workload after this time (default: 3)",
    )
    workloads.add_argument(
        "--individuals",
        type=options.parse_individual_count,
        default=10_000,
        metavar="COUNT",
        help="the size of the ontology that rules generates without a PATH (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> ExitStatus:
    from r2o2.cli.bench_classification import run_classification
    from r2o2.cli.bench_workloads import run_workloads
    from r2o2.measuring import corpus
    from r2o2.measuring.jvm_worker import Limits

    if not arguments.paths and list(arguments.workload) != ["rules"]:
        raise BadInputError("a PATH is required, unless the only workload is rules")
    entries = corpus.collect_entries(arguments.paths, arguments.manifest, arguments.split)
    limits = Limits(
        arguments.timeout,
        arguments.memory,
        offline=not arguments.online,
        models=options.get_absolute_models(arguments),
    )
    if _CLASSIFICATION not in arguments.workload:
        return run_workloads(arguments, entries, limits)
    if len(arguments.workload) > 1:
        raise BadInputError("--workload classification needs a run of its own")
    return run_classification(arguments, entries, limits)
