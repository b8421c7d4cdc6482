"""Stores embeddings and checkpoints as safetensors files, which contain no executable code."""

import json
import zlib
from pathlib import Path
from typing import Any

import safetensors
import safetensors.torch
import torch

from r2o2 import outputs
from r2o2.embedding import settings
from r2o2.embedding.tensors import Tables, get_device
from r2o2.embedding.trained import Embedding
from r2o2.errors import BadInputError

FORMAT = 1


def write_tensors(path: Path, kind: str, metadata: dict[str, Any], tensors: Tables) -> None:
    text = json.dumps(metadata)
    tensors = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
    header = {
        "r2o2": kind,
        "format": str(FORMAT),
        "facts": text,
        "crc32": _compute_checksum(text, tensors),
    }
    outputs.write_atomically(path, safetensors.torch.save(tensors, header))


def read_tensors(path: Path, kind: str) -> tuple[dict[str, Any], Tables]:
    header = _read_header(path, kind)
    if header.get("format") != str(FORMAT):
        raise BadInputError(
            f"{path} has format {header.get('format')}, but this R2O2 reads only format {FORMAT}: "
            "use a later R2O2, or train again"
        )
    tensors = safetensors.torch.load_file(path)
    if header.get("crc32") != _compute_checksum(header.get("facts", ""), tensors):
        raise BadInputError(f"{path} is damaged: checksum mismatch")
    on_device = {name: tensor.to(get_device(), copy=True) for name, tensor in tensors.items()}
    return json.loads(header["facts"]), on_device


def save(embedding: Embedding, path: Path) -> None:
    metadata = {
        "settings": embedding.settings._asdict(),
        "epoch": embedding.epoch,
        "classes": embedding.classes,
        "properties": embedding.properties,
    }
    write_tensors(
        path, "embedding", metadata, {**embedding.tables, "subclasses": embedding.subclass_counts}
    )


def load(path: Path) -> Embedding:
    metadata, tables = read_tensors(path, "embedding")
    subclass_counts = tables.pop("subclasses")
    stored_settings = settings.resolve_settings(**metadata["settings"])
    return Embedding(
        stored_settings,
        metadata["classes"],
        metadata["properties"],
        tables,
        subclass_counts,
        metadata["epoch"],
    )


def require_replaceable(path: Path) -> None:
    outputs.require_writable(path)
    if path.exists() and path.stat().st_size:
        try:
            _read_header(path, "embedding")
        except BadInputError:
            raise BadInputError(
                f"{path} exists and is not an embedding; choose another file"
            ) from None


def _read_header(path: Path, kind: str) -> dict[str, str]:
    if not path.is_file():
        raise BadInputError(f"{path}: no such file")
    try:
        with safetensors.safe_open(path, "pt") as file:
            header: dict[str, str] = file.metadata() or {}
    except safetensors.SafetensorError as error:
        raise BadInputError(f"{path} is damaged or not a valid {kind} file ({error})") from None
    if header.get("r2o2") != kind:
        raise BadInputError(f"{path} is not a valid {kind} file from `r2o2 embed`")
    return header


def _compute_checksum(text: str, tensors: Tables) -> str:
    crc = zlib.crc32(text.encode())
    for name, tensor in sorted(tensors.items()):
        crc = zlib.crc32(f"{name} {tensor.dtype} {list(tensor.shape)}".encode(), crc)
        crc = zlib.crc32(tensor.flatten().view(torch.uint8).numpy().data, crc)
    return f"{crc:08x}"
