"""One worker's view of one limit: it keeps the shared bucket in step with the provider's own."""

import math
from typing import NamedTuple

from serow.engines.pacing.buckets import Booked, Booking

# The provider's bucket is kept this full: never empty, which wastes quota, and never overflowing.
FILL = 0.55
# The provider's word replaces our own reckoning over this many seconds of quota.
PULL_SECONDS = 0.25
# Corrections that add up to this many seconds change every later charge by a factor of e.
SCALE_SECONDS = 4.0
JITTER_SECONDS = 0.06
# A provider that counts over a window, and has no bucket to follow, gets an even pace just under its limit.
WINDOW_SLACK, WINDOW_HEADROOM = 1.035, 0.005
# How long it is taken for one. A window of evenly paced requests soon gives no sign of what it is.
TOKEN_WINDOW_SECONDS, REQUEST_WINDOW_SECONDS = 10, 300


class Mark(NamedTuple):
    """What was expected of one call when it was booked."""

    seconds: float
    drained: float
    shift: float
    born: float


class Meter:
    def __init__(self, name: str, limit: float) -> None:
        self.name, self.limit = name, limit
        self.counts_tokens = name.endswith("tokens")
        self.size = 1.0
        """The seconds of quota that the provider's bucket holds. Some hold no more than one."""
        self.scale = 1.0
        """What a call really takes from the quota, as a multiple of its estimate."""
        self.owed = 0.0
        """Seconds to add to the next booking, or to take off it."""
        self.heard_at = 0.0
        self.is_window = False
        self._capacity: float | None = None
        self._window_until = 0.0
        self._pull = self._aim = self._shift = self._born = 0.0

    def seconds(self, charge: float) -> float:
        scale = WINDOW_SLACK if self.is_window else self.scale
        return (charge if self.counts_tokens else 1) * scale * 60 / self.limit

    def booking(self, seconds: float) -> Booking:
        booking = Booking(self.name, seconds + self.owed, self._pull, self._aim, self._born)
        self._pull = self.owed = 0.0
        return booking

    def note_booked(self, booked: Booked) -> None:
        """Corrections that keep one direction, whoever made them, show that the estimates are off."""
        if booked.born == self._born:
            drift = min(max(booked.shift - self._shift, -1), 1) / SCALE_SECONDS
            self.scale = min(max(self.scale * math.exp(drift), 0.2), 4)
        self._shift, self._born = booked.shift, booked.born

    def headroom(self, seconds: float) -> float:
        """The backlog at which a call may start. One as large as the bucket waits until that has drained."""
        if self.is_window:
            return WINDOW_HEADROOM
        return max(
            FILL * self.size - seconds, min(0.1 * self.size, 0.85 * self.size - seconds), -JITTER_SECONDS
        )

    def span(self, seconds: float) -> float:
        """A call's own seconds, and any for which the bucket stands empty before it."""
        return seconds - min(self.headroom(seconds), 0)

    def note_capacity(self, capacity: float, sent: float) -> None:
        """Following a window as if it drained evenly would leave half of the quota unused."""
        rounding = 60 / self.limit + (1.01 if self.counts_tokens else 0.01)
        if self._capacity is None:
            self._capacity = capacity
        elif abs(capacity - self._capacity) > rounding:
            self._capacity = capacity
            self._window_until = sent + (
                TOKEN_WINDOW_SECONDS if self.counts_tokens else REQUEST_WINDOW_SECONDS
            )
        self.is_window = sent < self._window_until

    def note_level(self, level: float, mark: Mark, sent: float, was_charged: bool) -> None:
        """The provider's bucket had `level` seconds to drain when this call reached it."""
        if was_charged:
            self.size = max(min(self.size * 1.01, 1), self.size, level - mark.seconds)
        if mark.born != self._born:
            return
        expected = max(mark.drained, sent + mark.seconds)
        aim = mark.shift + sent + level - expected
        pull = min(mark.seconds / PULL_SECONDS, 1) if was_charged else 1
        combined = 1 - (1 - self._pull) * (1 - pull)
        if combined:
            self._aim += (aim - self._aim) * pull / combined
            self._pull = combined

    def note_full(self, level: float, seconds: float) -> None:
        """A call of so many seconds did not fit on top of `level`."""
        self.size = max(min(self.size, level + seconds), 0.1)
