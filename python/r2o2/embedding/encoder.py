"""Encodes labels and definitions with a pretrained sentence encoder. Needs the `encoder` extra."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from r2o2.embedding import Progress
from r2o2.embedding.settings import ENCODER_MODEL
from r2o2.embedding.tensors import get_device
from r2o2.embedding.words import split_words
from r2o2.errors import BadInputError

_MAX_TOKEN_COUNT = 64
_BATCH_SIZE = 64
# A class without a label has its identifier as one, such as GO_0008150, which has no meaning.
_IDENTIFIER = re.compile(r"[A-Za-z]*[_:-]?\d+")


class SentenceEncoder:
    def __init__(self, directory: Path | None, *, offline: bool = False) -> None:
        """Loads the model in `directory`, or else ENCODER_MODEL, which it may download."""
        self._model = _load_model(directory, offline=offline)
        self._model.max_seq_length = _MAX_TOKEN_COUNT

    def encode_classes(
        self, labels: Sequence[str], definitions: Sequence[str], progress: Progress
    ) -> Tensor:
        """A unit vector for each class, or zeros if it has no text."""
        texts = list(map(format_text, labels, definitions, strict=True))
        # Texts of similar length need little padding.
        order = sorted((n for n, text in enumerate(texts) if text), key=lambda n: len(texts[n]))
        vectors = torch.zeros(len(texts), self._encode([""]).shape[1], device=get_device())
        for start in range(0, len(order), _BATCH_SIZE):
            progress(f"encoding labels, {start / len(order):.0%}")
            batch = order[start : start + _BATCH_SIZE]
            vectors[batch] = self._encode([texts[n] for n in batch])
        return vectors

    def _encode(self, texts: list[str]) -> Tensor:
        vectors: Tensor = self._model.encode(
            texts,
            batch_size=_BATCH_SIZE,
            convert_to_tensor=True,
            normalize_embeddings=True,
            show_progress_bar=False,
        )
        return vectors.float()


def format_text(label: str, definition: str) -> str:
    words = "" if _IDENTIFIER.fullmatch(label) else " ".join(split_words(label))
    return ": ".join(filter(None, [words, definition]))


def _load_model(directory: Path | None, *, offline: bool) -> Any:
    # The library would look up a missing directory on the model hub.
    if directory is not None and not (directory / "modules.json").is_file():
        raise BadInputError(f"{directory} has no modules.json, so it is no copy of {ENCODER_MODEL}")
    from sentence_transformers import SentenceTransformer
    from transformers.utils.logging import disable_progress_bar

    disable_progress_bar()
    source = ENCODER_MODEL if directory is None else str(directory.absolute())
    try:
        return SentenceTransformer(
            source, device=str(get_device()), local_files_only=offline or directory is not None
        )
    # A damaged or unreachable model raises exceptions of several libraries, with no common base.
    except Exception as error:
        is_uncached = offline and directory is None and isinstance(error, OSError)
        cause = "it is not cached, and offline mode forbids a download" if is_uncached else error
        raise BadInputError(f"cannot load the encoder {source}: {cause}") from error
