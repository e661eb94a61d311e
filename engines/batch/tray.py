"""What the batch engine needs from the database, which it cannot reach itself."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from serow.pipeline.questions import Question
from serow.pipeline.slips import Slip


class Tray(Protocol):
    """One task's view of the slips. Its changes are stored after the task's answers."""

    quirks: Counter[str]
    """How often each parameter was rejected, and the tokens that reasoning needs. These only grow."""

    @property
    def is_open(self) -> bool: ...

    async def open(self, questions: Sequence[Question]) -> None:
        """Load the run's quirks, and the slips about these questions' articles."""

    def was_opened_for(self, question: Question) -> bool: ...

    def find(self, question: Question) -> Slip | None: ...

    def add(self, question: Question, slip: Slip) -> None:
        """It goes into the next batch."""

    def discard(self, slip: Slip) -> None:
        """Its reply has been used."""
