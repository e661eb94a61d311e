"""What a model's tokens cost. A price that is not known is None, never zero."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic
from typing import NamedTuple

from genai_prices.data_snapshot import get_snapshot
from genai_prices.types import ModelInfo, ModelPrice, TieredPrices

from serow.engines.settings import Price

# Some prices change with the date or the time of day.
REFRESH_SECONDS = 60


class Rates(NamedTuple):
    """Dollars per million tokens. Reasoning is billed as output."""

    input: float
    output: float
    cached: float
    cache_write: float

    def cost(self, prompt: int, reply: int, cached: int = 0, written: int = 0) -> float:
        fresh = max(prompt - cached - written, 0) * self.input
        return (fresh + cached * self.cached + written * self.cache_write + reply * self.output) / 1e6


class Tariff:
    """One model's prices. `context` picks a variant: {"service_tier": "flex"} or {"processing": "batch"}."""

    def __init__(
        self,
        model: str,
        overrides: Mapping[str, Price],
        base_url: str | None = None,
        context: Mapping[str, str] | None = None,
    ) -> None:
        self._listed = listed_model(model, base_url)
        self._override, self._context = overrides.get(model), dict(context or {})
        self._tiers: list[tuple[int, Rates]] = []
        self._stale_at = 0.0

    def rates(self, prompt_tokens: int = 0) -> Rates | None:
        """Some models charge more for every token of a long prompt."""
        if monotonic() >= self._stale_at:
            self._tiers, self._stale_at = self._look_up(), monotonic() + REFRESH_SECONDS
        for start, rates in self._tiers:
            if prompt_tokens > start:
                return rates
        return None

    def _look_up(self) -> list[tuple[int, Rates]]:
        if given := self._override:
            reading = (given.cached_usd_per_million_tokens, given.cache_write_usd_per_million_tokens)
            rates = _rates(given.input_usd_per_million_tokens, given.output_usd_per_million_tokens, *reading)
            return [(-1, rates)]
        return _tiers(self._listed.get_prices(datetime.now(UTC), self._context)) if self._listed else []


def listed_model(model: str, base_url: str | None = None) -> ModelInfo | None:
    """The model as the endpoint's provider lists it, or else as its maker does."""
    for url in (base_url, None):
        with suppress(LookupError):
            return get_snapshot().find_provider_model(model, None, None, url)[1]
    return None


def _rates(fresh: float, output: float, cached: float | None, written: float | None) -> Rates:
    return Rates(fresh, output, fresh if cached is None else cached, fresh if written is None else written)


def _tiers(listed: ModelPrice) -> list[tuple[int, Rates]]:
    """The rates for prompts above each size, largest first."""
    prices = (listed.input_mtok, listed.output_mtok, listed.cache_read_mtok, listed.cache_write_mtok)
    starts = {tier.start for price in prices if isinstance(price, TieredPrices) for tier in price.tiers}
    tiers = []
    for start in sorted({-1, *starts}, reverse=True):
        fresh, output, cached, written = (
            next((tier.price for tier in price.tiers[::-1] if tier.start <= start), price.base)
            if isinstance(price, TieredPrices)
            else price
            for price in prices
        )
        if fresh is not None and output is not None:
            reading = (None if price is None else float(price) for price in (cached, written))
            tiers.append((start, _rates(float(fresh), float(output), *reading)))
    return tiers
