"""Fits the score of `suggest`, and reproduces its measurements in docs/embeddings.md.

measure-suggestions.py fit ONTOLOGIES MANIFEST      fits the calibration on 2/3 of the families
measure-suggestions.py check ONTOLOGIES MANIFEST    calibration and ranking on the other families
measure-suggestions.py check-files FILE...          the same on these files, at the highest rate
measure-suggestions.py index FILE...                indexed beside exhaustive ranking
"""

import csv
import json
import sys
import time
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import fit_calibration
import numpy as np
import torch

import r2o2
from r2o2.embedding import blocking, forms, settings
from r2o2.embedding.candidates import Candidates, RankedPairs
from r2o2.embedding.encoder import SentenceEncoder, format_text
from r2o2.embedding.evidence import Evidence
from r2o2.embedding.features import SHORTLIST_SIZE
from r2o2.embedding.forms import Rows, contains_pairs
from r2o2.embedding.suggesting import Suggester
from r2o2.measuring import corpus

# The score is calibrated for an equal mixture of these shares of missing axioms.
REMOVAL_RATES = 0, 0.03, 0.1
# Encoding is slow, so the fit with the encoder leaves out ontologies with more labels.
MAX_ENCODER_FIT_LABELS = 1500
SCORE_BINS = 0.01, 0.03, 0.1, 0.2, 0.4, 0.6, 0.8, 1

type EntityPair = tuple[r2o2.Entity, r2o2.Entity]


class Task(NamedTuple):
    """An ontology from which `rate` of the stated subclass axioms between classes are removed."""

    name: str
    rate: float
    evidence: Evidence
    removed: Rows
    """Without those that still follow."""
    labels: list[str]
    definitions: list[str]


def ignore_progress(_value: object) -> None:
    pass


def select_ontologies(directory: str, manifest: str, *, held_out: bool) -> list[Path]:
    """Of each family, the largest small OWL 2 DL ontology that is mostly a class hierarchy."""
    paths = {e.name: e.path for e in corpus.find_entries(Path(directory), Path(manifest))}
    families = defaultdict(list)
    for row in csv.DictReader(Path(manifest).read_text().splitlines(), delimiter="\t"):
        class_count = int(row["classes"])
        if (
            row["profile"] in ("EL", "DL")
            and row["split"] != "hard"
            and 30 <= class_count <= 3000
            and class_count / 2 <= int(row["logical_axioms"]) <= 7000
            and int(row["individuals"]) <= 200
            and row["rules"] == "0"
            and (zlib.crc32(row["family"].encode()) % 3 == 0) == held_out
        ):
            families[row["family"]].append((class_count, row["id"]))
    return [paths[name] for name in sorted(max(members)[1] for members in families.values())]


def create_task(path: Path, rate: float) -> Task:
    with r2o2.load(path, offline=True) as ontology:
        stated = forms.read_normal_forms(ontology._workspace.getEmbeddingQueries())
        pairs = stated.get_class_pairs()
        sample = pairs[np.random.default_rng(0).random(len(pairs)) < rate]
        removed = remove_axioms(ontology, [tuple(stated.classes[n] for n in p) for p in sample])
        queries = ontology._workspace.getEmbeddingQueries()
        suggester = Suggester(queries, None, seed=0)
        evidence = suggester.collect_evidence(ignore_progress)
        definitions = json.loads(str(queries.listDefinitions()))
    indices = {entity.iri: index for index, entity in enumerate(suggester.classes)}
    rows = [
        (indices[sub.iri], indices[sup.iri])
        for sub, sup in removed
        if sub.iri in indices and sup.iri in indices
    ]
    missing = select_missing(evidence, np.array(rows, np.int64).reshape(-1, 2))
    labels = [entity.label for entity in suggester.classes]
    return Task(path.name.partition(".")[0], rate, evidence, missing, labels, definitions)


def remove_axioms(ontology: r2o2.Ontology, pairs: list[EntityPair]) -> list[EntityPair]:
    """Returns the pairs that were axioms of their own. The others are parts of definitions."""
    try:
        ontology.remove(*(f"{sub} SubClassOf {sup}" for sub, sup in pairs))
    except r2o2.BadInputError:
        if len(pairs) == 1:
            return []
        middle = len(pairs) // 2
        return remove_axioms(ontology, pairs[:middle]) + remove_axioms(ontology, pairs[middle:])
    return pairs


def select_missing(evidence: Evidence, pairs: Rows) -> Rows:
    hierarchy = evidence.hierarchy
    entailed = np.column_stack(hierarchy.subsumers.gather(np.arange(evidence.class_count)))
    is_related = contains_pairs(pairs, entailed) | contains_pairs(pairs, entailed[:, ::-1])
    return pairs[~is_related & hierarchy.is_eligible[pairs].all(axis=1)]


def iter_tasks(paths: list[Path]) -> Iterator[Task]:
    for path in paths:
        with r2o2.load(path, offline=True) as ontology:
            is_consistent = ontology.is_consistent()
        if is_consistent:
            yield from (create_task(path, rate) for rate in REMOVAL_RATES)
        else:
            print(f"{path.name} is inconsistent, and left out", file=sys.stderr)


def add_text_vectors(task: Task, encoder: SentenceEncoder) -> Evidence:
    vectors = encoder.encode_classes(task.labels, task.definitions, ignore_progress)
    return task.evidence._replace(text_vectors=vectors)


def count_labels(task: Task) -> int:
    return sum(bool(format_text(label, "")) for label in task.labels)


def fit_scores(directory: str, manifest: str) -> None:
    encoder, examples = SentenceEncoder(None), defaultdict(list)
    for task in iter_tasks(select_ontologies(directory, manifest, held_out=False)):
        variants = {False: task.evidence}
        if count_labels(task) <= MAX_ENCODER_FIT_LABELS:
            variants[True] = add_text_vectors(task, encoder)
        for uses_encoder, evidence in variants.items():
            examples[uses_encoder].append(fit_calibration.collect_examples(evidence, task.removed))
    for uses_encoder, parts in examples.items():
        calibration = fit_calibration.fit_calibration(fit_calibration.concatenate_examples(parts))
        fit_calibration.write_calibration(calibration, uses_encoder=uses_encoder)
        print(f"encoder {uses_encoder}: fitted on {len(parts) // len(REMOVAL_RATES)} ontologies")


class Outcome(NamedTuple):
    rate: float
    has_labels: bool
    scores: np.ndarray
    is_removed: np.ndarray
    ranks: np.ndarray
    """For each removed axiom, its rank for its subclass; infinite outside of the shortlist."""


def evaluate_task(task: Task, evidence: Evidence) -> Outcome:
    blocks = blocking.iter_exhaustive_blocks(evidence, np.arange(evidence.class_count))
    pairs, scores = Candidates(evidence).rank_blocks(blocks, SHORTLIST_SIZE, 0, ignore_progress)
    ranks = [
        min(np.flatnonzero(pairs[pairs[:, 0] == sub, 1] == sup) + 1, default=np.inf)
        for sub, sup in task.removed
    ]
    has_labels = 2 * count_labels(task) > len(task.labels)
    return Outcome(
        task.rate, has_labels, scores, contains_pairs(pairs, task.removed), np.array(ranks, float)
    )


def check_scores(directory: str, manifest: str) -> None:
    compare_variants(iter_tasks(select_ontologies(directory, manifest, held_out=True)))


def check_files(*files: str) -> None:
    compare_variants(create_task(Path(file), REMOVAL_RATES[-1]) for file in files)


def compare_variants(tasks: Iterable[Task]) -> None:
    encoder, outcomes = SentenceEncoder(None), defaultdict(list)
    for task in tasks:
        outcomes["words"].append(evaluate_task(task, task.evidence))
        outcomes["encoder"].append(evaluate_task(task, add_text_vectors(task, encoder)))
    for variant, variant_outcomes in outcomes.items():
        print(f"{variant}, {len(variant_outcomes)} tasks")
        print_outcomes(variant_outcomes)


def print_outcomes(outcomes: list[Outcome]) -> None:
    for has_labels in sorted({outcome.has_labels for outcome in outcomes}):
        ranks = np.concatenate([o.ranks for o in outcomes if o.has_labels == has_labels])
        print(
            f"  labels {has_labels}, {len(ranks)} removed: MRR {np.mean(1 / ranks):.3f}",
            *(f"Hits@{k} {np.mean(ranks <= k):.3f}" for k in (1, 10)),
        )
    scores = np.concatenate([outcome.scores for outcome in outcomes])
    is_removed = np.concatenate([outcome.is_removed for outcome in outcomes])
    for low, high in pairwise(SCORE_BINS):
        if (in_bin := (low <= scores) & (scores < high)).any():
            print(
                f"  scores {low} to {high}: {in_bin.sum()} pairs, "
                f"mean {scores[in_bin].mean():.3f}, removed {is_removed[in_bin].mean():.3f}"
            )
    for rate in sorted({outcome.rate for outcome in outcomes}):
        group = [outcome for outcome in outcomes if outcome.rate == rate]
        listed = [o.is_removed[o.scores >= settings.DEFAULT_MIN_SCORE] for o in group]
        print(
            f"  rate {rate}: {sum(map(len, listed))} listed by default, "
            f"with {sum(map(np.sum, listed))} of {sum(len(o.ranks) for o in group)} removed; "
            f"{sum(not len(pairs) for pairs in listed)} ontologies with none"
        )


def compare_index(*files: str) -> None:
    for file in files:
        print_index_comparison(create_task(Path(file), REMOVAL_RATES[1]))


def print_index_comparison(task: Task) -> None:
    evidence, min_score = task.evidence, settings.DEFAULT_MIN_SCORE

    def time_ranking(blocks: Iterator[blocking.Block]) -> tuple[RankedPairs, float]:
        start_time = time.process_time()
        ranked = Candidates(evidence).rank_blocks(blocks, SHORTLIST_SIZE, 0.01, ignore_progress)
        return ranked, time.process_time() - start_time

    (pairs, scores), indexed_s = time_ranking(blocking.iter_indexed_blocks(evidence))
    (expected, expected_scores), exhaustive_s = time_ranking(
        blocking.iter_exhaustive_blocks(evidence, np.arange(evidence.class_count))
    )
    listed, expected_listed = pairs[scores >= min_score], expected[expected_scores >= min_score]
    print(
        f"{task.name}: {evidence.class_count} classes, indexed {indexed_s:.1f} s, "
        f"exhaustive {exhaustive_s:.1f} s; recall of the top 100 "
        f"{contains_pairs(expected[:100], pairs[:100]).sum()}%, of all {len(expected_listed)} "
        f"listed by default {contains_pairs(expected_listed, listed).sum()}; "
        f"removed axioms listed {contains_pairs(task.removed, listed).sum()} of {len(listed)}, "
        f"mean score {scores[: len(listed)].sum() / max(len(listed), 1):.2f}, "
        f"exhaustive {contains_pairs(task.removed, expected_listed).sum()}",
        flush=True,
    )


if __name__ == "__main__":
    commands = {
        "fit": fit_scores,
        "check": check_scores,
        "check-files": check_files,
        "index": compare_index,
    }
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    torch.set_num_threads(1)
    commands[sys.argv[1]](*sys.argv[2:])
