import json
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commandline import EXAMPLE, Command, wait_until, write_ontology, write_pigeonhole
from r2o2 import cli, jvm, table
from r2o2.cli.output import escape_unprintable
from r2o2.reasoning import get_metric_names
from r2o2.table import Row, Run, Status


@pytest.fixture
def command(tmp_path):
    return Command(tmp_path)


@pytest.fixture
def run_command(capsys):
    """Runs a command in this process, whose JVM is warm."""
    jvm.start_jvm()

    def run(*arguments):
        try:
            status = cli.run([str(argument) for argument in arguments])
        except SystemExit as usage:
            status = usage.code
        return status, *capsys.readouterr()

    return run


def test_the_example_classifies(command, run_command, tmp_path):
    output = tmp_path / "inferred hierarchy é.ofn"
    summary = command.run_json("classify", EXAMPLE, "-o", output)
    command.assert_cleaned_up()
    assert (summary["consistent"], summary["complete"], summary["classes"]) == (True, True, 13)
    assert [entry["label"] for entry in summary["unsatisfiable"]] == ["electric racing bike"]
    assert json.loads(run_command("classify", output, "--json")[1])["digest"] == summary["digest"]
    lines = [line for line in output.read_text().splitlines() if line.startswith("SubClassOf")]
    assert any("Tandem" in line and "SharedCycle" in line for line in lines)
    assert any("CourierBike" in line and "AssistedCycle" in line for line in lines)


@pytest.mark.parametrize("name", ["classify", "check", "realize", "explain"])
def test_an_inconsistent_ontology_exits_with_1(run_command, tmp_path, name):
    path = write_ontology(tmp_path / "o.ofn", "ClassAssertion(owl:Nothing :x)")
    status, out, _ = run_command(name, path)
    assert status == 1
    assert "is inconsistent" in out
    assert ("x Type owl:Nothing" in out) == (name == "explain")
    assert json.loads(run_command(name, path, "--json")[1])["consistent"] is False


def test_check_passes_only_what_is_known_to_be_coherent(run_command, tmp_path):
    def check(*arguments):
        status, out, _ = run_command("check", *arguments, "--json")
        return status, json.loads(out)["coherent"]

    assert check(write_ontology(tmp_path / "o.ofn", "SubClassOf(:A :B)")) == (0, True)
    assert check(EXAMPLE) == (1, False)
    assert check(EXAMPLE, "--component", "elk") == (3, None)


def test_realize_writes_what_it_reports(run_command, tmp_path):
    path = write_ontology(tmp_path / "o.ofn", "SubClassOf(:A :B) ClassAssertion(:A :x)")
    output = tmp_path / "types.ofn"
    for options, expected in (([], ["A"]), (["--all"], ["A", "B", "Thing"])):
        (x,) = json.loads(run_command("realize", path, "-o", output, "--json", *options)[1])[
            "individuals"
        ]
        assert [entry["label"] for entry in x["types"]] == expected
        assert output.read_text().count("ClassAssertion(") == len(expected)
    assert run_command("realize", path, "-o", path)[0] == 2


def test_realize_writes_the_same_bytes_for_axioms_in_another_order(run_command, tmp_path):
    axioms = [f"ClassAssertion(:C{index % 5} :x{index % 7})" for index in range(20)]
    output = tmp_path / "types.ofn"
    texts = []
    for ordered in (axioms, axioms[::-1]):
        path = write_ontology(tmp_path / "o.ofn", " ".join(ordered))
        assert run_command("realize", path, "-o", output)[0] == 0
        texts.append(output.read_text())
    assert texts[0] == texts[1]


def test_explain_takes_a_class_or_an_axiom_and_a_limit(run_command, tmp_path):
    path = write_ontology(
        tmp_path / "o.ofn",
        "SubClassOf(:A :B) SubClassOf(:A :C) SubClassOf(:B :D) SubClassOf(:C :D)",
        "ObjectPropertyAssertion(:r :x :y)",
    )

    def get_justification_sizes(*arguments):
        report = json.loads(run_command("explain", path, *arguments, "--json")[1])
        assert report["entailed"] == bool(report["justifications"])
        return [len(axioms) for axioms in report["justifications"]]

    assert get_justification_sizes("A SubClassOf D") == [2]
    assert get_justification_sizes("--limit", 2, "A SubClassOf D") == [2, 2]
    assert (
        get_justification_sizes("A SubClassOf D", "--limit", 9)
        == get_justification_sizes("A and not D", "--limit", 2)
        == [2, 2]
    )
    assert get_justification_sizes("x r y") == [1]
    assert get_justification_sizes("A SubClassOf A") == [0]
    assert get_justification_sizes("A") == []


def test_an_untrusted_answer_is_marked_incomplete(run_command):
    status, out, _ = run_command("classify", EXAMPLE, "--component", "elk")
    assert status == 0
    assert "may be incomplete" in out


def test_control_characters_in_labels_are_escaped(run_command, tmp_path):
    label = 'AnnotationAssertion(rdfs:label :A "\x1b[2J[bold]a\nb")'
    path = write_ontology(tmp_path / "o.ofn", "SubClassOf(:A owl:Nothing)", label)
    for name in ("classify", "check", "explain"):
        out = run_command(name, path)[1]
        assert r"\x1b[2J[bold]a\nb" in out
        assert "\x1b" not in out


@given(st.text())
def test_printable_text_is_one_line_without_escapes(text):
    escaped = escape_unprintable(text)
    assert len(escaped.splitlines()) <= 1
    assert not set(escaped) & set("\x1b\x9b\x07\b")
    assert escaped == text or not text.isprintable()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["classify", "absent.owl"], "absent.owl"),
        (["classify", EXAMPLE, "--mode", "quick"], "quick"),
        (["classify", EXAMPLE, "--component", "oracle"], "oracle"),
        (["classify", EXAMPLE, "--timeout", "nan"], "nan"),
        (["classify", EXAMPLE, "--memory", "lots"], "lots"),
        (["classify", EXAMPLE, "-o", "absent/out.ofn"], "absent"),
        (["explain", EXAMPLE, "flying bike"], "flying bike"),
        (["explain", EXAMPLE, "cycle SubClassOf"], "found the end"),
        (["rank", EXAMPLE, "--models", "absent"], "absent"),
        (["train", EXAMPLE, "-o", "absent"], "not a measurement table"),
        (["profile", "absent", "-o", "t.csv"], "absent"),
        (["bench", EXAMPLE.parent, "--peers", "pellet"], "pellet"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run_command, arguments, cause):
    status, out, err = run_command(*arguments)
    assert (status, out) == (2, "")
    assert cause in err
    assert "Traceback" not in err


def test_the_output_is_never_the_input_or_an_import(run_command, tmp_path):
    imported = Path(shutil.copy(EXAMPLE, tmp_path))
    (tmp_path / "link.ofn").symlink_to(imported)
    importer = write_ontology(tmp_path / "o.ofn", f"Import(<{imported.as_uri()}>)")
    for source in (imported, importer):
        status, _, err = run_command("classify", source, "-o", tmp_path / "link.ofn")
        assert status == 2
        assert "part of the input" in err
    assert imported.read_bytes() == EXAMPLE.read_bytes()


def write_table(path):
    """Synthetic measurements, in which HermiT is always faster than MORe."""
    names, components = get_metric_names(), ("hermit", "more")
    lines = [table.build_header(names, components)]
    for i in range(1, 21):
        runs = {"hermit": Run(Status.OK, i / 100), "more": Run(Status.OK, i)}
        row = Row(f"o{i}", f"f{i}", "m", 60, 0, (i,) * len(names), runs)
        lines.append(table.format_row_cells(row, components))
    path.write_text("".join(",".join(line) + "\n" for line in lines))
    return path


def test_trained_models_rank(run_command, tmp_path):
    models = tmp_path / "models"
    status, out, _ = run_command("train", write_table(tmp_path / "t.csv"), "-o", models)
    assert status == 0
    assert "20 ontologies" in out
    assert json.loads(run_command("doctor", "--models", models, "--json")[1])["models"]["available"]
    ranking = json.loads(run_command("rank", EXAMPLE, "--models", models, "--json")[1])["ranking"]
    entries = {entry["component"]: entry for entry in ranking}
    assert entries["hermit"]["predicted_s"] < entries["more"]["predicted_s"]
    assert entries["hermit"]["ruled_out_because"] is None
    assert (
        entries["elk"]["ruled_out_because"] in run_command("rank", EXAMPLE, "--models", models)[1]
    )


def test_models_none_ranks_and_classifies_without_predictions(run_command):
    ranking = json.loads(run_command("rank", EXAMPLE, "--models", "none", "--json")[1])["ranking"]
    assert (ranking[0]["component"], ranking[0]["start_s"]) == ("saturation", 0)
    assert {entry["predicted_s"] for entry in ranking} == {None}
    assert run_command("classify", EXAMPLE, "--models", "none", "--mode", "paper")[0] == 0
    assert "no such directory" in run_command("classify", EXAMPLE, "--models", "./none")[2]


def test_metrics_doctor_and_classpath_report(run_command):
    def run_in_both_formats(*arguments):
        return run_command(*arguments)[1], json.loads(run_command(*arguments, "--json")[1])

    text, data = run_in_both_formats("metrics", EXAMPLE)
    assert len(data["metrics"]) == len(text.splitlines()) == 91
    assert data["metrics"]["DISJ"] == 1

    text, data = run_in_both_formats("doctor")
    assert data["components"]["hermit"] == {"available": True, "problem": None}
    assert data["java"]["version"] in text

    text, data = run_in_both_formats("classpath")
    assert text.strip().split(os.pathsep) == data["classpath"]


def test_a_timeout_exits_with_3(command, tmp_path):
    status, out, err = command.run("classify", write_pigeonhole(tmp_path / "o.ofn"), "--timeout", 3)
    assert (status, out) == (3, "")
    assert "no answer within 3 s" in err
    command.assert_cleaned_up()


@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_reasoners(command, tmp_path, signal_number):
    process = command.start("classify", write_pigeonhole(tmp_path / "o.ofn"))
    wait_until(lambda: len(command.list_processes()) > 2)
    process.send_signal(signal_number)
    _, err = process.communicate(timeout=60)
    assert process.returncode == 128 + signal_number
    assert "Traceback" not in err
    command.assert_cleaned_up()


def test_running_out_of_heap_exits_with_3_and_gives_advice(command, tmp_path):
    comment = f'AnnotationAssertion(rdfs:comment :A "{"x" * 40_000_000}")'
    path = write_ontology(tmp_path / "o.ofn", comment)
    status, _, err = command.run("classify", path, "--memory", "64M")
    assert status == 3
    assert "--memory" in err
