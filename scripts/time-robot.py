#!/usr/bin/env python3
"""Times R2O2's command and its ROBOT plugin against ROBOT's reasoners, cold and from file to file.

Prints a Markdown table of median seconds. "convert" is ROBOT's cost of only reading and writing.
"r2o2 classify" writes the hierarchy alone, whereas ROBOT writes the whole ontology with it.
"""

import argparse
import os
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROBOT = str(ROOT / "scripts" / "robot.sh")
# Each is followed by the input, then by --output and the output.
COMMANDS = {
    "r2o2 classify": [str(ROOT / ".venv" / "bin" / "r2o2"), "classify"],
    "r2o2:reason": [ROBOT, "r2o2:reason", "--input"],
    "reason, HermiT": [ROBOT, "reason", "--reasoner", "hermit", "--input"],
    "reason, ELK": [ROBOT, "reason", "--reasoner", "elk", "--input"],
    "convert": [ROBOT, "convert", "--input"],
}


def time_command(command: list[str], source: Path, timeout_s: float) -> tuple[float, int] | None:
    """Returns the seconds and the exit status, or None after `timeout_s`."""
    with tempfile.TemporaryDirectory() as directory:
        start_time = time.perf_counter()
        process = subprocess.Popen(
            [*command, str(source), "--output", f"{directory}/out.ofn"],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            status = process.wait(timeout_s)
            return time.perf_counter() - start_time, status
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def format_median_time(command: list[str], source: Path, run_count: int, timeout_s: float) -> str:
    seconds = []
    failure = ""
    for _ in range(run_count):
        result = time_command(command, source, timeout_s)
        if result is None:
            return f"over {timeout_s:g}"
        seconds.append(result[0])
        if result[1] != 0:
            failure = f" (status {result[1]})"
    return f"{statistics.median(seconds):.2f}{failure}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--runs", type=int, default=3, help="of each command (default: 3)")
    parser.add_argument("--limit", type=float, default=60, help="seconds a run (default: 60)")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.limit <= 0:
        parser.error("--runs and --limit must be positive")
    for source in arguments.files:
        if not source.is_file():
            parser.error(f"{source} is not a file")

    subprocess.run([ROOT / "build.sh"], check=True)
    subprocess.run([ROBOT, "--version"], check=True, stdout=subprocess.DEVNULL)
    print("| ontology |", " | ".join(COMMANDS), "|")
    print("| --- |" + " ---: |" * len(COMMANDS))
    for source in arguments.files:
        cells = [
            format_median_time(c, source, arguments.runs, arguments.limit)
            for c in COMMANDS.values()
        ]
        print(f"| {source.name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
