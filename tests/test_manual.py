"""Runs the manual's examples and compares what they print."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from commandline import Command

ROOT = Path(__file__).parents[1]
TRANSCRIPTS = re.findall(r"```console\n(.*?)```", (ROOT / "docs/commands.md").read_text(), re.S)


@pytest.fixture(autouse=True)
def copy_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.pytorch
def test_the_python_page():
    result = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert result.failed == 0


@pytest.mark.parametrize("transcript", TRANSCRIPTS, ids=lambda text: text.split()[2])
def test_the_commands_page(transcript, tmp_path):
    def normalise_output(text):
        return re.sub(r"Answered by \w+ in [\d.]+ s, after [\d.]+ s", "Answered", text)

    command = Command(tmp_path)
    status = None
    for step in re.split(r"^\$ ", transcript, flags=re.M)[1:]:
        line, _, expected = step.partition("\n")
        if line == "echo $?":
            assert f"{status}\n" == expected
        else:
            status, out, err = command.run(*shlex.split(line.removeprefix("r2o2 ")))
            assert normalise_output(out) == normalise_output(expected), err
