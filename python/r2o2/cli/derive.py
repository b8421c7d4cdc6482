"""Derive hard modules and mutations of ontologies, for `r2o2 profile`."""

import argparse
from pathlib import Path

from r2o2.cli import options, progress
from r2o2.cli.output import ExitStatus, format_count, print_report, print_warning
from r2o2.errors import BadInputError, NoAnswerError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("directory", type=Path, metavar="DIRECTORY", help="the ontologies")
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="DIR",
        help="a new or empty directory for the variants and their manifest",
    )
    parser.add_argument(
        "--seed", type=options.parse_seed, default=0, help="selects the variants (default: 0)"
    )
    parser.add_argument(
        "--attempts",
        type=options.parse_positive_int,
        default=3,
        metavar="N",
        help="modules to try for each ontology (default: %(default)s)",
    )
    parser.add_argument(
        "--min-steps",
        type=options.parse_operation_count,
        default=10_000,
        metavar="N",
        help="keep a variant that needs more search steps than this (default: %(default)s)",
    )
    options.add_corpus(parser, limit_s=60)


def run(arguments: argparse.Namespace) -> ExitStatus:
    from r2o2.measuring import corpus, deriving
    from r2o2.measuring.jvm_worker import JvmWorker, Limits

    entries = corpus.find_entries(arguments.directory, arguments.manifest, arguments.split)
    directory = arguments.output.absolute()
    if directory.exists() and (not directory.is_dir() or any(directory.iterdir())):
        raise BadInputError(f"{arguments.output} is not an empty directory; choose another for -o")
    directory.mkdir(parents=True, exist_ok=True)
    plan = deriving.Plan(directory, arguments.seed, arguments.attempts, arguments.min_steps)
    counter = progress.ProgressCounter(0, len(entries))
    variant_count, skipped = 0, {}
    with (
        JvmWorker(Limits(arguments.timeout, arguments.memory, not arguments.online)) as worker,
        (directory / deriving.MANIFEST).open("w", encoding="utf-8", buffering=1) as manifest,
        progress.show_progress(counter.describe),
    ):
        manifest.write("\t".join(deriving.MANIFEST_COLUMNS) + "\n")
        for entry in entries:
            try:
                for variant in deriving.derive_variants(worker, entry, plan):
                    manifest.write(variant.format_manifest_line())
                    variant_count += 1
            except (BadInputError, NoAnswerError) as error:
                skipped[entry.name] = str(error)
                print_warning(f"skipped {entry.name}: {error}")
            counter.done += 1
    variants = format_count(variant_count, "variant", "variants")
    print_report(
        {"directory": str(arguments.output), "variants": variant_count, "skipped": skipped},
        [f"Wrote {variants} to {arguments.output}, with their families in {deriving.MANIFEST}."],
        as_json=arguments.json,
    )
    return ExitStatus.DONE
