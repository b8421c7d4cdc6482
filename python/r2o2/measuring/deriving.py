"""Derives hard training ontologies from real ones, with Java's `VariantGenerator`."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from r2o2 import reasoning
from r2o2.jvm import load_java_class, to_java_path
from r2o2.measuring.corpus import Entry
from r2o2.measuring.jvm_worker import JvmWorker

MANIFEST = "manifest.tsv"
MANIFEST_COLUMNS = ("id", "family", "source", "mutation_rounds")


@dataclass(frozen=True)
class Plan:
    output_directory: Path
    seed: int
    attempt_count: int
    min_steps: int


@dataclass(frozen=True)
class Variant:
    name: str
    source: Entry
    round_count: int
    """The rounds of mutations; 0 for a module that was hard as it is."""

    def format_manifest_line(self) -> str:
        return f"{self.name}\t{self.source.family}\t{self.source.name}\t{self.round_count}\n"


def derive_variants(worker: JvmWorker, entry: Entry, plan: Plan) -> Iterator[Variant]:
    """Write the variants of `entry`, which depend only on its name, its axioms and `plan`."""
    # Loading is not subject to the timeout of an attempt.
    source = (entry.path, worker.limits.offline, plan.min_steps)
    worker.call(partial(_load_source, *source))
    for attempt in range(plan.attempt_count):
        key = hashlib.sha256(f"{plan.seed} {attempt} {entry.name}".encode()).digest()
        stem = re.sub(r"\W+", "-", entry.name, flags=re.ASCII).strip("-")[:100]
        name = f"{stem}-{key[:4].hex()}"
        path, seed = plan.output_directory / f"{name}.ofn", int.from_bytes(key[:7])
        round_count = worker.call(
            partial(_write_variant, source, seed, path), worker.limits.seconds
        )
        if round_count >= 0:
            yield Variant(name, entry, round_count)


def _load_source(path: Path, offline: bool, min_steps: int) -> None:
    _create_generator.cache_clear()
    _create_generator(path, offline, min_steps)


@cache
def _create_generator(path: Path, offline: bool, min_steps: int) -> Any:
    generator_class = load_java_class("org.r2o2.bridge.corpus.VariantGenerator")
    return generator_class(reasoning.load_ontology(path, offline=offline), min_steps)


def _write_variant(source: tuple[Path, bool, int], seed: int, path: Path) -> int:
    return int(_create_generator(*source).writeVariant(seed, to_java_path(path)))
