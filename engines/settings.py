"""The settings that belong to a worker's engines. They never travel through SQL or the broker."""

from typing import Annotated

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt

Dollars = Annotated[float, Field(ge=0, le=10_000)]


class Price(BaseModel, extra="forbid"):
    """The unit is part of every name, so that a price cannot be typed in another."""

    input_usd_per_million_tokens: Dollars
    output_usd_per_million_tokens: Dollars
    cached_usd_per_million_tokens: Dollars | None = None
    cache_write_usd_per_million_tokens: Dollars | None = None


class EndpointSettings(BaseModel, extra="forbid"):
    """One place that serves a model."""

    model: str
    base_url: str
    key_variable: Annotated[str, Field(pattern=r"^[A-Z_][A-Z0-9_]*$")] | None = None
    """The name of the environment variable that holds this endpoint's key."""
    served_as: str | None = None
    """The model's name there, such as an Azure deployment's."""
    rpm: PositiveInt | None = None
    tpm: PositiveInt | None = None
    concurrency: PositiveInt | None = None


class EngineSettings(BaseModel):
    base_url: str | None = None
    broker: str | None = None
    rpm: PositiveInt | None = None
    tpm: PositiveInt | None = None
    concurrency: PositiveInt | None = None
    timeout: PositiveFloat | None = None
    """Seconds that one call may take. By default it follows the server's speed."""
    window: Annotated[int, Field(ge=256)] | None = None
    """The model's context window in tokens. By default it is looked up, and corrected from errors."""
    prices: dict[str, Price] = {}
    endpoints: list[EndpointSettings] = []
