"""The chat engine over slips."""

from collections.abc import Sequence

from serow.engines.batch.client import BatchClient
from serow.engines.chat.engine import ChatEngine
from serow.engines.interface import Desk
from serow.engines.settings import EngineSettings
from serow.pipeline.errors import Trouble
from serow.pipeline.options import RunOptions
from serow.pipeline.questions import Answer, Question

APPETITE = 1000


class BatchEngine(ChatEngine):
    def __init__(self, options: RunOptions, settings: EngineSettings) -> None:
        super().__init__(options, settings, BatchClient(options, settings))

    @property
    def appetite(self) -> int:
        return APPETITE

    async def answer(self, questions: Sequence[Question], desk: Desk) -> list[Answer | Trouble]:
        await desk.tray.open(questions)
        return await super().answer(questions, desk)
