"""The saved models, as one run's engine sees them."""

import asyncio

from serow.pipeline.errors import Postponed
from serow.store import models
from serow.workers.patience import PatientDatabase

# A slow stream, such as a pipe that stays open, gets its first results after this long.
LONGEST_WAIT_SECONDS = 30
RETRY_SECONDS = 0.2


class SqlShelf:
    def __init__(self, sql: PatientDatabase, run_id: int) -> None:
        self._sql, self._run_id = sql, run_id

    async def sample(self, size: int) -> list[tuple[str, str]]:
        reading_for = await asyncio.to_thread(self._sql.read, models.seconds_reading, self._run_id)
        sample = await asyncio.to_thread(self._sql.read, models.first_articles, self._run_id, size)
        if len(sample) < size and reading_for is not None and reading_for < LONGEST_WAIT_SECONDS:
            raise Postponed("learning", "The local engine waits for articles to learn from.", RETRY_SECONDS)
        return sample

    async def is_trial(self) -> bool:
        return await asyncio.to_thread(self._sql.read, models.is_trial, self._run_id)

    async def standing(self, lesson: bytes) -> dict[str, str]:
        return await asyncio.to_thread(self._sql.read, models.standing, lesson)

    async def save(self, lesson: bytes, language: str, weights: bytes) -> str:
        return await asyncio.to_thread(self._sql.write, models.save, self._run_id, lesson, language, weights)

    async def load(self, model_hash: str) -> bytes:
        return await asyncio.to_thread(self._sql.read, models.load, model_hash)
