"""A simulated OpenAI-compatible provider. It shows speed, cost and faults, never accuracy."""

from tests.simulator.faults import FAULTS, MIXED
from tests.simulator.model import Prompt, by_keyword
from tests.simulator.provider import KEY, Provider
from tests.simulator.quota import RULES, Quota
from tests.simulator.remote import RemoteProvider

__all__ = ["FAULTS", "KEY", "MIXED", "RULES", "Prompt", "Provider", "Quota", "RemoteProvider", "by_keyword"]
