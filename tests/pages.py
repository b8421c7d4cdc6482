"""Runs the commands and snippets in the manual's pages for Java and ROBOT, and reads HTML."""

import os
import re
import shutil
import subprocess
from html.parser import HTMLParser
from pathlib import Path

ROOT = Path(__file__).parents[1]


def read_code_blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    code_blocks = re.findall(rf"^```{language}\n(.*?)^```$", text, flags=re.MULTILINE | re.DOTALL)
    assert code_blocks, f"{page} has no {language} blocks"
    return code_blocks


class Checkout:
    """A copy of the sources, and a Maven repository that shares all but R2O2 with the user's."""

    def __init__(self, directory):
        self.directory = directory / "checkout"
        self.repository = directory / "repository"
        for name in ["java", "models", "examples", "scripts"]:
            shutil.copytree(
                ROOT / name, self.directory / name, ignore=shutil.ignore_patterns("target")
            )
        shutil.copy(ROOT / "pom.xml", self.directory)
        cache = Path.home() / ".m2" / "repository"
        (self.repository / "org").mkdir(parents=True)
        for group in [*cache.glob("*"), *cache.glob("org/*")]:
            if group not in (cache / "org", cache / "org" / "r2o2"):
                (self.repository / group.relative_to(cache)).symlink_to(group)

    def run(self, command):
        """Return the standard output of `command`, without ANSI colour codes."""
        options = f"{os.environ.get('MAVEN_OPTS', '')} -Dmaven.repo.local={self.repository}"
        result = subprocess.run(
            ["bash", "-ec", command],
            cwd=self.directory,
            env={**os.environ, "MAVEN_OPTS": options},
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert result.returncode == 0, result.stdout + result.stderr
        assert not re.search("r2o2|slf4j", result.stderr, re.IGNORECASE), result.stderr
        return re.sub(r"\x1b\[\d*m", "", result.stdout)


class ParsedHtml(HTMLParser):
    """The start tags and the text nodes of a page."""

    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, _attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)
