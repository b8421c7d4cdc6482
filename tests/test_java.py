"""The Maven artifacts as an application gets them, by the commands and snippets of the manual."""

import shutil
import zipfile

import pytest

from pages import Checkout, read_code_blocks

pytestmark = pytest.mark.slow

INSTALL, RUN_EXAMPLE = read_code_blocks("java.md", "sh")
VERSIONS = [4, 5]
SNIPPETS = """
import java.io.File;
import java.time.Duration;
import org.r2o2.*;
import org.semanticweb.owlapi.apibinding.OWLManager;
import org.semanticweb.owlapi.model.*;
import org.semanticweb.owlapi.reasoner.*;
import org.semanticweb.owlapi.util.VersionInfo;

public class Snippets {
  public static void main(String[] args) throws Exception {
    System.out.println(VersionInfo.getVersionInfo().getVersion());
    OWLOntology ontology =
        OWLManager.createOWLOntologyManager().loadOntologyFromOntologyDocument(new File(args[0]));
    BLOCKS
  }
}
"""


def open_installed_jar(checkout, version, classifier):
    name = "r2o2-reasoner" if version == 4 else "r2o2-reasoner-owlapi5"
    (path,) = (checkout.repository / "org" / "r2o2" / name).glob(f"*/*-{classifier}.jar")
    return zipfile.ZipFile(path)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    checkout = Checkout(tmp_path_factory.mktemp("java"))
    checkout.run(INSTALL)
    yield checkout
    shutil.rmtree(checkout.directory)


def get_example_command(version):
    return RUN_EXAMPLE.splitlines()[VERSIONS.index(version)]


@pytest.mark.parametrize("version", VERSIONS)
def test_the_example_prints_what_the_manual_shows_and_nothing_else(checkout, version):
    assert [checkout.run(get_example_command(version))] == read_code_blocks("java.md", "text")


@pytest.mark.parametrize("version", VERSIONS)
def test_the_snippets_run(checkout, version):
    project = checkout.directory / f"snippets{version}"
    shutil.copytree(
        checkout.directory / "examples" / "java", project, ignore=shutil.ignore_patterns("target")
    )
    pom = project / "pom.xml"
    pom.write_text(pom.read_text().replace("org.example.PrintHierarchy", "Snippets"))
    snippets = read_code_blocks("java.md", "java")
    source = SNIPPETS.replace("BLOCKS", "".join(f"{{\n{snippet}}}\n" for snippet in snippets))
    (project / "src" / "main" / "java" / "Snippets.java").write_text(source)

    command = get_example_command(version).replace("examples/java", project.name)
    owl_api, *output_lines = checkout.run(command).splitlines()

    assert owl_api.startswith(f"{version}.5.")
    assert len(output_lines) == len(snippets)
    assert all("#ElectricRacingBike>" in line for line in output_lines)


@pytest.mark.parametrize("version", VERSIONS)
def test_javadoc_and_sources_are_installed(checkout, version):
    with open_installed_jar(checkout, version, "javadoc") as javadoc:
        assert b"Limits each call" in javadoc.read("org/r2o2/R2O2Configuration.Builder.html")
        assert "org/r2o2/taxonomy/Taxonomy.html" in javadoc.namelist()
    with open_installed_jar(checkout, version, "sources") as sources:
        assert f"return {version};".encode() in sources.read("org/r2o2/owlapi/OwlApi.java")
