"""The choices that belong to a run, and travel with it to every worker."""

from typing import Any

from msgspec import Struct


class RunOptions(Struct, frozen=True, kw_only=True, omit_defaults=True):
    model: str = "local"
    parameters: dict[str, Any] = {}
    """Added to each chat request, such as `reasoning_effort`."""
    trial: bool = False
    """A trial's results never become an article's current ones."""
    summaries_only: bool = False
    """The run ends after the first stage, which other instructions turn into any rewriting."""

    @property
    def is_local(self) -> bool:
        return self.model.partition(":")[0] in ("local", "finetuned")
