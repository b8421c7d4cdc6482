"""Replaces a model directory atomically, unless it contains unrelated files."""

import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

MANIFEST = "manifest.properties"
MEASUREMENTS = "measurements.csv"
PREDICTIONS = "predictions.csv"
POLICIES = ("qtableau.properties", "search.properties")
"""The branching policies are trained separately, so they are preserved."""
MANIFEST_HEADER = "# R2O2 models, written by r2o2 train"
CHECKSUM_PREFIX = "crc32."
"""The prefix of the manifest keys that hold each file's checksum."""


def require_replaceable(directory: Path) -> None:
    """Raise ValueError unless `directory` is absent, empty or contains only model files."""
    if not directory.exists():
        return
    if not directory.is_dir():
        raise ValueError(f"{directory} is not a directory")
    model_files = _list_model_files(directory)
    unrelated_files = sorted(
        f.name for f in directory.iterdir() if f.name not in model_files or not f.is_file()
    )
    if unrelated_files:
        raise ValueError(
            f"{directory} contains {unrelated_files[0]}, which is not part of a model directory:"
            " move it or choose another directory"
        )


def write_atomically(directory: Path, files: Mapping[str, bytes]) -> None:
    """Replace the content of `directory` with `files`, preserving its policy files."""
    directory = directory.resolve()
    directory.parent.mkdir(parents=True, exist_ok=True)
    # A sibling of the target, so that the renames stay within one file system.
    staging_directory = Path(tempfile.mkdtemp(prefix=f".{directory.name}-", dir=directory.parent))
    new, old = staging_directory / "new", staging_directory / "old"
    try:
        new.mkdir()
        for name, content in files.items():
            (new / name).write_bytes(content)
        require_replaceable(directory)
        for policy in POLICIES:
            if (directory / policy).exists():
                shutil.copy2(directory / policy, new)
        if directory.exists():
            directory.rename(old)
        new.rename(directory)
    finally:
        if old.exists() and new.exists():
            old.rename(directory)
        shutil.rmtree(staging_directory)


def _list_model_files(directory: Path) -> set[str]:
    manifest = directory / MANIFEST
    lines = manifest.read_text("latin-1").splitlines() if manifest.is_file() else []
    if lines[:1] != [MANIFEST_HEADER]:
        return set()
    keys = [line.partition("=")[0] for line in lines if line.startswith(CHECKSUM_PREFIX)]
    models = {key.removeprefix(CHECKSUM_PREFIX) for key in keys}
    return {MANIFEST, MEASUREMENTS, PREDICTIONS, *POLICIES, *models}
