"""Trains the branching policy of the engine's search, or compares it with fixed heuristics.

docs/search.md gives the method and the commands that produce its results.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean

import numpy as np

from r2o2 import jvm
from r2o2.branching import instances, learning
from r2o2.branching.instances import ENGINE, Floats, Result, TrainingInstance
from r2o2.cli.output import print_warning
from r2o2.measuring import corpus

HEAP_MB = 6000
MAX_TRAINING_FILE_BYTES = 100_000
MAX_TRAINING_STEPS = 6000
MAX_INSTANCES_PER_FAMILY = 3
MIN_BRANCH_POINTS = 50
HARD_BRANCH_POINTS = 2000
TIMEOUT_S = 20.0

FIXED_HEURISTICS = {
    "smallest": {"facts": -1},
    "fewest unions": {"unions": -1},
    "most demanded": {"demand": 1},
    "least failed": {"failure": -1},
    "not contradicted": {"contradicted": -1},
    "not contradicted, then smallest": {"contradicted": -10, "facts": -1},
}
"""Each is a policy with weights for some choice features, in every state."""


def create_fixed_weights(weights_by_feature: dict[str, int]) -> Floats:
    state_features, choice_features = instances.get_feature_names(ENGINE)
    weights = np.zeros((len(state_features), len(choice_features)))
    for feature, weight in weights_by_feature.items():
        weights[state_features.index("always"), choice_features.index(feature)] = weight
    return weights


def find_entries(arguments: argparse.Namespace) -> Iterator[corpus.Entry]:
    for split in arguments.split or [None]:
        yield from corpus.find_entries(arguments.ontologies, arguments.manifest, split)


def train_policy(arguments: argparse.Namespace) -> None:
    group: list[TrainingInstance] = []
    family_counts: Counter[str] = Counter()
    entries = (
        entry
        for entry in find_entries(arguments)
        if entry.path.stat().st_size <= MAX_TRAINING_FILE_BYTES
        and family_counts[entry.family] < MAX_INSTANCES_PER_FAMILY
    )
    for instance in instances.load_ontologies(entries, print_warning, ENGINE):
        run = instance.run(None, TIMEOUT_S, MAX_TRAINING_STEPS)
        if run.answer is not None and run.branch_points >= MIN_BRANCH_POINTS:
            group.append(instance)
            family_counts[instance.family] += 1
    print_warning(f"{len(group)} ontologies of {len(family_counts)} families")
    settings = learning.Settings(
        rewards="search",
        learning_rate=0.25,
        rounds=16,
        max_branch_points=MAX_TRAINING_STEPS,
        timeout_s=2.0,
        seed=arguments.seed,
    )
    weights = learning.train_policy(
        [group], settings, lambda number, means: print_warning(f"round {number}: {means[0]:.1f}")
    )
    arguments.output.write_text(learning.format_properties(weights, ENGINE), encoding="utf-8")


def print_summary(title: str, rows: list[dict[str, Result]]) -> None:
    print(f"\n{title}, {len(rows)} ontologies\n")
    print("| order | solved | seconds | branch points: geometric mean | total |")
    print("| --- | ---: | ---: | ---: | ---: |")
    for name in rows[0] if rows else ():
        pairs = [
            (row[name].branch_points, row["written"].branch_points)
            for row in rows
            if row[name].answer is not None
        ]
        seconds = sum(TIMEOUT_S if row[name].answer is None else row[name].seconds for row in rows)
        mean = geometric_mean((1 + count) / (1 + baseline) for count, baseline in pairs)
        total = sum(count for count, _ in pairs) / sum(baseline for _, baseline in pairs)
        print(f"| {name} | {len(pairs)} | {seconds:.1f} | {mean:.2f} | {total:.2f} |")


def compare_orders(arguments: argparse.Namespace) -> None:
    policies: dict[str, Floats | None] = {
        name: create_fixed_weights(weights) for name, weights in FIXED_HEURISTICS.items()
    }
    policies["learned"] = None
    for path in arguments.policy:
        policies[path.stem] = learning.parse_properties(path.read_text(encoding="utf-8"), ENGINE)
    rows = []
    for instance in instances.load_ontologies(find_entries(arguments), print_warning, ENGINE):
        # This run also warms up the JVM for the others.
        first = instance.run(None, TIMEOUT_S)
        if first.answer is None or first.branch_points < MIN_BRANCH_POINTS:
            continue
        row = {"written": instance.run(None, TIMEOUT_S)}
        for name, weights in policies.items():
            row[name] = instance.run(instances.create_learned_heuristic(weights, ENGINE), TIMEOUT_S)
        if {run.answer for run in row.values()} - {None, first.answer}:
            raise SystemExit(f"the answers to {instance.name} differ: {row}")
        print_warning(
            instance.name + "".join(f"\t{r.branch_points}/{r.seconds:.2f}" for r in row.values())
        )
        rows.append(row)
    print_summary(f"At least {MIN_BRANCH_POINTS} branch points", rows)
    print_summary(
        f"At least {HARD_BRANCH_POINTS} branch points",
        [row for row in rows if row["written"].branch_points >= HARD_BRANCH_POINTS],
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for name, run in (("train", train_policy), ("compare", compare_orders)):
        command = commands.add_parser(name)
        command.set_defaults(run=run)
        command.add_argument("ontologies", type=Path, help="a directory, as for r2o2 profile")
        command.add_argument("--manifest", type=Path)
        command.add_argument("--split", nargs="+")
        if run is train_policy:
            command.add_argument("-o", "--output", type=Path, required=True)
            command.add_argument("--seed", type=int, default=0)
        else:
            command.add_argument("--policy", type=Path, action="append", default=[])
    arguments = parser.parse_args()
    jvm.start_dedicated_jvm(HEAP_MB)
    arguments.run(arguments)


if __name__ == "__main__":
    main()
