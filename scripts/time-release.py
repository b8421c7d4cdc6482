#!/usr/bin/env python3
"""Times the steps of a release against their peers, cold and from file to file.

A row is TASK:FILE, where FILE may end in .xz. The task "relations" compares `r2o2 relations` with
relation-graph. The task "chain" compares reason, materialize and reduce in one ROBOT command, with
R2O2 and with ELK. Each run is recorded in DIRECTORY, so an interrupted command resumes.
"""

import argparse
import json
import lzma
import os
import shutil
import signal
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PEER_SOURCES = ROOT / "scripts" / "relation-graph"
ROBOT = ROOT / "scripts" / "robot.sh"
COPY_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies"
# Both sides of a row get this heap.
HEAP_SIZE = "6G"
SUFFIXES_BY_TASK = {"relations": ".tsv", "chain": ".ofn"}
SIDES = ("r2o2", "peer")


def build_peer(directory: Path) -> str:
    """Fetch relation-graph and compile its driver, unless that is done. Returns the class path."""
    class_path = os.pathsep.join([str(directory), str(directory / "jars" / "*")])
    if not (directory / "RelationGraphMain.class").exists():
        options = ["-DincludeScope=runtime", f"-DoutputDirectory={directory / 'jars'}"]
        pom = PEER_SOURCES / "pom.xml"
        subprocess.run(["mvn", "-B", "-q", "-f", pom, *options, COPY_GOAL], check=True)
        source = PEER_SOURCES / "RelationGraphMain.java"
        subprocess.run(["javac", "-cp", class_path, "-d", directory, source], check=True)
    return class_path


def build_command(task: str, side: str, source: Path, output: Path) -> list[str | Path]:
    if task == "chain":
        subprocess.run([ROBOT, "--version"], check=True, stdout=subprocess.DEVNULL)
        prefix = "r2o2:" if side == "r2o2" else ""
        steps = [f"{prefix}materialize", f"{prefix}reduce"]
        return [ROBOT, f"{prefix}reason", "--input", source, *steps, "--output", output]
    if side == "r2o2":
        program = Path(sys.executable).with_name("r2o2")
        return [program, "relations", source, "-o", output, "--memory", HEAP_SIZE]
    class_path = build_peer(output.parent / "relation-graph")
    return ["java", f"-Xmx{HEAP_SIZE}", "-cp", class_path, "RelationGraphMain", source, output]


def time_command(command: list[str | Path], log_file: Path, timeout_s: float) -> dict[str, Any]:
    """The wall-clock and CPU seconds, and the exit status, which is negative after a timeout."""
    with log_file.open("w") as log:
        start_time = time.perf_counter()
        process = subprocess.Popen(
            command,
            stdout=log,
            stderr=log,
            env={**os.environ, "ROBOT_JAVA_ARGS": f"-Xmx{HEAP_SIZE}"},
            start_new_session=True,
        )
    timer = threading.Timer(timeout_s, os.killpg, (process.pid, signal.SIGKILL))
    timer.start()
    try:
        _, wait_status, usage = os.wait4(process.pid, 0)
    except KeyboardInterrupt:
        os.killpg(process.pid, signal.SIGKILL)
        raise
    finally:
        timer.cancel()
    return {
        "wall_s": time.perf_counter() - start_time,
        "cpu_s": usage.ru_utime + usage.ru_stime,
        "status": os.waitstatus_to_exitcode(wait_status),
    }


def decompress_source(source: Path, directory: Path) -> Path:
    if source.suffix != ".xz":
        return source
    target = directory / source.stem
    with lzma.open(source) as compressed, target.open("wb") as file:
        shutil.copyfileobj(compressed, file)
    return target


def measure_side(
    task: str, side: str, source: Path, arguments: argparse.Namespace
) -> tuple[list[dict[str, Any]], Path]:
    """The recorded runs, completed up to --runs unless one fails, and the output file."""
    name = f"{task}-{source.name}-{side}"
    output = arguments.directory / f"{name}{SUFFIXES_BY_TASK[task]}"
    record_file = arguments.directory / f"{name}.jsonl"
    record_file.touch()
    runs = list(map(json.loads, record_file.read_text().splitlines()))
    while len(runs) < arguments.runs and not any(run["status"] for run in runs):
        command = build_command(task, side, source, output)
        runs.append(time_command(command, arguments.directory / f"{name}.log", arguments.limit))
        with record_file.open("a") as file:
            print(json.dumps(runs[-1]), file=file)
    return runs, output


def compare_outputs(output: Path, peer_output: Path) -> str:
    """Count the lines, apart from comments, headers and the IRI that ROBOT may generate."""
    ignored = (b"#", b"subject\t", b"Ontology(", b"Prefix(:=")
    line_sets = []
    for path in (output, peer_output):
        with path.open("rb") as file:
            line_sets.append({line for line in file if not line.startswith(ignored)})
    lines, peer_lines = line_sets
    return (
        f"{len(lines & peer_lines):,} equal, {len(lines - peer_lines):,} only R2O2's, "
        f"{len(peer_lines - lines):,} only the peer's"
    )


def measure_row(task: str, source: Path, arguments: argparse.Namespace) -> list[str]:
    source = decompress_source(source, arguments.directory)
    sides = [measure_side(task, side, source, arguments) for side in SIDES]
    statuses = [runs[-1]["status"] for runs, _ in sides]
    cells = [task, source.name]
    for key in ("wall_s", "cpu_s"):
        seconds, peer_seconds = (statistics.median(run[key] for run in runs) for runs, _ in sides)
        cells += [f"{seconds:.1f}", f"{peer_seconds:.1f}", f"{peer_seconds / seconds:.1f}x"]
    if any(statuses):
        return [*cells, f"no comparison: the exit statuses are {statuses}; -9 is the timeout"]
    return [*cells, compare_outputs(*(output for _, output in sides))]


def parse_row(text: str) -> tuple[str, Path]:
    task, _, name = text.partition(":")
    if task not in SUFFIXES_BY_TASK or not Path(name).is_file():
        raise argparse.ArgumentTypeError(f"{text!r} is not relations:FILE or chain:FILE")
    return task, Path(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", type=lambda text: Path(text).absolute(), metavar="DIRECTORY")
    parser.add_argument("rows", nargs="+", type=parse_row, metavar="ROW")
    parser.add_argument("--runs", type=int, default=3, help="of each command (default: 3)")
    parser.add_argument("--limit", type=float, default=300, help="seconds a run (default: 300)")
    arguments = parser.parse_args()
    if arguments.runs < 1 or arguments.limit <= 0:
        parser.error("--runs and --limit must be positive")
    arguments.directory.mkdir(parents=True, exist_ok=True)
    print("| task | ontology | R2O2 s | peer s | ratio | R2O2 CPU s | peer CPU s | ratio | lines |")
    print("| --- | --- |" + " ---: |" * 6 + " --- |")
    for task, source in arguments.rows:
        print("|", " | ".join(measure_row(task, source, arguments)), "|", flush=True)


if __name__ == "__main__":
    main()
