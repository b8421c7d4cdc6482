"""Accuracy and ranking metrics of an embedding on training, test and inferred pairs."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from r2o2.embedding import Progress
from r2o2.embedding.forms import Rows, Split, contains_pairs, from_java, to_java
from r2o2.embedding.trained import Embedding, create_model

_CLASS_CHUNK_SIZE = 2048
_PAIR_CHUNK_SIZE = 1 << 15
_DEFINITIONS = "nested", "overlap"


def compute_accuracy(
    embedding: Embedding, split: Split, queries: Any, progress: Progress
) -> dict[str, Any]:
    """The accuracy on each kind of pair under both definitions, and the precision."""
    progress("classifying the training axioms")
    training_subsumptions = queries.classifyWithout(
        to_java(np.vstack([split.validation, split.test]))
    )
    kinds: dict[str, Iterable[Rows]] = {
        "training": [split.training.get_class_pairs()],
        "test": [split.test],
        "inferred": _iter_inferred_pairs(training_subsumptions, split),
        "non_entailed": [
            _sample_non_entailed_pairs(queries.getSubsumptions(), split, embedding.settings.seed)
        ],
    }
    accuracies = {
        kind: _measure_accuracy(embedding, chunks, progress) for kind, chunks in kinds.items()
    }
    precision = {}
    for definition in _DEFINITIONS:
        true_rate = accuracies["test"][definition]
        false_rate = accuracies["non_entailed"][definition]
        is_defined = true_rate is not None and false_rate is not None and true_rate + false_rate > 0
        precision[definition] = true_rate / (true_rate + false_rate) if is_defined else None
    return {
        "accuracy": accuracies,
        "precision": precision,
        "test_pairs_inferred": int(
            from_java(training_subsumptions.checkEntailment(to_java(split.test))).sum()
        ),
    }


def compute_ranking_metrics(
    embedding: Embedding, test: Rows, progress: Progress
) -> dict[str, dict[str, float]]:
    if not len(test):
        return {}
    scorer = embedding.create_scorer()
    score_functions = {
        "score": (scorer.compute_scores, test),
        "frequency": (scorer.get_frequencies, test),
        "distance": (scorer.compute_similarity, test),
        "subclass_by_distance": (scorer.compute_similarity, test[:, ::-1]),
    }
    return {
        name: summarize_ranks(
            scorer.compute_ranks(score_function, pairs, progress), len(embedding.classes) - 1
        )
        for name, (score_function, pairs) in score_functions.items()
    }


def summarize_ranks(ranks: Tensor, candidate_count: int) -> dict[str, float]:
    values = ranks.cpu().numpy().astype(float)
    return {
        **{f"hits_at_{k}": float(np.mean(values <= k)) for k in (1, 10, 100)},
        "median": float(np.median(values)),
        "percentile_90": float(np.percentile(values, 90)),
        "auc": float(1 - (values.mean() - 1) / max(candidate_count - 1, 1)),
    }


def _iter_inferred_pairs(subsumptions: Any, split: Split) -> Iterator[Rows]:
    """The pairs that the training axioms entail but do not assert, in chunks to bound memory."""
    asserted, class_count = split.training.get_class_pairs(), len(split.training.classes)
    for start in range(0, class_count, _CLASS_CHUNK_SIZE):
        end = min(start + _CLASS_CHUNK_SIZE, class_count)
        pairs = from_java(subsumptions.listSubsumerPairs(start, end), 2)
        asserted_in_chunk = asserted[(asserted[:, 0] >= start) & (asserted[:, 0] < end)]
        yield pairs[(pairs[:, 0] != pairs[:, 1]) & ~contains_pairs(pairs, asserted_in_chunk)]


def _sample_non_entailed_pairs(subsumptions: Any, split: Split, seed: int) -> Rows:
    """The test pairs with shuffled superclasses, which controls for the size of the shapes."""
    pairs = split.test.copy()
    pairs[:, 1] = np.random.default_rng(seed).permutation(pairs[:, 1])
    non_entailed: Rows = pairs[from_java(subsumptions.checkEntailment(to_java(pairs)))[:, 0] == 0]
    return non_entailed


def _measure_accuracy(
    embedding: Embedding, chunks: Iterable[Rows], progress: Progress
) -> dict[str, Any]:
    model, concepts = create_model(embedding.settings), embedding.tables["concepts"]
    pair_count, hit_counts = 0, dict.fromkeys(_DEFINITIONS, 0)
    for chunk in chunks:
        for start in range(0, len(chunk), _PAIR_CHUNK_SIZE):
            progress("measuring accuracy")
            pairs = torch.from_numpy(chunk[start : start + _PAIR_CHUNK_SIZE])
            sub, sup = (model.decode_shape(concepts[column]) for column in pairs.T)
            pair_count += len(pairs)
            hit_counts["nested"] += int(model.is_nested(sub, sup).sum())
            hit_counts["overlap"] += int(model.overlaps(sub, sup).sum())
    return {
        "pairs": pair_count,
        **{d: hits / pair_count if pair_count else None for d, hits in hit_counts.items()},
    }
