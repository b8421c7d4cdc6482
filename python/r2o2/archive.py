"""Locates the archive of loaded and linked classes, which is Java's ahead-of-time cache."""

import os
import sys
import zlib
from pathlib import Path

OBJECT_LAYOUT_OPTION = "-XX:+UseCompactObjectHeaders"
"""Java ignores an archive that was built with another object layout."""
RECORDING_VARIABLE = "R2O2_RECORDS_ARCHIVE"
"""Set for the run that records classes, in which Java refuses to load an archive."""


def get_archive_path(library: Path, jars: list[Path]) -> Path:
    """Return the archive's path, as `INSTALLATION-VERSION.aot`.

    The first part identifies the locations of the JVM `library` and the `jars`, so that several
    installations can share a directory. The second changes whenever one of those files does.
    """
    from importlib.util import find_spec

    jpype_spec = find_spec("jpype")
    assert jpype_spec is not None and jpype_spec.origin is not None
    files = [library, Path(jpype_spec.origin), *jars]
    installation = _compute_checksum([str(library), str(jars[0].parent)])
    version = _compute_checksum(
        [(str(file), (status := file.stat()).st_size, status.st_mtime_ns) for file in files]
    )
    name = f"{installation}-{version}.aot"
    environment_path = get_cache_directory() / name
    if os.access(environment_path, os.R_OK) or _is_writable(environment_path.parent):
        return environment_path
    return _get_cache_below("~") / name


def get_cache_directory() -> Path:
    """Return .cache/r2o2 in the virtual environment, or without one in the home directory."""
    return _get_cache_below(sys.prefix if sys.prefix != sys.base_prefix else "~")


def get_jvm_options(archive: Path) -> list[str]:
    """Return the options that load `archive`, or none if it has not been built."""
    if not os.access(archive, os.R_OK) or RECORDING_VARIABLE in os.environ:
        return []
    return [
        # Unlike -XX:AOTCache, this option does not conflict with -Xshare, which JPype may pass.
        f"-XX:SharedArchiveFile={archive}",
        OBJECT_LAYOUT_OPTION,
        "-XX:-VerifySharedSpaces",  # The archive is written atomically.
        # Relocating the archive to a random address takes a fifth of the JVM's start-up time.
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:ArchiveRelocationMode=0",
        "-Xlog:cds*=off,aot*=off",
    ]


def _get_cache_below(directory: str) -> Path:
    # Unlike Path's, this leaves "~" as it is for a user without a home.
    return Path(os.path.expanduser(directory), ".cache", "r2o2")  # noqa: PTH111


def _is_writable(directory: Path) -> bool:
    """Whether files can be created in `directory`, after creating it if necessary."""
    existing = next(path for path in (directory, *directory.parents) if os.access(path, os.F_OK))
    return os.access(existing, os.W_OK)


def _compute_checksum(value: object) -> str:
    return f"{zlib.crc32(ascii(value).encode()):08x}"
