"""Runs the transcripts of docs/data.md."""

import shlex
import shutil

import pytest

from data_commands import run_command
from pages import ROOT, read_code_blocks


@pytest.mark.parametrize(
    "transcript", read_code_blocks("data.md", "console"), ids=lambda text: text.split()[2]
)
def test_the_data_page(transcript, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    line, _, expected = transcript.partition("\n")
    assert run_command(*shlex.split(line.removeprefix("$ r2o2 ")))[:2] == (0, expected)
