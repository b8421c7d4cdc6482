"""Finds the ontologies to measure."""

import csv
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from r2o2.errors import BadInputError
from r2o2.table import Task

_COMPRESSION_SUFFIXES = {".gz", ".xz"}
_ONTOLOGY_SUFFIXES = {
    ".owl",
    ".ofn",
    ".owx",
    ".omn",
    ".obo",
    ".rdf",
    ".rdfs",
    ".xml",
    ".ttl",
    ".nt",
    ".n3",
}
_ONTOLOGY_SUFFIXES |= {".jsonld", ".fss"}


@dataclass(frozen=True)
class Entry:
    name: str
    family: str
    path: Path
    task: Task = Task.CLASSIFICATION
    """What `profile` measures on it."""


def find_entries(
    directory: Path, manifest: Path | None = None, split: str | None = None
) -> list[Entry]:
    """The ontologies that the manifest lists, or without one all under `directory`."""
    if not directory.is_dir():
        raise BadInputError(f"{directory} is not a directory")
    if manifest is not None:
        return _find_manifest_entries(directory, manifest, split)
    if split is not None:
        raise BadInputError("--split needs a --manifest that says which files are in it")
    entries = [Entry(name, name, path) for name, path in _find_ontology_files(directory).items()]
    if not entries:
        raise BadInputError(
            f"{directory} has no files ending in {', '.join(sorted(_ONTOLOGY_SUFFIXES))}"
        )
    return entries


def collect_entries(paths: Sequence[Path], manifest: Path | None, split: str | None) -> list[Entry]:
    """The ontologies of several files and directories. A file's entry has the file's name."""
    entries: dict[str, Entry] = {}
    for path in paths:
        if not path.exists():
            raise BadInputError(f"{path} does not exist")
        if path.is_dir() or manifest is not None or split is not None:
            matches = find_entries(path, manifest, split)
        else:
            matches = [Entry(_escape_name(path.name), _escape_name(path.name), path)]
        for entry in matches:
            if (other := entries.setdefault(entry.name, entry)) is not entry:
                raise BadInputError(f"{other.path} and {entry.path} are both named {entry.name}")
    return list(entries.values())


def _find_ontology_files(directory: Path) -> dict[str, Path]:
    """Ontology files by their paths relative to `directory`."""
    files = {}
    for path in sorted(directory.rglob("*")):
        relative = path.relative_to(directory)
        is_hidden = any(part.startswith(".") for part in relative.parts)
        is_catalog = path.match("catalog*.xml")
        is_ontology = _strip_compression_suffix(relative).suffix.lower() in _ONTOLOGY_SUFFIXES
        if is_ontology and not is_hidden and not is_catalog and path.is_file():
            files[_escape_name(relative.as_posix())] = path
    return files


def _strip_compression_suffix(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSION_SUFFIXES else path


def _escape_name(name: str) -> str:
    """A file's name may hold line breaks and undecodable bytes; a table's row may not."""
    return name if name.isprintable() else quote(os.fsencode(name))


def _find_manifest_entries(directory: Path, manifest: Path, split: str | None) -> list[Entry]:
    rows = _read_manifest(manifest)
    if split is not None:
        splits = sorted({row.get("split", "") for row in rows} - {""})
        rows = [row for row in rows if row.get("split") == split]
        if not rows:
            raise BadInputError(f"{manifest} has no split {split!r}; it has {splits}")
    files: dict[str, set[Path]] = {}
    for name, path in _find_ontology_files(directory).items():
        for identifier in (name, _strip_compression_suffix(Path(name)).with_suffix("").as_posix()):
            files.setdefault(identifier, set()).add(path)
    entries = {}
    for row in rows:
        name = row["id"]
        if name in entries:
            raise BadInputError(f"{manifest} lists {name} twice")
        paths = sorted(files.get(name, ()))
        if len(paths) != 1:
            matches = " and ".join(path.name for path in paths) or "no such ontology file"
            raise BadInputError(f"{manifest} lists {name!r}, but {directory} has {matches}")
        entries[name] = Entry(name, row.get("family") or name, paths[0])
    return list(entries.values())


def _read_manifest(manifest: Path) -> list[dict[str, str]]:
    try:
        with manifest.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))
    except (UnicodeDecodeError, csv.Error) as error:
        raise BadInputError(f"{manifest} is not tab-separated UTF-8 text: {error}") from error
    if not rows or "id" not in rows[0]:
        raise BadInputError(f"{manifest} needs a header with the column id, and at least one row")
    return rows
