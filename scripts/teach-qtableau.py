"""Trains the policy of `qtableau`, or compares it with the heuristic branching orders.

docs/qtableau.md gives the method and the commands that produce its results.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from r2o2 import jvm
from r2o2.branching import episodes, instances, learning, random_formulas
from r2o2.branching.instances import HEURISTICS, Result, TrainingInstance
from r2o2.cli.output import print_warning
from r2o2.measuring import corpus

HEAP_MB = 6000
MAX_TRAINING_FILE_BYTES = 60_000
MAX_BRANCH_POINTS = 300_000
RANDOM_FORMULA_COUNT = 150
MAX_INSTANCES_PER_FAMILY = 2
RUN_COUNT = 3

Orders = dict[str, Callable[[], Any]]


def filter_nontrivial(
    candidates: Iterable[TrainingInstance], min_branch_points: int
) -> Iterable[TrainingInstance]:
    """Yields the instances that the `written` order solves with at least `min_branch_points`."""
    for instance in candidates:
        run = instance.run(instances.create_baseline_heuristic("written"), 60, MAX_BRANCH_POINTS)
        if run.answer is not None and run.branch_points >= min_branch_points:
            yield instance


def train_policy(arguments: argparse.Namespace) -> None:
    series = [
        s for family in arguments.families for s in instances.load_lwb_series(arguments.lwb, family)
    ]
    formulas = list(
        filter_nontrivial((instance for instances in series for instance in instances), 20)
    )
    random_instances = list(
        filter_nontrivial(map(random_formulas.generate_instance, range(RANDOM_FORMULA_COUNT)), 20)
    )
    entries = corpus.find_entries(arguments.ontologies, arguments.manifest, arguments.split)
    small_entries = [
        entry for entry in entries if entry.path.stat().st_size <= MAX_TRAINING_FILE_BYTES
    ]
    ontologies: list[TrainingInstance] = []
    for instance in filter_nontrivial(instances.load_ontologies(small_entries, print_warning), 100):
        if sum(other.family == instance.family for other in ontologies) < MAX_INSTANCES_PER_FAMILY:
            ontologies.append(instance)
    print_warning(
        f"{len(formulas)} LWB formulas, {len(random_instances)} random formulas, "
        f"{len(ontologies)} ontologies"
    )

    def report_round(round_index: int, means: list[float]) -> None:
        print_warning(f"round {round_index}: " + ", ".join(f"{mean:.1f}" for mean in means))

    settings = learning.Settings(arguments.rewards, arguments.trace, seed=arguments.seed)
    groups = [group for group in (formulas, random_instances, ontologies) if group]
    weights = learning.train_policy(groups, settings, report_round)
    arguments.output.write_text(learning.format_properties(weights), encoding="utf-8")


def measure_instance(
    instance: TrainingInstance, orders: Orders, timeout_s: float
) -> dict[str, Result]:
    """Returns each order's fastest of RUN_COUNT interleaved runs; a timeout is not repeated."""
    best: dict[str, Result] = {}
    for _ in range(RUN_COUNT):
        for name, order in orders.items():
            if name not in best or best[name].answer is not None:
                run = instance.run(order(), timeout_s)
                best[name] = min(best.get(name, run), run, key=lambda result: result.seconds)
    answers = {instance.expected_answer, *(run.answer for run in best.values())} - {None}
    if len(answers) > 1:
        raise SystemExit(f"the answers to {instance.name} differ: {best}")
    return best


def measure_series(
    series: Sequence[TrainingInstance], orders: Orders, timeout_s: float
) -> Iterable[tuple[TrainingInstance, dict[str, Result]]]:
    """As in the benchmark's own rules, an order skips the rest of a series after a failure."""
    for instance in series:
        runs = measure_instance(instance, orders, timeout_s)
        orders = {name: order for name, order in orders.items() if runs[name].answer is not None}
        yield instance, runs


def print_summary(
    title: str, rows: list[dict[str, Result]], names: list[str], timeout_s: float
) -> None:
    solved = [{name: run for name, run in row.items() if run.answer is not None} for row in rows]
    print(f"\n{title}, {len(rows)} problems\n")
    print("| order | solved | seconds | compared on | branch points: geometric mean | total |")
    print("| --- | ---: | ---: | ---: | ---: | ---: |")
    for name in names:
        seconds = sum(row[name].seconds if name in row else timeout_s for row in solved)
        pairs = [
            (row[name].branch_points, row["written"].branch_points)
            for row in solved
            if name in row and "written" in row and row["written"].branch_points
        ] or [(1, 1)]
        mean = geometric_mean((1 + count) / (1 + baseline) for count, baseline in pairs)
        total = sum(count for count, _ in pairs) / sum(baseline for _, baseline in pairs)
        solved_count = sum(name in row for row in solved)
        print(
            f"| {name} | {solved_count} | {seconds:.2f} | {len(pairs)} | {mean:.2f} | {total:.2f} |"
        )


def compare_orders(arguments: argparse.Namespace) -> None:
    orders: Orders = {
        name: partial(instances.create_baseline_heuristic, name) for name in HEURISTICS
    }
    orders |= {
        "learned": partial(instances.create_learned_heuristic, None),
        "default": instances.create_default_heuristic,
    }
    for path in arguments.policy:
        weights = learning.parse_properties(path.read_text(encoding="utf-8"))
        orders[path.stem] = partial(instances.create_learned_heuristic, weights)
    timeout_s = arguments.limit
    formulas = [
        row
        for family in arguments.families
        for series in instances.load_lwb_series(arguments.lwb, family)
        for row in measure_series(series, orders, timeout_s)
    ]
    unseen = map(
        random_formulas.generate_instance, range(RANDOM_FORMULA_COUNT, 2 * RANDOM_FORMULA_COUNT)
    )
    random_results = [measure_instance(instance, orders, timeout_s) for instance in unseen]
    entries = corpus.find_entries(arguments.ontologies, arguments.manifest, arguments.split)
    ontologies = [
        measure_instance(e, orders, timeout_s)
        for e in instances.load_ontologies(entries, print_warning)
    ]
    for family in arguments.families:
        rows = [runs for instance, runs in formulas if instance.family == family]
        print_summary(family, rows, list(orders), timeout_s)
    print_summary("LWB", [runs for _, runs in formulas], list(orders), timeout_s)
    print_summary("Random formulas", random_results, list(orders), timeout_s)
    print_summary("Ontologies", ontologies, list(orders), timeout_s)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for name, run in (("train", train_policy), ("compare", compare_orders)):
        command = commands.add_parser(name)
        command.set_defaults(run=run)
        command.add_argument("ontologies", type=Path, help="a directory, as for r2o2 profile")
        command.add_argument("--manifest", type=Path)
        command.add_argument("--split")
        command.add_argument("--lwb", type=Path, help="the directory of k_*.txt")
        command.add_argument("--families", nargs="+", default=[], help="of LWB, such as grz")
        if run is train_policy:
            command.add_argument("-o", "--output", type=Path, required=True)
            command.add_argument("--rewards", choices=episodes.REWARDS, default="cost")
            command.add_argument("--trace", type=float, default=learning.Settings.trace)
            command.add_argument("--seed", type=int, default=0)
        else:
            command.add_argument("--policy", type=Path, action="append", default=[])
            command.add_argument("--limit", type=float, default=1.0, metavar="SECONDS")
    arguments = parser.parse_args()
    if arguments.families and arguments.lwb is None:
        parser.error("--families needs --lwb")
    jvm.start_dedicated_jvm(HEAP_MB)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
