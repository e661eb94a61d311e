"""Stopping in good order, so that no answer in hand is lost."""

import os
import signal
import time

# Stopping takes under two seconds. A signal after that means that something hangs.
STOPPING_SECONDS = 2


def stop_gently() -> None:
    """SIGTERM is taken as Ctrl-C, and an impatient second Ctrl-C does not break off the stopping."""
    first: float | None = None

    def stop(number: int, _: object) -> None:
        nonlocal first
        if first is None:
            first = time.monotonic()
            raise KeyboardInterrupt
        if time.monotonic() > first + STOPPING_SECONDS:
            os._exit(128 + number)

    for number in (signal.SIGINT, signal.SIGTERM):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, stop)
