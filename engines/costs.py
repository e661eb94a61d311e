"""What a run's calls will cost, worked out before any is made. It needs no key and no network."""

from itertools import compress

from serow.engines.chat.connection import endpoints_of
from serow.engines.chat.requests import CAP_NAMES, REASONING_MODEL, Form
from serow.engines.prices import Rates, Tariff
from serow.engines.settings import EngineSettings
from serow.pipeline.budgets import FIRST_THINKING, usual_cap
from serow.pipeline.options import RunOptions
from serow.pipeline.prompts import fixed_part, reply_schema
from serow.pipeline.topics import STAGES, Budget, Stage, Topic

HALF_PRICE = 0.5
WRAPPING_BYTES = 1000
"""Of a request's body, what is neither its prompt nor its schema."""
SUMMARY_BYTES = 2400


class Pricing:
    """A model's prices at the dearest of its endpoints."""

    def __init__(self, options: RunOptions, settings: EngineSettings) -> None:
        self._options = options
        self._fixed_bytes: dict[tuple[Stage, str], int] = {}
        tier = options.parameters.get("service_tier")
        context = {"service_tier": str(tier)} if tier else None
        self._tariffs = [
            Tariff(options.model, settings.prices, endpoint.base_url, context)
            for endpoint in endpoints_of(options.model, settings)
        ]

    def rates(self, prompt_tokens: int = 0) -> Rates | None:
        """The full price, or None if it is unknown at any endpoint."""
        listed = [rates for tariff in self._tariffs if (rates := tariff.rates(prompt_tokens))]
        return max(listed) if len(listed) == len(self._tariffs) else None

    def reply_cap(self, stage: Stage, topic: Topic, is_multibyte: bool = True) -> int:
        parameters = self._options.parameters
        given = [topic.budgets.get(stage, Budget()).reply, *map(parameters.get, CAP_NAMES)]
        usual = usual_cap(stage, topic, is_multibyte) + FIRST_THINKING * self.reasons
        return int(min(filter(None, given), default=usual))

    @property
    def reasons(self) -> bool:
        options = self._options
        return (
            bool(REASONING_MODEL.search(options.model))
            and options.parameters.get("reasoning_effort") != "none"
        )

    def worst_case(self, topic: Topic, title_bytes: int, text_bytes: int) -> float:
        """Of one article through every stage: a token for each byte, nothing cached, and the longest replies."""
        total = 0.0
        for stage in stages_of(topic, self._options):
            if (stage, topic.version) not in self._fixed_bytes:
                self._fixed_bytes[stage, topic.version] = form_of(stage, topic).size + WRAPPING_BYTES
            body_bytes = text_bytes if stage == "summarize" else min(text_bytes, SUMMARY_BYTES)
            size = self._fixed_bytes[stage, topic.version] + title_bytes + body_bytes
            if rates := self.rates(size):
                total += worst_call(rates, size, self.reply_cap(stage, topic))
        return total * (HALF_PRICE if self._options.batch else 1)


def worst_call(rates: Rates, size: int, cap: int) -> float:
    return (size * max(rates.input, rates.cache_write) + cap * rates.output) / 1e6


def form_of(stage: Stage, topic: Topic) -> Form:
    return Form(fixed_part(stage, topic), None if stage == "summarize" else reply_schema(topic))


def stages_of(topic: Topic, options: RunOptions) -> list[Stage]:
    """Those that may take a call."""
    labels = not options.summaries_only
    return list(compress(STAGES, (topic.summarize, labels, labels and topic.reflect)))
