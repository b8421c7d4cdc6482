"""Times R2O2 and its peers on data: cold, file to file, with peak memory and compared answers.

A ROW is a name from DEFAULT_ROWS, a kind (realise, materialise, edit, classify, scale) for all its
rows, or KIND:ONTOLOGY for any ontology of $R2O2_SHARED. ONTOLOGY@N keeps the first N assertions.
The same command resumes. The peers' Python needs `pip install reasonable nemo-python`.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import psutil
from inputs import Inputs
from measurement import measure_command

from r2o2.cli.output import format_columns
from r2o2.measuring.checkpoint_csv import open_checkpoint

type Command = list[str | Path]
type Records = dict[tuple[str, str, str], dict[str, str]]

DEFAULT_ROWS = (
    "realise:lubm-20",
    "realise:owl2bench-dl-1",
    "realise:owl2bench-dl-10",
    "materialise:lubm-20",
    "materialise:gtc-brick",
    "materialise:fhkb-roberts-family-full-d",
    "edit:lubm-20@100000",
    "classify:goext",
    "classify:pizza.owl",
    "scale:lubm-20@1000000",
)
_HEADER = ("row", "system", "repetition", "status", "seconds", "cpu_s", "peak_mb", "detail")
_COMPARISON = "comparison"
_DIRECTORY = Path(__file__).parent
_R2O2 = Path(sys.executable).with_name("r2o2")


class Benchmark:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._inputs = Inputs(Path(os.environ["R2O2_SHARED"]), arguments.work / "inputs")
        self.output_directory: Path = arguments.work / "outputs"
        self.output_directory.mkdir(exist_ok=True)

    def get_output(self, row: str, system: str, extension: str | None = None) -> Path:
        if extension is None:
            is_owl = row.startswith(("realise", "classify"))
            extension = "owx" if system == "konclude" else "ofn" if is_owl else "nt"
        return self.output_directory / f"{row.replace(':', '-')}.{system}.{extension}"

    def create_commands(self, row: str) -> dict[str, Command]:
        """The command of each system, with R2O2's first. Prepares the inputs."""
        kind, _, name = row.partition(":")
        if kind in ("realise", "classify"):
            return self._create_ontology_commands(row, self._inputs.get_ontology(name))
        schema, data = self._inputs.get_schema(name), self._inputs.get_data(name)
        turtle_files = [self._inputs.get_turtle_alias(path) for path in (schema, data)]
        peer: Command = [self._arguments.peer_python, _DIRECTORY / "programs.py"]
        commands: dict[str, Command]
        if kind == "edit":
            commands = {
                "r2o2": [sys.executable, peer[1], "edit_with_r2o2", schema, data],
                "reasonable": [*peer, "edit_with_reasonable", *turtle_files],
            }
        elif kind == "scale":
            start: Command = [_R2O2, "materialize", schema, "--memory", "8G", "--data"]
            commands = {
                "r2o2": [*start, data, "-o"],
                "r2o2-x10": [*start, self._inputs.get_data(name, 10), "-o"],
            }
        else:
            rules = self.get_output(row, "nemo", "rls")
            subprocess.run(
                [sys.executable, _DIRECTORY / "nemo_rules.py", schema, data, rules], check=True
            )
            commands = {
                "r2o2": [_R2O2, "materialize", schema, "--data", data, "-o"],
                "reasonable": [*peer, "materialize_with_reasonable", *turtle_files],
                "nemo": [*peer, "materialize_with_nemo", rules],
            }
        return {system: [*c, self.get_output(row, system)] for system, c in commands.items()}

    def _create_ontology_commands(self, row: str, source: Path) -> dict[str, Command]:
        is_realisation = row.startswith("realise")
        own_task = ["realize", "--all"] if is_realisation else ["classify"]
        peer_task = "realization" if is_realisation else "classification"
        # With one worker Konclude can deadlock.
        workers = str(max(2, os.process_cpu_count() or 1))
        commands: dict[str, Command] = {
            "r2o2": [_R2O2, *own_task, source],
            "konclude": ["Konclude", peer_task, "-w", workers, "-i", source],
        }
        if source.suffix != ".ofn":
            del commands["konclude"]  # Its command reads only functional syntax and OWL/XML.
        if self._arguments.baseline and not is_realisation:
            commands["baseline"] = [self._arguments.baseline, *own_task, source]
        return {system: [*c, "-o", self.get_output(row, system)] for system, c in commands.items()}

    def measure_system(self, row: str, system: str, command: Command) -> list[str]:
        """The cells from the status on."""
        log_file = self.get_output(row, system, "log")
        self.get_output(row, system).unlink(missing_ok=True)
        os.sync()  # Otherwise this run would wait for the writes of the previous one.
        memory_limit_mb = 0.85 * psutil.virtual_memory().total / 2**20
        result = measure_command(command, log_file, self._arguments.timeout, memory_limit_mb)
        lines = log_file.read_text(errors="replace").splitlines() or [""]
        # After an error Konclude may still write a partial result and exit with 0.
        errors = [line for line in lines if line.startswith("{error}")]
        status = "error" if errors and result.status == "ok" else result.status
        detail = "" if system == "konclude" and not errors else next(iter(errors), lines[-1])[:300]
        seconds = result.seconds
        if row.startswith("edit") and status == "ok":
            seconds = json.loads(detail)["seconds"]
        return [status, f"{seconds:.6f}", f"{result.cpu_s:.2f}", f"{result.peak_mb:.0f}", detail]

    def compare_answers(self, row: str, peer: str) -> str:
        kind, _, name = row.partition(":")
        command: Command = [sys.executable, _DIRECTORY / "comparison.py", kind]
        command += [self.get_output(row, "r2o2"), self.get_output(row, peer)]
        command.append(self.get_output(row, peer, "diff"))
        if kind in ("materialise", "edit"):
            command.append(self._inputs.get_schema(name))
        return subprocess.check_output(command, text=True).strip()


def format_results(rows: list[str], records: Records) -> Iterator[str]:
    """Medians, and each as a multiple of R2O2's. A run that hit a limit gives a lower bound."""
    table = [("row", "system", "status", "seconds", "CPU s", "MB", "time", "memory", "answers")]
    for row in rows:
        runs: dict[str, list[dict[str, str]]] = {"r2o2": []}
        for (record_row, system, repetition), record in records.items():
            if record_row == row and repetition != _COMPARISON:
                runs.setdefault(system, []).append(record)
        reference = None
        for system, results in runs.items():
            if not results:
                continue
            status = next((r["status"] for r in results if r["status"] != "ok"), "ok")
            seconds, cpu_s, peak_mb = (
                statistics.median(float(result[column]) for result in results)
                for column in ("seconds", "cpu_s", "peak_mb")
            )
            ratios = ("", "")
            if system == "r2o2":
                reference = (seconds, peak_mb) if status == "ok" else None
            elif reference and status != "error":
                bound = "" if status == "ok" else ">"
                ratios = (
                    f"{bound}{seconds / reference[0]:.2f}x",
                    f"{bound}{peak_mb / reference[1]:.2f}x",
                )
            answers = records.get((row, system, _COMPARISON), {}).get("detail", "")
            figures = (f"{seconds:.4g}", f"{cpu_s:.1f}", f"{peak_mb:.0f}")
            table.append((row, system, status, *figures, *ratios, answers))
    yield from format_columns(table, "<<<>>>>><")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all")
    parser.add_argument("--work", type=Path, required=True, help="for inputs and outputs (12 GB)")
    parser.add_argument("-o", "--output", type=Path, required=True, help="the CSV file of results")
    parser.add_argument("--peer-python", type=Path, default=Path(sys.executable))
    parser.add_argument("--baseline", type=Path, help="another r2o2 command, for classify")
    parser.add_argument("--repetitions", type=int, default=3, help="0 only prepares and compares")
    parser.add_argument("--timeout", type=float, default=600, help="seconds for each run")
    parser.add_argument("--skip", action="append", default=[], metavar="SYSTEM")
    parser.add_argument("--redo", action="append", default=[], metavar="SYSTEM")
    parser.add_argument("--no-compare", action="store_true", help="leave that to a later run")
    arguments = parser.parse_args()
    arguments.work = arguments.work.absolute()
    return arguments


def main() -> None:
    arguments = parse_arguments()
    benchmark = Benchmark(arguments)
    rows = [
        row
        for name in arguments.rows or DEFAULT_ROWS
        for row in ([name] if ":" in name else DEFAULT_ROWS)
        if name in (row, row.partition(":")[0])
    ]
    commands = {row: benchmark.create_commands(row) for row in rows}
    with open_checkpoint(arguments.output, _HEADER, {}) as checkpoint:
        records: Records = {}

        def store_record(record: dict[str, str]) -> None:
            row, system, repetition = key = record["row"], record["system"], record["repetition"]
            records[key] = record
            if repetition != _COMPARISON:  # A new output outdates the comparisons with it.
                for other in list(records):
                    if other[::2] == (row, _COMPARISON) and system in ("r2o2", other[1]):
                        del records[other]

        def append_record(*cells: str) -> None:
            checkpoint.append(cells)
            store_record(dict(zip(_HEADER, cells, strict=True)))
            print(*cells, file=sys.stderr)

        for record in checkpoint.records:
            store_record(record)
        for row in rows:
            for repetition in map(str, range(arguments.repetitions)):
                for system, command in commands[row].items():
                    is_due = (row, system, repetition) not in records or system in arguments.redo
                    if is_due and system not in arguments.skip:
                        cells = benchmark.measure_system(row, system, command)
                        append_record(row, system, repetition, *cells)
        for row in () if arguments.no_compare else rows:
            answered = [
                s for s in commands[row] if records.get((row, s, "0"), {}).get("status") == "ok"
            ]
            for peer in answered[1:] if "r2o2" in answered and not row.startswith("scale") else ():
                if (row, peer, _COMPARISON) not in records:
                    detail = benchmark.compare_answers(row, peer)
                    append_record(row, peer, _COMPARISON, "ok", "", "", "", detail)
    print(*format_results(rows, records), sep="\n")


if __name__ == "__main__":
    main()
