"""A limit that the provider enforces and never names, found by feel."""

import math
import time

from serow.engines.pacing.buckets import Booked
from serow.engines.pacing.meter import Mark, Meter

UNNAMED = "unnamed"
# A refusal shows the provider's bucket full. All workers let it drain for this long, which wastes nothing.
PAUSE_SECONDS = 0.7
# The pace's growth a second. It is brisk at first, since a worker saw only its own share of the quota.
FIRST_GROWTH, LEAST_GROWTH, MOST_GROWTH = 0.5, 0.003, 0.08
# Each refusal divides the growth by this, and a calm of so many calls, or at least seconds, undoes that.
CAUTION, CALM_CALLS, CALM_SECONDS = 5, 220, 6
# The limit may be on requests or on tokens, so this share of a call's cost goes by its size.
BY_SIZE = 0.5
LEAST_PER_MINUTE = 10
HEADROOM_SECONDS = 0.02


class Probe(Meter):
    """A pace for all workers, which rises until a call is refused."""

    def __init__(self, limit: float, charge: float) -> None:
        super().__init__(UNNAMED, limit)
        self.dial = Dial(self)
        self.heard_at = self._booked_at = time.monotonic()
        self._usual_charge = max(charge, 1)
        self._growth, self._floor = FIRST_GROWTH, 0.0
        self._calm = 0.0
        """The seconds for which the pace has held calls back since it was set."""

    def is_futile(self) -> bool:
        """Asked at rare refusals. If they go on while the pace falls this far, it is not their cause."""
        self._floor = max(self._floor, self.limit / 4)
        return self.limit < self._floor

    def seconds(self, charge: float) -> float:
        return (1 - BY_SIZE + BY_SIZE * charge / self._usual_charge) * 60 / self.limit

    def headroom(self, seconds: float) -> float:
        return HEADROOM_SECONDS

    def note_refused(self, mark: Mark) -> None:
        """The sooner the bucket filled again, the further the pace was above the limit.

        Calls that were booked before the same pause count once.
        """
        if (mark.shift, mark.born) == (self._shift, self._born):
            self._aim, self._pull = mark.shift + PAUSE_SECONDS, 1
            excess = PAUSE_SECONDS / (self._calm + 2) + 0.6 * self._growth
            self.dial.turn(max(self.limit * math.exp(-excess), LEAST_PER_MINUTE))

    def note_booked(self, booked: Booked) -> None:
        now = time.monotonic()
        passed = min(now - self._booked_at, 1 + booked.backlog) if booked.backlog else 0
        self._booked_at, self._shift, self._born = now, booked.shift, booked.born
        self._calm += passed
        self.limit *= math.exp(min(self._growth * passed, FIRST_GROWTH))
        cycle = max(CALM_CALLS * 60 / self.limit, CALM_SECONDS)
        self._growth = min(self._growth * CAUTION ** (passed / cycle), max(self._growth, MOST_GROWTH))

    def note_pace(self, limit: float) -> None:
        self.limit, self.heard_at, self._calm = limit, time.monotonic(), 0.0
        self._growth = max(self._growth / CAUTION, LEAST_GROWTH)


class Dial(Meter):
    """It holds no call back. Its bucket's shift tells every worker the pace that the last refusal set."""

    def __init__(self, probe: Probe) -> None:
        super().__init__("dial", 1)
        self._probe = probe

    def seconds(self, charge: float) -> float:
        return 0

    def headroom(self, seconds: float) -> float:
        return math.inf

    def turn(self, limit: float) -> None:
        self._aim, self._pull = limit, 1

    def note_booked(self, booked: Booked) -> None:
        if booked.shift and booked.shift != self._shift:
            self._probe.note_pace(booked.shift)
        self._shift, self._born = booked.shift, booked.born
