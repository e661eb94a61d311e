"""Exact token counts for OpenAI's models. tiktoken's download of a vocabulary never holds up a run."""

import asyncio
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tiktoken import Encoding

PATIENCE_SECONDS = 5.0
# Tokenizing takes more than linear time on a long stretch without spaces.
PIECE = 20_000


class Vocabulary:
    def __init__(self, model: str) -> None:
        self._model = model
        self._encoding: Encoding | None = None
        # A daemon, as the download has no timeout.
        self._loader = threading.Thread(target=self._load, name="serow-tiktoken", daemon=True)
        self._patience_ends = 0.0

    async def count(self, text: str) -> int | None:
        """None for another maker's model, and while there is no vocabulary."""
        if not self._patience_ends:
            self._patience_ends = time.monotonic() + PATIENCE_SECONDS
            self._loader.start()
        while self._loader.is_alive() and time.monotonic() < self._patience_ends:
            await asyncio.sleep(0.02)
        if not (encoding := self._encoding):
            return None
        return sum(len(encoding.encode_ordinary(text[at : at + PIECE])) for at in range(0, len(text), PIECE))

    def _load(self) -> None:
        import tiktoken

        with suppress(KeyError, OSError, ValueError):
            self._encoding = tiktoken.encoding_for_model(self._model.removeprefix("openai/"))
