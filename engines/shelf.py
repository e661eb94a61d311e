"""What an engine that learns needs from the database, which it cannot reach itself."""

from typing import Protocol


class Shelf(Protocol):
    """One run's view of the saved models. `lesson` is a digest of all that a model was taught."""

    async def sample(self, size: int) -> list[tuple[str, str]]:
        """The titles and texts of the run's first articles. It raises `Postponed` while they are arriving."""

    async def is_trial(self) -> bool:
        """Whether the run only measures, in which case no other run uses a model adapted to it."""

    async def standing(self, lesson: bytes) -> dict[str, str]:
        """The hash of the model that serves each language until the user retrains."""

    async def save(self, lesson: bytes, language: str, weights: bytes) -> str:
        """Returns the hash of the model to use: this one, unless another was saved first."""

    async def load(self, model_hash: str) -> bytes: ...
