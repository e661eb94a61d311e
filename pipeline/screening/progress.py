"""How far the screening of one topic has come. Its state alone says which articles are to be sent."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

CONFIDENCE = 0.9
# Beyond any score. JSON has no infinity.
ABOVE_ALL = 1e9

Phase = Literal["learning", "measuring", "passing", "auditing", "screened", "abandoned"]


class Recall(Struct, frozen=True):
    """The share of the model's positives that was kept, with a 95% interval."""

    value: float
    low: float
    high: float


class Screening(Struct, frozen=True, kw_only=True, omit_defaults=True):
    phase: Phase = "learning"
    rounds: int = 0
    picked: tuple[int, ...] = ()
    """The articles of this round of learning."""
    is_scouting: bool = False
    """Whether they were picked at random, to see what the filter has missed."""
    rate: float = 0
    """Articles whose lot is below this are the random sample that sets the threshold."""
    lots: float = 0
    """Articles whose lot is below this are sent: that sample, and later the audit."""
    threshold: float = ABOVE_ALL
    """Articles with this score or more are sent."""
    audited: int = 0
    audit_found: int = 0
    recall: Recall | None = None
    reason: str | None = None
    """Why it was abandoned, and everything is sent."""

    @property
    def is_decided(self) -> bool:
        return self.phase in ("screened", "abandoned")


class Evidence(NamedTuple):
    found: int
    """Every positive so far."""
    drawn: Sequence[tuple[float, float]]
    """The score and lot of each positive that was sent for its lot."""
    answered: float
    """Of the articles sent for their lot, the share that did not fail."""
    audited: int = 0


class Screened(Struct, frozen=True):
    """How work ends that the model never saw. It is neither a label nor a failure."""

    explanation: str = (
        "Screened out: a filter learned from this run's answers found it unlikely, so the model did not "
        "read it. Run again without --screen to send it on."
    )
