"""An ill-formed literal is an unknown value that every interface reports."""

import json

import pytest

import r2o2
from commandline import write_ontology
from r2o2 import cli, jvm

ASSERTION = 'DataPropertyAssertion(:created :r "2018-01-10"^^xsd:dateTime)'


@pytest.fixture
def ontology_file(tmp_path):
    jvm.start_jvm()
    return write_ontology(
        tmp_path / "o.ofn",
        "DataPropertyRange(:created xsd:dateTime)",
        "SubClassOf(:A :B)",
        ASSERTION,
    )


@pytest.mark.parametrize(
    ("command", "expected_status"), [("classify", 0), ("realize", 0), ("check", 2)]
)
def test_a_command_answers_and_names_the_axiom(ontology_file, capsys, command, expected_status):
    assert cli.run([command, str(ontology_file), "--json"]) == expected_status

    out, err = capsys.readouterr()
    assert json.loads(out)["consistent"]
    assert '"2018-01-10"^^xsd:dateTime in DataPropertyAssertion(' in err


def test_python_warns_and_lists_it(ontology_file):
    with pytest.warns(UserWarning, match="ill-formed.*2018-01-10"):
        ontology = r2o2.load(ontology_file)

    assert len(ontology.find_ill_formed_literals()) == 1
    assert ontology.entails("A SubClassOf B")
