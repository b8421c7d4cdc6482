"""Candidate generation, retrieval and scores of suggestions, on random hierarchies."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from r2o2.embedding import blocking, candidates
from r2o2.embedding.evidence import Evidence
from r2o2.embedding.forms import contains_pairs
from r2o2.embedding.hierarchy import Adjacency, Hierarchy
from r2o2.embedding.partition import partition_points
from r2o2.embedding.scoring import Scorer
from r2o2.embedding.tensors import to_tensor
from r2o2.embedding.words import LabelIndex

# The tensors are tiny, and on a busy machine further threads only spin.
torch.set_num_threads(1)

seeds = st.integers(0, 2**32)
quick = settings(max_examples=25, derandomize=True)


def ignore_progress(_stage):
    pass


def create_evidence(class_count, seed, *, uses_encoder=False):
    """A random forest whose classes lie near their parents, and share a word with them.

    A tenth of the edges are missing from the hierarchy.
    """
    rng = np.random.default_rng(seed)
    centres, labels = rng.normal(size=(class_count, 16)), ["w0"]
    subsumers, direct_pairs = [[0]], []
    for index in range(1, class_count):
        parent = int(rng.integers(index // 8, index // 4 + 1))
        centres[index] = 0.9 * centres[parent] + 0.3 * centres[index]
        labels.append(f"w{index} {labels[parent].split()[0]}")
        subsumers.append([index])
        if rng.random() > 0.1:
            subsumers[index] += subsumers[parent]
            direct_pairs.append((index, parent))
    direct = np.array(direct_pairs, np.int64).reshape(-1, 2)
    hierarchy = Hierarchy(
        class_count,
        np.array([(sub, sup) for sub, row in enumerate(subsumers) for sup in row]),
        direct,
        unsatisfiable=np.array([], np.int64),
        deprecated=np.flatnonzero(rng.random(class_count) < 0.05),
    )
    counts = np.bincount(direct[:, 1], minlength=class_count).astype(float)
    text_vectors = torch.nn.functional.normalize(to_tensor(centres)) if uses_encoder else None
    scorer = Scorer(to_tensor(centres), to_tensor(counts))
    return Evidence(scorer, LabelIndex(labels), hierarchy, text_vectors)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 9))), st.lists(st.integers(0, 4)))
@quick
def test_adjacency_gathers_the_first_pairs_of_each_row(pairs, rows):
    adjacency = Adjacency(np.array(pairs, np.int64).reshape(-1, 2), 5)
    for max_count in None, 2:
        expected = [
            [index, target]
            for index, row in enumerate(rows)
            for target in [target for source, target in pairs if source == row][:max_count]
        ]
        actual = adjacency.gather(np.array(rows, np.int64), max_count)
        assert np.column_stack(actual).tolist() == expected


@given(st.integers(1, 200), st.integers(1, 20), st.sampled_from([1, 2, 1000]), seeds)
@quick
def test_cells_partition_the_points_even_if_they_coincide(count, max_size, value_count, seed):
    points = np.random.default_rng(seed).integers(value_count, size=(count, 3))
    cells = partition_points(to_tensor(points.astype(float)), max_size)
    assert sorted(torch.cat(cells).tolist()) == list(range(count))
    assert all(1 <= len(cell) <= max_size for cell in cells)


@given(st.integers(1, 80), st.booleans(), seeds)
@quick
def test_every_eligible_unrelated_pair_is_ranked_once(class_count, uses_encoder, seed):
    evidence = create_evidence(class_count, seed, uses_encoder=uses_encoder)
    pairs, scores = candidates.Candidates(evidence).rank_pairs(None, 0, 1, ignore_progress)
    is_expected = np.outer(evidence.hierarchy.is_eligible, evidence.hierarchy.is_eligible)
    sub, sup = evidence.hierarchy.subsumers.gather(np.arange(class_count))
    is_expected[sub, sup] = is_expected[sup, sub] = False
    assert sorted(pairs.tolist()) == np.argwhere(is_expected).tolist()
    assert ((scores > 0) & (scores < 1)).all()
    assert (np.diff(scores) <= 0).all()


@given(st.integers(2, 80), st.sampled_from([0.001, 0.05, 0.1]), seeds)
@quick
def test_scores_depend_on_neither_the_subjects_nor_the_minimum(class_count, min_score, seed):
    ranker = candidates.Candidates(create_evidence(class_count, seed))
    all_pairs, all_scores = ranker.rank_pairs(None, 0, 1, ignore_progress)
    subject = int(all_pairs[0, 0]) if len(all_pairs) else 0
    pairs, scores = ranker.rank_pairs(subject, min_score, 1, ignore_progress)
    is_expected = (all_pairs[:, 0] == subject) & (all_scores >= min_score)
    expected = dict(zip(all_pairs[is_expected, 1], all_scores[is_expected], strict=True))
    assert dict(zip(pairs[:, 1], scores, strict=True)) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("uses_encoder", [False, True])
def test_the_index_finds_the_best_pairs_among_few_candidates(uses_encoder, monkeypatch):
    evidence = create_evidence(4000, seed=0, uses_encoder=uses_encoder)
    blocks = list(blocking.iter_indexed_blocks(evidence))
    assert sorted(np.concatenate([block.subjects for block in blocks])) == list(range(4000))
    assert sum(len(subjects) * len(columns) for subjects, columns in blocks) < 4000**2 / 2
    ranker = candidates.Candidates(evidence)
    expected, _ = ranker.rank_pairs(None, 0.1, 1, ignore_progress)
    monkeypatch.setattr(candidates, "_MAX_EXHAUSTIVE_CLASS_COUNT", 0)
    actual, _ = ranker.rank_pairs(None, 0.1, 1, ignore_progress)
    assert len(expected) > 100
    assert contains_pairs(expected, actual).mean() > 0.95
