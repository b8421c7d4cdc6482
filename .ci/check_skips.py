"""Fails if the JUnit XML reports in the arguments have a skipped test.

The only accepted reason is the absence of the third-party data that R2O2_SHARED names.
"""

import os
import sys
from collections.abc import Iterator
from xml.etree import ElementTree

SHARED_VARIABLE = "R2O2_SHARED"


def find_skips(report: str) -> Iterator[tuple[str, str]]:
    """Each skipped test's name and reason."""
    for case in ElementTree.parse(report).iter("testcase"):
        for skipped in case.iter("skipped"):
            reason = skipped.get("message") or (skipped.text or "").strip().partition("\n")[0]
            yield f"{case.get('classname')}.{case.get('name')}", reason


def main(reports: list[str]) -> int:
    status = 0
    for report in reports:
        for name, reason in find_skips(report):
            if os.environ.get(SHARED_VARIABLE) or SHARED_VARIABLE not in reason:
                print(f"{report}: {name} was skipped: {reason}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
