"""Embeddings, and the suggestions that they give."""

import os
import threading
from collections.abc import Callable
from typing import Any

from r2o2 import extras, jvm, outputs, reasoning
from r2o2.api.arguments import Name, check_timeout, to_optional_path, to_text, validate_limit
from r2o2.api.base import OntologyBase
from r2o2.embedding import Progress
from r2o2.embedding import settings as embedding_settings
from r2o2.errors import NoAnswerError
from r2o2.results import Suggestion


class EmbeddingMethods(OntologyBase):
    def suggest(
        self,
        subject: Name | None = None,
        *,
        limit: int = 10,
        min_score: float = embedding_settings.DEFAULT_MIN_SCORE,
        embedding: str | os.PathLike[str] | None = None,
        encoder: bool | str | os.PathLike[str] = False,
        seed: int = 0,
        output: str | os.PathLike[str] | None = None,
    ) -> list[Suggestion]:
        """Superclasses that the class, or any class, may be missing; the likeliest come first.

        Only those with an estimated probability of at least `min_score` are returned.
        Without a stored `embedding` it trains one, which it keeps until the next edit.
        `encoder=True` adds a pretrained sentence encoder, which is downloaded on first use;
        a directory with a copy of that model avoids the download.
        `output` gets the suggestions as an ontology.
        """
        extras.require_extra("embed", "suggesting")
        embedding_settings.check_min_score(min_score)
        encoder_directory = None if isinstance(encoder, bool) else to_optional_path(encoder)
        if encoder:
            extras.require_extra("encoder", "the sentence encoder")
        name, max_count = None if subject is None else to_text(subject), validate_limit(limit)
        embedding_path, output_path = to_optional_path(embedding), to_optional_path(output)

        def run_task(workspace: Any, progress: Progress) -> list[Suggestion]:
            from r2o2.embedding.encoder import SentenceEncoder
            from r2o2.embedding.suggesting import Suggester

            if output_path is not None:
                outputs.require_not_input(
                    output_path, [embedding_path, *reasoning.get_documents(workspace)]
                )
                jvm.load_java_class("org.r2o2.io.OntologyWriter").check(
                    jvm.to_java_path(output_path)
                )
            queries = workspace.getEmbeddingQueries()
            modification_time = (
                embedding_path and embedding_path.exists() and embedding_path.stat().st_mtime_ns
            )
            absolute_path = embedding_path and embedding_path.absolute()
            cache_key = queries, absolute_path, modification_time, seed, encoder
            suggester = self._suggesters.get(cache_key) or Suggester(
                queries,
                embedding_path,
                seed,
                SentenceEncoder(encoder_directory) if encoder else None,
            )
            self._suggesters = {cache_key: suggester}
            suggestions = suggester.suggest(name, max_count, min_score, progress)
            if output_path is not None:
                suggester.write(suggestions, output_path)
            return suggestions

        return self._run_learning_task(run_task)

    def embed(
        self,
        output: str | os.PathLike[str] | None = None,
        *,
        onnx: str | os.PathLike[str] | None = None,
        **settings: Any,
    ) -> dict[str, Any]:
        """Train an embedding, and return the metrics that `r2o2 embed --json` prints.

        The settings are `model`, `dimensions`, `epochs`, `batch_size`, `rate`, `margin`, `seed`
        and `split`.
        """
        extras.require_extra("embed", "embedding")
        training_settings = embedding_settings.resolve_settings(**settings)
        output_paths = to_optional_path(output), to_optional_path(onnx)

        def run_task(workspace: Any, progress: Progress) -> dict[str, Any]:
            from r2o2.embedding import report

            report.check_outputs(*output_paths)
            return report.embed(workspace, training_settings, *output_paths, progress)

        return self._run_learning_task(run_task)

    def _run_learning_task[T](self, task: Callable[[Any, Progress], T]) -> T:
        """Run a task that also computes in Python, where its next progress report cancels it."""
        check_timeout(self.timeout)
        client, cancelled = self._client, threading.Event()

        def interrupt() -> None:
            cancelled.set()
            client.workspace.interrupt()

        def report_progress(_stage: str) -> None:
            if cancelled.is_set():
                raise NoAnswerError("stopped")

        return client.run_task(
            lambda: task(client.workspace, report_progress), self.timeout, interrupt
        )
