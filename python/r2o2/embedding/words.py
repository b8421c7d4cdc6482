"""Scores label overlap: a subclass's label ("left femur") often contains its superclass's."""

import math
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from r2o2.embedding.forms import Rows
from r2o2.embedding.hierarchy import Adjacency
from r2o2.embedding.tensors import to_tensor

_CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W_]+")


def split_words(label: str) -> list[str]:
    return _WORD.findall(_CAMEL_CASE_BOUNDARY.sub(" ", label).casefold())


class LabelIndex:
    def __init__(self, labels: Sequence[str]) -> None:
        documents = [split_words(label) for label in labels]
        counts = Counter(word for document in documents for word in dict.fromkeys(document))
        idf = {word: math.log(len(documents) / count) for word, count in counts.items()}
        # Words that occur in one label, or in more than half of them, are uninformative.
        vocabulary = [word for word, count in counts.items() if 1 < count <= len(documents) / 2]
        word_ids = {word: word_id for word_id, word in enumerate(vocabulary)}
        occurrences, weights = [], []
        for index, document in enumerate(documents):
            total = sum(idf[word] for word in dict.fromkeys(document))
            for word in dict.fromkeys(document):
                if word in word_ids:
                    occurrences.append((index, word_ids[word]))
                    weights.append(idf[word] / total)
        self.vocabulary_size = len(vocabulary)
        self.occurrences: Rows = np.array(occurrences, np.int64).reshape(-1, 2)
        """Pairs of a class and an informative word of its label."""
        self.weights = np.array(weights, np.float32)
        """For each occurrence, its share of the label by inverse document frequency."""
        self.word_counts = np.array([max(len(document), 1) for document in documents])
        self.last_words = np.array(
            [word_ids.get(d[-1], -1) if d else -1 for d in documents], np.int64
        )
        """The last word of each label, which is usually its head; -1 if it is uninformative."""
        # Maps a class to its rows of `occurrences`.
        self._rows = Adjacency(
            np.column_stack([self.occurrences[:, 0], np.arange(len(weights))]), len(labels)
        )

    def list_words(self, classes: Rows) -> Rows:
        """The distinct informative words of `classes`."""
        return np.unique(self.occurrences[self._rows.gather(classes)[1], 1])

    def compute_coverage(self, covering: Rows, covered: Rows) -> Tensor:
        """A row for each of `covered`: the share of its label that each of `covering` has."""
        columns, covering_rows = self._rows.gather(covering)
        words, word_indices = np.unique(self.occurrences[covering_rows, 1], return_inverse=True)
        # The last row stands for all words that `covering` lacks.
        has_word = np.zeros((len(words) + 1, len(covering)), np.float32)
        has_word[word_indices, columns] = 1
        local_ids = np.full(self.vocabulary_size, len(words))
        local_ids[words] = np.arange(len(words))
        covered_rows, counts = self._rows.gather(covered)[1], self._rows.counts[covered]
        return torch.nn.functional.embedding_bag(
            to_tensor(local_ids[self.occurrences[covered_rows, 1]]),
            to_tensor(has_word),
            to_tensor(counts.cumsum() - counts),
            mode="sum",
            per_sample_weights=to_tensor(self.weights[covered_rows]),
        )
