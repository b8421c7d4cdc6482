"""Runs the plugin in ROBOT, installed as documented, and compares with `--reasoner hermit`.

AxiomGeneratorTest in java/robot compares the results on real ontologies.
"""

import re
import shlex
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from bytecode import find_classes_above_java_11
from commandline import EXAMPLE, Command, write_ontology
from pages import Checkout, read_code_blocks

pytestmark = pytest.mark.slow

INSTALL_COMMANDS, INCOHERENT_EXAMPLE, CHAIN_EXAMPLE = read_code_blocks("robot.md", "sh")
GENERATORS = (
    "SubClass EquivalentClass DisjointClasses ClassAssertion PropertyAssertion"
    " DataPropertyCharacteristic EquivalentDataProperties SubDataProperty"
    " EquivalentObjectProperty InverseObjectProperties ObjectPropertyCharacteristic"
    " SubObjectProperty ObjectPropertyRange ObjectPropertyDomain"
)
FERRY_AXIOMS = [
    "SubClassOf(:Ferry ObjectUnionOf(:Sailer :Steamer)) SubClassOf(:Ferry :Object)",
    "SubClassOf(:Sailer :Vessel) SubClassOf(:Steamer :Vessel) SubClassOf(:Vessel :Object)",
    "SubClassOf(:Ship :Vessel) SubClassOf(:Vessel :Ship) DisjointClasses(:Vessel :Port)",
    "SubObjectPropertyOf(:home :visits) InverseObjectProperties(:visits :hosts)",
    "FunctionalObjectProperty(:visits) ObjectPropertyRange(:visits :Port)",
    "ObjectPropertyDomain(:visits :Vessel) ObjectPropertyAssertion(:home :ada :hull)",
    "SubDataPropertyOf(:name :title) FunctionalDataProperty(:title)",
    'ClassAssertion(:Ferry :ada) DataPropertyAssertion(:name :ada "Ada")',
]


@dataclass
class Result:
    status: int
    messages: list
    output_lines: list | None


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("robot"))
    checkout.run(INSTALL_COMMANDS.replace("~", shlex.quote(str(checkout.directory))))
    yield checkout
    shutil.rmtree(checkout.directory)


class Robot:
    def __init__(self, checkout, directory, java="java"):
        self.directory = directory
        self.command = Command(directory)
        class_path = checkout.directory / "java" / "robot" / "target" / "robot.classpath"
        self.java_command = [
            str(java),
            "-XX:TieredStopAtLevel=1",
            f"-Duser.home={checkout.directory}",
            f"-Djava.io.tmpdir={self.command.temporary_directory}",
            *("-cp", class_path.read_text()),
            "org.obolibrary.robot.CommandLineInterface",
        ]

    def run(self, command, source, *options, output="--output"):
        output_path = self.directory / f"{command.replace(':', '-')}.ofn"
        process = subprocess.run(
            [*self.java_command, command, "--input", source, *options, output, output_path],
            env=self.command.environment,
            capture_output=True,
            text=True,
            timeout=600,
        )
        # Each log line starts with a timestamp.
        messages = [re.sub(r"^[\d :,-]+", "", line) for line in process.stdout.splitlines()]
        output_lines = None
        if output_path.exists():
            # An anonymous ontology gets a timestamp as its IRI, and comments show any label.
            text = re.sub(r"owlapi:ontology\d+", "", output_path.read_text("utf-8"))
            output_lines = [line for line in text.splitlines() if not line.startswith("#")]
        return Result(process.returncode, sorted(messages), output_lines)

    def run_and_compare(self, source, *options, **output):
        """Runs `r2o2:reason`, asserts that its result equals HermiT's, and returns it."""
        with ThreadPoolExecutor() as pool:
            hermit = pool.submit(self.run, "reason", source, "-r", "hermit", *options, **output)
            result = self.run("r2o2:reason", source, *options, **output)
        assert result == hermit.result()
        return result

    def run_shell(self, script, directory):
        return subprocess.run(
            ["bash", "-ec", f'robot() {{ {shlex.join(self.java_command)} "$@"; }}\n{script}'],
            cwd=directory,
            capture_output=True,
            text=True,
            timeout=600,
        )


@pytest.fixture
def robot(checkout, tmp_path):
    return Robot(checkout, tmp_path)


@pytest.fixture
def ferry_ontology(tmp_path):
    return write_ontology(tmp_path / "ferries.ofn", *FERRY_AXIOMS)


def test_the_commands_of_the_manual(robot, checkout):
    incoherent = robot.run_shell(INCOHERENT_EXAMPLE, checkout.directory)
    assert incoherent.returncode == 1
    assert "unsatisfiable: http://example.org/bicycles#ElectricRacingBike" in incoherent.stdout

    chain = robot.run_shell(CHAIN_EXAMPLE, checkout.directory)
    assert (chain.returncode, chain.stdout) == (0, "")
    inferred = (checkout.directory / "inferred.ofn").read_text()
    assert "Ontology(<http://example.org/bicycles/inferred>" in inferred
    assert re.search(r"SubClassOf\(\S+Tandem>? \S+SharedCycle>?\)", inferred)


def test_the_odk_recipe(robot, checkout, tmp_path):
    write_ontology(
        tmp_path / "t-edit.ofn",
        *FERRY_AXIOMS,
        "SubClassOf(:Sailer ObjectSomeValuesFrom(:home :Port))",
        "SubClassOf(:Steamer ObjectSomeValuesFrom(:visits :Port))",
        "EquivalentClasses(:Ship :Vessel)",
    )
    (tmp_path / "plugins").mkdir()
    (tmp_path / "plugins/r2o2.jar").symlink_to(checkout.directory / ".robot/plugins/r2o2.jar")
    (tmp_path / "Makefile").write_text(
        "ONT = t\nSRC = t-edit.ofn\nTMPDIR = tmp\nREPORTDIR = .\nONTBASE = http://example.org\n"
        # With another home directory, ROBOT finds only the plugin that the recipe installs.
        f"ROBOT = {shlex.join(robot.java_command).replace('-Duser.home=', '-Duser.home=/none')}\n"
        + read_code_blocks("release.md", "make")[0]
    )
    process = robot.run_shell("make t-full.owl unsatisfiable.md", tmp_path)
    assert process.returncode == 0, process.stdout + process.stderr
    ferry_row = "\t".join(f"http://example.org/t#{name}" for name in ("Ferry", "visits", "Port"))
    assert ferry_row in (tmp_path / "t-relations.tsv").read_text().splitlines()
    release = (tmp_path / "t-full.owl").read_text()
    ferry = re.search(r'<owl:Class rdf:about="\S+#Ferry">.*?\n    </owl:Class>', release, re.S)[0]
    assert re.findall(r'rdf:resource="\S+#(\w+)"', ferry) == ["visits", "Port"]
    assert (tmp_path / "unsatisfiable.md").read_text() == "No explanations found."


def test_the_script_runs_robot_with_the_plugin(checkout):
    assert "--timeout" in checkout.run("scripts/robot.sh r2o2:reason --help")


@pytest.mark.parametrize(
    "options",
    [
        ["--axiom-generators", GENERATORS],
        ["--create-new-ontology", "true", "--include-indirect", "true", "-t", "structural"],
        ["--annotate-inferred-axioms", "true", "--remove-redundant-subclass-axioms", "false"],
    ],
    ids=["generators", "new ontology", "annotations"],
)
def test_takes_the_options_of_reason(robot, ferry_ontology, options):
    output_lines = "\n".join(robot.run_and_compare(ferry_ontology, *options).output_lines)
    assert re.search(r"SubClassOf\(.*Ferry>? \S+Vessel>?\)", output_lines)


def test_reasons_over_imports(robot, ferry_ontology, tmp_path):
    source = tmp_path / "fleet.ofn"
    source.write_text(
        "Prefix(:=<http://example.org/t#>) Ontology(<urn:fleet>"
        f" Import(<{ferry_ontology.as_uri()}>)"
        " Declaration(Class(:Tug)) SubClassOf(:Tug ObjectSomeValuesFrom(:home :Port)))"
    )
    output_lines = robot.run_and_compare(source, "--exclude-external-entities", "true").output_lines
    assert any(re.search(r"SubClassOf\(\S+Tug>? \S+Vessel>?\)", line) for line in output_lines)
    assert not any("Ferry" in line for line in output_lines)


def test_fails_as_hermit_does_on_an_incoherent_ontology(robot):
    result = robot.run_and_compare(EXAMPLE, output="--dump-unsatisfiable")
    assert result.status == 1
    assert any("ElectricRacingBike" in line for line in result.messages)
    assert any("ElectricRacingBike" in line for line in result.output_lines)


def test_fails_as_hermit_does_on_pizza(robot, shared):
    result = robot.run_and_compare(shared / "originals" / "rdfxml" / "pizza.owl")
    assert (result.status, result.output_lines) == (1, None)
    assert any(line.endswith("#IceCream") for line in result.messages)


@pytest.mark.parametrize(
    ("axiom", "options", "message"),
    [
        ("ClassAssertion(:Port :ada)", [], "inconsistent"),
        ("ObjectPropertyDomain(:tows :Port) SubObjectPropertyOf(:tows :visits)", [], "#tows"),
        ("", ["--equivalent-classes-allowed", "none"], "#Ship"),
    ],
    ids=["inconsistent", "empty property", "equivalent classes"],
)
def test_fails_as_hermit_does_otherwise(robot, tmp_path, axiom, options, message):
    result = robot.run_and_compare(
        write_ontology(tmp_path / "bad.ofn", *FERRY_AXIOMS, axiom), *options
    )
    assert (result.status, result.output_lines) == (1, None)
    assert any(message in line for line in result.messages)


def test_properties_that_exclude_each_other_are_not_empty(robot, tmp_path):
    source = write_ontology(
        tmp_path / "either.ofn",
        "ObjectPropertyDomain(:r ObjectOneOf(:a)) ObjectPropertyDomain(:s ObjectOneOf(:a))",
        "DisjointClasses(ObjectSomeValuesFrom(:r owl:Thing) ObjectSomeValuesFrom(:s owl:Thing))",
    )
    assert robot.run("r2o2:reason", source).status == 0


def test_a_worker_starts_from_the_plugin_and_ends_with_robot(robot, ferry_ontology):
    result = robot.run(
        "r2o2:reason", ferry_ontology, "--reasoner", "JFact", "--memory", "500", "-vv"
    )
    assert result.status == 0
    assert any("classified the ontology with jfact" in line for line in result.messages)
    robot.command.assert_cleaned_up()


def test_the_models_load_from_the_plugin(robot, ferry_ontology):
    result = robot.run("r2o2:reason", ferry_ontology, "--mode", "paper", "-v")
    assert result.status == 0
    assert not any("org.r2o2" in line for line in result.messages)


def test_the_plugin_is_java_11_bytecode(checkout):
    assert find_classes_above_java_11(checkout.directory / ".robot/plugins/r2o2.jar") == []


@pytest.mark.parametrize(
    "options",
    [["-A", GENERATORS], ["--mode", "paper"], ["--reasoner", "JFact"]],
    ids=lambda o: o[0],
)
def test_the_plugin_runs_on_java_11(checkout, java11, ferry_ontology, tmp_path, options):
    result = Robot(checkout, tmp_path, java11).run("r2o2:reason", ferry_ontology, *options, "-v")
    assert result.status == 0
    assert not any("org.r2o2" in line for line in result.messages)
    assert re.search(r"SubClassOf\(.*Ferry>? \S+Vessel>?\)", "\n".join(result.output_lines))


def test_the_plugin_decides_patterns_on_java_11(checkout, java11, tmp_path):
    definitions = [
        f"EquivalentClasses(:{name} DataSomeValuesFrom(:code"
        f' DatatypeRestriction(xsd:token xsd:pattern "{pattern}")))'
        for name, pattern in (("Zip", "[0-9]{5}"), ("Numeric", "[0-9]+"))
    ]
    ontology = write_ontology(tmp_path / "codes.ofn", *definitions)
    result = Robot(checkout, tmp_path, java11).run("r2o2:reason", ontology)
    assert result.status == 0
    assert re.search(r"SubClassOf\(.*Zip>? \S+Numeric>?\)", "\n".join(result.output_lines))


def test_says_when_the_result_may_be_incomplete(robot, ferry_ontology):
    result = robot.run("r2o2:reason", ferry_ontology, "--reasoner", "ELK")
    assert result.status == 0
    assert any("may be incomplete" in line for line in result.messages)


def test_a_generator_that_gets_no_answer_fails_the_command(robot, tmp_path):
    """The classes are easy, but whether :A and :B are disjoint is the pigeonhole problem."""
    pigeons, holes = range(17), range(16)
    unions = [f"ObjectUnionOf({' '.join(f':P{p}H{h}' for h in holes)})" for p in pigeons]
    source = write_ontology(
        tmp_path / "pigeons.ofn",
        *(f"SubClassOf(ObjectIntersectionOf(:A :B) {union})" for union in unions),
        *(f"DisjointClasses({' '.join(f':P{p}H{h}' for p in pigeons)})" for h in holes),
    )
    result = robot.run("r2o2:reason", source, "-A", "DisjointClasses", "--timeout", "4")
    assert (result.status, result.output_lines) == (1, None)
    assert "no answer within 4.0 s" in result.messages
    robot.command.assert_cleaned_up()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--reasoner", "whelk"], "unknown component 'whelk'"),
        (["--timeout", "soon"], "timeout takes a positive number"),
        (["-n", "true", "-m", "true"], "CREATE ONTOLOGY ERROR"),
        (["-e", "some"], "EQUIVALENT CLASSES OPTION ERROR"),
    ],
)
def test_a_bad_option_is_named(robot, ferry_ontology, options, message):
    result = robot.run("r2o2:reason", ferry_ontology, *options)
    assert (result.status, result.output_lines) == (1, None)
    assert any(message in line for line in result.messages)
