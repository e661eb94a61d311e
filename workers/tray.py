"""One task's slips for the Batch API."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence

from serow.pipeline.questions import Question
from serow.pipeline.slips import Slip
from serow.pipeline.stages import AnswerKey
from serow.store.slips import exchange, load_quirks, load_slips, save_quirks
from serow.workers.patience import PatientDatabase


class SqlTray:
    def __init__(self, sql: PatientDatabase, run_id: int) -> None:
        self._sql, self._run_id = sql, run_id
        self._asked: set[AnswerKey] = set()
        self._slips: dict[AnswerKey, Slip] = {}
        self._added: list[tuple[str, Slip]] = []
        self._used: list[Slip] = []
        self.quirks = Counter[str]()
        self._stored_quirks = Counter[str]()

    @property
    def is_open(self) -> bool:
        return bool(self._asked)

    async def open(self, questions: Sequence[Question]) -> None:
        contents = {question.content for question in questions}
        self._slips = await asyncio.to_thread(self._sql.read, load_slips, self._run_id, contents)
        self._stored_quirks = await asyncio.to_thread(self._sql.read, load_quirks, self._run_id)
        self.quirks |= self._stored_quirks
        self._asked = {(question.content, question.key) for question in questions}

    def was_opened_for(self, question: Question) -> bool:
        return (question.content, question.key) in self._asked

    def find(self, question: Question) -> Slip | None:
        return self._slips.get((question.content, question.key))

    def add(self, question: Question, slip: Slip) -> None:
        self._slips[slip.content, slip.key] = slip
        self._added.append((question.topic.name, slip))

    def discard(self, slip: Slip) -> None:
        if self._slips.pop((slip.content, slip.key), None):
            self._used.append(slip)

    async def close(self, payers: Mapping[str, int]) -> None:
        added, used = [(payers[topic], slip) for topic, slip in self._added], self._used
        self._asked, self._added, self._used = set(), [], []
        if self.quirks - self._stored_quirks:
            await asyncio.to_thread(self._sql.write, save_quirks, self._run_id, self.quirks)
        if added or used:
            await asyncio.to_thread(self._sql.write, exchange, self._run_id, added, used)
