"""Ranks candidate superclasses by embedding, and filters them with the reasoner."""

import json
from pathlib import Path
from typing import Any

from torch import Tensor

from r2o2 import jvm
from r2o2.embedding import Progress, forms, settings, storage
from r2o2.embedding.candidates import Candidates
from r2o2.embedding.encoder import SentenceEncoder
from r2o2.embedding.evidence import Evidence
from r2o2.embedding.forms import from_java, to_java
from r2o2.embedding.hierarchy import Hierarchy
from r2o2.embedding.scoring import Scorer
from r2o2.embedding.training import Trainer
from r2o2.embedding.words import LabelIndex
from r2o2.errors import BadInputError
from r2o2.results import Entity, Suggestion


class Suggester:
    """Suggests superclasses for one ontology snapshot, with a stored or a new embedding."""

    def __init__(
        self,
        queries: Any,
        embedding_path: Path | None,
        seed: int,
        encoder: SentenceEncoder | None = None,
    ) -> None:
        self.classes, _ = forms.read_entities(queries)
        self.trained_on: forms.NormalForms | None = None
        self._queries = queries
        self._encoder = encoder
        self._hierarchy = Hierarchy.from_queries(queries, len(self.classes))
        self._settings = settings.resolve_settings(seed=seed, split=False)
        self._scorer = None if embedding_path is None else self._load_scorer(embedding_path)
        self._candidates: Candidates | None = None

    def suggest(
        self, name: str | None, limit: int, min_score: float, progress: Progress
    ) -> list[Suggestion]:
        """The top `limit` suggestions for the class `name`, or for all classes if it is None."""
        subject = None if name is None else self._resolve_subject(name)
        self._candidates = self._candidates or Candidates(self.collect_evidence(progress))
        # The reasoner rejects some of each batch.
        start, batch_size = 0, 3 * limit
        pairs, scores = self._candidates.rank_pairs(subject, min_score, batch_size, progress)
        suggestions: list[Suggestion] = []
        while start < len(pairs) and len(suggestions) < limit:
            progress(f"checking candidates, {len(suggestions)} of {limit} found")
            batch = pairs[start : start + batch_size]
            max_count = min(limit - len(suggestions), len(batch))
            accepted = from_java(self._queries.selectCoherent(to_java(batch), max_count))
            for row in start + accepted[:, 0]:
                sub, sup = (self.classes[index] for index in pairs[row])
                suggestions.append(Suggestion(sub, sup, float(scores[row])))
            start, batch_size = start + batch_size, 2 * batch_size
        return suggestions

    def collect_evidence(self, progress: Progress) -> Evidence:
        """Trains an embedding, unless there is one."""
        scorer = self._scorer = self._scorer or self._train_scorer(progress)
        labels = [entity.label for entity in self.classes]
        text_vectors: Tensor | None = None
        if self._encoder is not None:
            definitions = json.loads(str(self._queries.listDefinitions()))
            text_vectors = self._encoder.encode_classes(labels, definitions, progress)
        return Evidence(scorer, LabelIndex(labels), self._hierarchy, text_vectors)

    def write(self, suggestions: list[Suggestion], output: Path) -> None:
        indices: dict[Entity, int] = {entity: index for index, entity in enumerate(self.classes)}
        self._queries.writeSuggestions(
            [indices[entity] for s in suggestions for entity in (s.subclass, s.superclass)],
            [f"R2O2's suggestion {n}, score {s.score:.2g}" for n, s in enumerate(suggestions, 1)],
            jvm.to_java_path(output),
        )

    def _train_scorer(self, progress: Progress) -> Scorer:
        progress("normalising")
        self.trained_on = forms.read_normal_forms(self._queries)
        trainer = Trainer(forms.without_holdout(self.trained_on), self._settings)
        return trainer.run(progress).create_scorer()

    def _resolve_subject(self, name: str) -> int:
        index = int(self._queries.getClassIndex(name))
        if index in self._hierarchy.unsatisfiable:
            raise BadInputError(
                f"{name} is unsatisfiable, so every class subsumes it; `r2o2 explain` says why"
            )
        if index in self._hierarchy.deprecated:
            raise BadInputError(f"{name} is deprecated, so it gets no suggestions")
        return index

    def _load_scorer(self, path: Path) -> Scorer:
        embedding = storage.load(path)
        indices = {iri: index for index, iri in enumerate(embedding.classes)}
        missing = [entity for entity in self.classes if entity.iri not in indices]
        if missing or not self.classes:
            detail = "this one has no classes"
            if missing:
                counts = f"{len(missing):,} of the {len(self.classes):,}"
                detail = f"it lacks {counts} classes, such as {missing[0]}"
            raise BadInputError(
                f"{path} belongs to another ontology, or an earlier version of this one: {detail}"
            )
        return embedding.create_scorer([indices[entity.iri] for entity in self.classes])
