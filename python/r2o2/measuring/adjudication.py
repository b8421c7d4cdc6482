"""Decides by majority which hierarchy is correct when the benchmarked systems differ."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum

R2O2 = "r2o2"
COMPLETE_PEERS = ("konclude", "hermit")
TIE_BREAKERS = ("factpp", "jfact", "hermit", "konclude")


class Agreement(StrEnum):
    """Among R2O2 and the complete peers."""

    UNCHECKED = "unchecked"
    """Fewer than two of them answered."""
    AGREED = "agreed"
    SETTLED = "settled"
    UNSETTLED = "unsettled"


@dataclass(frozen=True)
class Adjudication:
    agreement: Agreement
    wrong: frozenset[str]
    majority_voters: tuple[str, ...] = ()
    """The reasoners whose agreement settled it."""


def adjudicate_digests(
    digests: Mapping[str, str], answered_by: str, query_component: Callable[[str], str | None]
) -> Adjudication:
    """Determine the wrong answers among `digests`, which are by system.

    A hierarchy wins when at least two different reasoners give it, and more than give any other.
    R2O2 votes as the component that answered for it, so that component cannot confirm itself.
    While there is no majority, `query_component` returns a further component's digest, or None.
    """
    complete_digests = {
        name: digest for name, digest in digests.items() if name in (R2O2, *COMPLETE_PEERS)
    }

    def find_differing_systems(accepted_digests: set[str]) -> frozenset[str]:
        return frozenset(
            name
            for name, digest in digests.items()
            if accepted_digests and digest not in accepted_digests
        )

    if len(set(complete_digests.values())) <= 1:
        agreement = Agreement.AGREED if len(complete_digests) > 1 else Agreement.UNCHECKED
        return Adjudication(agreement, find_differing_systems(set(complete_digests.values())))

    # A strategy, such as saturation-restarts, votes as its engine.
    own_voters = re.findall(r"(\w+)[\w-]*", answered_by)
    voters_by_digest: dict[str, set[str]] = defaultdict(set)
    for name, digest in complete_digests.items():
        voters_by_digest[digest].update(own_voters if name == R2O2 else [name])
    # A peer is asked again as a component, whose input is rewritten to avoid its known bugs.
    prior_voters = own_voters if R2O2 in complete_digests else []
    for tie_breaker in TIE_BREAKERS:
        if (
            _find_majority_digest(voters_by_digest) is None
            and tie_breaker not in prior_voters
            and (vote := query_component(tie_breaker))
        ):
            voters_by_digest[vote].add(tie_breaker)
    if (majority_digest := _find_majority_digest(voters_by_digest)) is not None:
        return Adjudication(
            Agreement.SETTLED,
            find_differing_systems({majority_digest}),
            tuple(sorted(voters_by_digest[majority_digest])),
        )
    # An unsettled disagreement counts against R2O2, and not against a complete peer.
    return Adjudication(
        Agreement.UNSETTLED,
        find_differing_systems(set(complete_digests.values())) | ({R2O2} & set(complete_digests)),
    )


def _find_majority_digest(voters_by_digest: Mapping[str, set[str]]) -> str | None:
    first, second, *_ = sorted(voters_by_digest, key=lambda digest: -len(voters_by_digest[digest]))
    return first if len(voters_by_digest[first]) > len(voters_by_digest[second]) else None
