"""Assembles the self-contained page of `r2o2 report`."""

import base64
import hashlib
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from r2o2 import jvm
from r2o2.html import trees
from r2o2.proofs import Proof
from r2o2.results import Diagnosis, Entity


def render_page(
    title: str, summary: str, warnings: Sequence[str], causes: str, data: Mapping[str, Any]
) -> str:
    """`causes` is HTML, and `data` is for report.js."""
    script = f"{_read_d3()}\n{_read_asset('report.js')}"
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return Template(_read_asset("report.html")).substitute(
        title=escape(title),
        summary="".join(
            [
                f"<p>{escape(summary)}</p>",
                *(f'<p class="warning">{escape(w)}</p>' for w in warnings),
            ]
        ),
        causes=causes,
        # Without "<", no label can end the script element.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=_read_asset("report.css"),
        script=script,
        script_hash=f"'sha256-{digest}'",
    )


def render_inconsistency(proofs: Iterable[Proof]) -> str:
    return "<h2>The ontology is inconsistent</h2>" + "".join(map(trees.render_proof, proofs))


def render_root_causes(diagnosis: Diagnosis, proofs: Mapping[Entity, Iterable[Proof]]) -> str:
    """The roots with most derived classes come first."""
    derived: defaultdict[Entity, list[Entity]] = defaultdict(list)
    for member, root in diagnosis.derived.items():
        derived[root].append(member)

    def render_parts() -> Iterator[str]:
        for root in sorted(diagnosis.roots, key=lambda root: (-len(derived[root]), root.label)):
            yield f"<h2>{escape(root.label)}</h2><p class='iri'>{escape(root.iri)}</p>"
            yield from map(trees.render_proof, proofs[root])
            yield _render_classes("Unsatisfiable because of this root", derived[root])
        yield _render_classes("Not examined; raise --roots for these", diagnosis.unexamined)

    return "".join(render_parts()) or "<p>Every class is satisfiable.</p>"


def _render_classes(title: str, classes: Iterable[Entity]) -> str:
    items = [
        f"<li>{escape(label)} <span class='iri'>{escape(iri)}</span></li>"
        for iri, label in sorted(classes, key=lambda entity: (entity.label, entity.iri))
    ]
    if not items:
        return ""
    summary = f"<summary>{title}: {len(items):,}</summary>"
    return f"<p></p><details>{summary}<ul>{''.join(items)}</ul></details>"


def _read_asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _read_d3() -> str:
    """D3 with its licence, from the WebJar that is among the bridge's dependencies."""
    (jar,) = jvm.JAR_DIRECTORY.glob("d3-*.jar")
    with zipfile.ZipFile(jar) as archive:
        (directory,) = zipfile.Path(archive, "META-INF/resources/webjars/d3/").iterdir()
        licence, code = (
            (directory / name).read_text("utf-8") for name in ("LICENSE", "dist/d3.min.js")
        )
    return f"/*\n{licence}*/\n{code}"
