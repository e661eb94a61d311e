"""The settings that belong to a worker's engines. They never travel through SQL or the broker."""

from typing import Any

from pydantic import BaseModel, PositiveInt


class EngineSettings(BaseModel):
    base_url: str | None = None
    broker: str | None = None
    rpm: PositiveInt | None = None
    tpm: PositiveInt | None = None
    concurrency: PositiveInt | None = None
    prices: dict[str, Any] = {}
