"""Runs Konclude's command line as a peer, on a prepared input file."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from r2o2.errors import NoAnswerError
from r2o2.measuring.worker_tasks import Answer


def run_classification(executable: str, source: Path, output_file: Path) -> Answer:
    """Time the command. The digest is left empty, because reading the result needs a JVM."""
    command = [executable, "classification", "-w", "2", "-i", str(source), "-o", str(output_file)]
    with tempfile.TemporaryFile() as log:
        start_time = time.perf_counter()
        process = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        seconds = time.perf_counter() - start_time
        log.seek(0)
        errors = _parse_errors(log.read().decode(errors="replace"))
    if errors:
        raise NoAnswerError(errors[0])
    if process.returncode != 0:
        raise NoAnswerError(f"Konclude ended with status {process.returncode}")
    return Answer(seconds, "", "konclude")


def _parse_errors(log: str) -> list[str]:
    """After an error Konclude may still write a partial result and exit with 0."""
    errors = [line for line in log.splitlines() if line.startswith("{error}")]
    if "' is inconsistent." in log:  # That is an answer, though the later steps fail on it.
        return [line for line in errors if not line.endswith("processing step failed.")]
    return errors


def get_peak_mb() -> float:
    """Return the peak resident memory of finished commands, which end too fast to sample."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * unit / 2**20
