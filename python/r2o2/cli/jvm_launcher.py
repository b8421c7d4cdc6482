"""Starts a command's short-lived JVM, with options that minimise start-up and warm-up time."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

from r2o2 import archive, jvm
from r2o2.errors import BadInputError

OPTIONS_VARIABLE = "R2O2_JAVA_OPTIONS"

_MAX_SMALL_FILE_BYTES = 32 << 20
_SMALL_FILE_OPTIONS = [
    # Java's optimising compiler, and the profiling for it, would cost more than they gain.
    # Long searches go to worker processes, which keep it.
    "-XX:TieredStopAtLevel=1",
    # By default a loop is interpreted for 60,000 iterations, which is most loops over classes.
    "-XX:Tier3BackEdgeThreshold=5000",
]
_LARGE_FILE_OPTIONS = [
    # What survives one collection is the ontology, so copying it again would be wasted.
    "-XX:MaxTenuringThreshold=0",
    "-XX:InitialRAMPercentage=5",
    "-XX:MetaspaceSize=128m",  # Otherwise loading classes triggers a full collection.
    # With its default limits, the optimising compiler takes over a quarter of the CPU time.
    "-XX:FreqInlineSize=60",
    "-XX:InlineSmallCode=700",
    "-XX:LoopUnrollLimit=0",
    "-XX:LoopOptsCount=5",
    *(["-XX:+UseTransparentHugePages"] if sys.platform == "linux" else []),
]


def start_command_jvm(heap_mb: int | None, temporary_directory: str, source: Path | None) -> None:
    _import_jpype_without_numpy()
    options = [f"-Djava.io.tmpdir={temporary_directory}", archive.OBJECT_LAYOUT_OPTION]
    is_small = source is not None and _is_small_file(source)
    if is_small:
        options += _SMALL_FILE_OPTIONS
        if heap_mb is None:
            # Caps the default heap at 32 GB, above which Java would ignore the archive.
            options.append("-XX:+UseCompressedOops")
    elif source is not None:
        options += _LARGE_FILE_OPTIONS
    # Only the `java` program reads this variable, so it reaches the workers.
    if archive_options := archive.get_jvm_options(jvm.get_archive_path()):
        escaped = (option.replace("\\", "\\\\").replace('"', '\\"') for option in archive_options)
        quoted = " ".join(f'"{text}"' for text in escaped)
        os.environ["JDK_JAVA_OPTIONS"] = f"{quoted} {os.environ.get('JDK_JAVA_OPTIONS', '')}"
    try:
        user_options = shlex.split(os.environ.get(OPTIONS_VARIABLE, ""), posix=os.name == "posix")
    except ValueError as error:
        raise BadInputError(f"cannot split {OPTIONS_VARIABLE} into options: {error}") from None
    # The parallel collector takes 45% more memory on large data, which pays only with many cores.
    collector = "Serial" if not is_small and (os.process_cpu_count() or 1) <= 2 else "Parallel"
    jvm.start_dedicated_jvm(heap_mb, *options, *user_options, collector=collector)


def _is_small_file(source: Path) -> bool:
    with suppress(OSError, ValueError):
        is_compressed = source.suffix in (".gz", ".xz")
        return source.stat().st_size * (20 if is_compressed else 1) < _MAX_SMALL_FILE_BYTES
    return True


def _import_jpype_without_numpy() -> None:
    """JPype imports NumPy wherever that is installed, for arrays that no command passes."""
    if "numpy" not in sys.modules:
        sys.modules["numpy"] = None  # type: ignore[assignment]
        try:
            import jpype  # noqa: F401
        finally:
            del sys.modules["numpy"]
