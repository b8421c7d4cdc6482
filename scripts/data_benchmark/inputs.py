"""Prepares the benchmark's input files once, in a cache directory."""

import itertools
import lzma
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

_RDF_TYPE = "<http://www.w3.org/1999/02/22-rdf-syntax-ns#type>"
_PREFIX = re.compile(r"Prefix\(([\w-]*):=<(.*)>\)")
_NAME = r"(<[^>]*>|[A-Za-z][\w-]*:[\w.-]*|:[\w.-]*)"
_LITERAL = rf'("(?:[^"\\]|\\.)*"(?:@[\w-]+)?)(?:\^\^{_NAME})?'
_CLASS_ASSERTION = re.compile(rf"ClassAssertion\({_NAME} {_NAME}\)$")
_OBJECT_ASSERTION = re.compile(rf"ObjectPropertyAssertion\({_NAME} {_NAME} {_NAME}\)$")
_DATA_ASSERTION = re.compile(rf"DataPropertyAssertion\({_NAME} {_NAME} {_LITERAL}\)$")
# The data of this building violates these axioms, so no complete reasoner could materialise it.
_OMITTED_AXIOMS = {"gtc-brick": ("AsymmetricObjectProperty(", "IrreflexiveObjectProperty(")}
_ORIGINALS = {"pizza.owl": "originals/rdfxml/pizza.owl"}


class Inputs:
    """Each method returns a file's path, and creates the file if it is missing."""

    def __init__(self, shared_directory: Path, cache_directory: Path) -> None:
        self._shared = shared_directory
        self._cache = cache_directory
        cache_directory.mkdir(parents=True, exist_ok=True)

    def get_ontology(self, name: str) -> Path:
        """NAME@COUNT keeps only the first COUNT assertions."""
        if name in _ORIGINALS:
            return self._shared / _ORIGINALS[name]
        if "@" in name:
            return self._get_cached(f"{name}.ofn", partial(self._truncate_ontology, name))
        return self._get_cached(f"{name}.ofn", partial(self._decompress_ontology, name))

    def get_schema(self, name: str) -> Path:
        """All that `get_data` lacks, except the declarations of individuals, in N-Triples."""
        base_name = name.partition("@")[0]
        return self._get_cached(f"{base_name}.schema.nt", partial(self._convert_schema, base_name))

    def get_data(self, name: str, copy_count: int = 1) -> Path:
        """The assertions about named individuals in N-Triples, as renamed copies if several."""
        if copy_count > 1:
            return self._get_cached(
                f"{name}x{copy_count}.data.nt", partial(self._write_copies, name, copy_count)
            )
        return self._get_cached(f"{name}.data.nt", partial(self._convert_data, name))

    def get_turtle_alias(self, ntriples_file: Path) -> Path:
        """For reasonable, which selects its parser by extension. N-Triples is also Turtle."""
        name = ntriples_file.with_suffix(".ttl").name
        return self._get_cached(name, lambda path: path.symlink_to(ntriples_file.name))

    def _get_cached(self, file_name: str, write_file: Callable[[Path], object]) -> Path:
        path = self._cache / file_name
        if not path.exists():
            print(f"preparing {file_name}", file=sys.stderr)
            partial_file = path.with_name(f"partial-{file_name}")
            write_file(partial_file)
            partial_file.replace(path)
        return path

    def _decompress_ontology(self, name: str, output_file: Path) -> None:
        directories = (self._shared / "large", self._shared / "corpus" / "ontologies")
        source = next(p for d in directories if (p := d / f"{name}.ofn.xz").exists())
        with lzma.open(source) as compressed, output_file.open("wb") as output:
            shutil.copyfileobj(compressed, output)

    def _truncate_ontology(self, name: str, output_file: Path) -> None:
        base_name, _, count = name.partition("@")
        remaining_count = int(count)
        with output_file.open("w", encoding="utf-8") as output:
            for line, triple in self._read_lines(base_name):
                output.write(line)
                remaining_count -= triple is not None
                if remaining_count == 0:
                    output.write(")\n")
                    return

    def _convert_data(self, name: str, output_file: Path) -> None:
        with output_file.open("w", encoding="utf-8") as output:
            output.writelines(triple for _, triple in self._read_lines(name) if triple)

    def _convert_schema(self, name: str, output_file: Path) -> None:
        functional_file = output_file.with_suffix(".ofn")
        omitted = ("Declaration(NamedIndividual(", *_OMITTED_AXIOMS.get(name, ()))
        with functional_file.open("w", encoding="utf-8") as output:
            output.writelines(
                line
                for line, triple in self._read_lines(name)
                if triple is None and not line.startswith(omitted)
            )
        # A JVM in this process would count towards the peak memory of every later child.
        subprocess.run([sys.executable, __file__, functional_file, output_file], check=True)
        functional_file.unlink()

    def _write_copies(self, name: str, copy_count: int, output_file: Path) -> None:
        """Renames strings too, so that the copies share nothing but the schema."""
        with output_file.open("w", encoding="utf-8") as output:
            for index in range(copy_count):
                with self.get_data(name).open(encoding="utf-8") as triples:
                    output.writelines(map(_rename_triple, triples, itertools.repeat(f"-{index}")))

    def _read_lines(self, name: str) -> Iterator[tuple[str, str | None]]:
        """Each line of the ontology, with its triple if it is a plain assertion."""
        namespaces: dict[str, str] = {}

        def expand(iri: str) -> str:
            if iri[0] == "<":
                # The peers' parsers reject brackets, which an IRI allows only in its host.
                return iri.replace("[", "%5B").replace("]", "%5D")
            prefix, _, local_name = iri.partition(":")
            return f"<{namespaces[prefix]}{local_name}>"

        with self.get_ontology(name).open(encoding="utf-8") as lines:
            for line in lines:
                triple = None
                if match := _OBJECT_ASSERTION.match(line):
                    triple = f"{expand(match[2])} {expand(match[1])} {expand(match[3])} .\n"
                elif match := _DATA_ASSERTION.match(line):
                    literal = f"{match[3]}^^{expand(match[4])}" if match[4] else match[3]
                    triple = f"{expand(match[2])} {expand(match[1])} {literal} .\n"
                elif match := _CLASS_ASSERTION.match(line):
                    triple = f"{expand(match[2])} {_RDF_TYPE} {expand(match[1])} .\n"
                elif match := _PREFIX.match(line):
                    namespaces[match[1]] = match[2]
                yield line, triple


def _rename_triple(line: str, suffix: str) -> str:
    subject, predicate, value = line[:-3].split(" ", 2)
    if predicate != _RDF_TYPE and (value[0] == "<" or value[-1] == '"'):
        value = f"{value[:-1]}{suffix}{value[-1]}"
    return f"{subject[:-1]}{suffix}> {predicate} {value} .\n"


def _convert_to_ntriples(source: Path, output_file: Path) -> None:
    import rdflib

    import r2o2

    turtle_file = output_file.with_suffix(".ttl")
    r2o2.load(source, offline=True).save(turtle_file)
    rdflib.NORMALIZE_LITERALS = False
    rdflib.Graph().parse(turtle_file).serialize(output_file, "nt", encoding="utf-8")
    turtle_file.unlink()


if __name__ == "__main__":
    _convert_to_ntriples(Path(sys.argv[1]), Path(sys.argv[2]))
