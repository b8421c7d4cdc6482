"""Synthetic measurement tables whose run times are known functions of the metrics."""

import csv
import random
from contextlib import contextmanager
from dataclasses import replace

import pytest

from r2o2 import jvm, reasoning, table
from r2o2.table import Row, Run, Status, Task

LIMIT_S = 10.0
COMPONENTS = ("konclude", "elk", "hermit", "jfact", "trowl", "factpp")
PROBED_COMPONENTS = ("saturation", "konclude", "hermit")


@contextmanager
def use_small_forests():
    """Fitting time is proportional to the tree count, on which most tests do not depend."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("r2o2.training.selector._TREE_COUNT", 20)
        patch.setattr("r2o2.training.rankers._FOREST_TREE_COUNT", 5)
        patch.setattr("r2o2.evaluation.paper._TREE_COUNT", 20)
        yield


def get_metric_names():
    return [str(name) for name in jvm.load_java_class("org.r2o2.metrics.Metrics").NAMES]


def generate_metrics(rng, size, unions):
    """Counts that grow with the size, shares, and some metrics that are always zero."""
    metrics = {}
    for index, name in enumerate(get_metric_names()):
        values = (round(size * rng.random()), rng.random(), 0)
        metrics[name] = values[index % 3]
    return tuple({**metrics, "SOV": size, "DISJP": unions}.values())


def generate_runs(rng, size, unions):
    """HermiT wins on small input, ELK on large input without unions, Konclude on the rest."""

    def make_success(seconds):
        return Run(Status.OK, seconds * rng.uniform(0.9, 1.1))

    return {
        "konclude": make_success(0.02 + size * 2e-6),
        "elk": Run(Status.UNTRUSTED, 500.0) if unions else make_success(0.004 + size * 2e-7),
        "hermit": make_success(0.001 + size * 2e-5),
        # If its fast failures were treated as run times, it would rank first on large input.
        "jfact": make_success(0.1)
        if size < 3000
        else Run(rng.choice([Status.ERROR, Status.WRONG]), 0.001),
        "trowl": Run(Status.UNTRUSTED),
        "factpp": Run(Status.TIMEOUT, LIMIT_S),
    }


def generate_rows(row_count, seed=0):
    rng = random.Random(seed)
    rows = []
    for index in range(row_count):
        size = round(10 ** rng.uniform(1, 5))
        unions = 0 if index % 3 == 0 else rng.random()
        metrics, runs = generate_metrics(rng, size, unions), generate_runs(rng, size, unions)
        rows.append(Row(f"o{index}", f"f{index // 4}", "test", LIMIT_S, 0.01, metrics, runs))
    return rows


def generate_probed_rows(row_count):
    """Rows of format 2, in which only the probe's conflicts show who is fast and who needs 8 GB."""
    rng = random.Random(0)
    names = reasoning.get_probe_names()
    rows = []
    for index, row in enumerate(generate_rows(row_count)):
        conflict_count = rng.choice([0, 1000])
        values = {"realisation": index % 2, "weight": 1000, "conflicts": conflict_count}
        winner = "hermit" if conflict_count else "konclude"
        runs = dict.fromkeys(PROBED_COMPONENTS, Run(Status.TIMEOUT, LIMIT_S, peak_mb=4000))
        runs["saturation"] = Run(Status.TIMEOUT, LIMIT_S, peak_mb=10)
        runs[winner] = Run(Status.OK, 2.0, peak_mb=100)
        if index % 4 < 2:
            runs["saturation"] = Run(Status.OK, 0.01, peak_mb=10)
        probe = tuple(values.get(name, 0) for name in names)
        task = list(Task)[index % 2]
        rows.append(replace(row, runs=runs, task=task, memory_mb=4096, probe=probe))
    return rows


def write_table(path, rows, components=COMPONENTS, names=None):
    rows = list(rows)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        probe_names = reasoning.get_probe_names() if rows and rows[0].probe else ()
        writer.writerow(table.build_header(names or get_metric_names(), components, probe_names))
        writer.writerows(table.format_row_cells(row, components) for row in rows)
    return path
