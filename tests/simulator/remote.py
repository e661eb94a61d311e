"""A provider in a process of its own, so that it takes no time from the one under test."""

import json
import subprocess
import sys
from functools import partialmethod
from pathlib import Path

import msgspec

from tests.simulator.provider import Logged, Provider


class RemoteProvider:
    """Steered like a `Provider`, with `set` in place of assignment. `prefix` may be a `taskset` command."""

    def __init__(self, prefix=(), **settings):
        self._prefix, self._settings = prefix, settings

    def __enter__(self):
        self.process = subprocess.Popen(
            [*self._prefix, sys.executable, "-m", "tests.simulator", "--child"],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.url = self.process.stdout.readline().strip()
        self.set(**self._settings)
        self.env = self._ask("env")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def _ask(self, name, *arguments, **keywords):
        print(json.dumps([name, arguments, keywords]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    set = partialmethod(_ask, "set")
    fail = partialmethod(_ask, "fail")
    take_count = partialmethod(_ask, "take_count")
    go_down = partialmethod(_ask, "go_down")
    recover = partialmethod(_ask, "recover")
    bill = property(lambda self: self._ask("bill"))
    most_in_flight = property(lambda self: self._ask("most_in_flight"))
    log = property(lambda self: msgspec.convert(self._ask("log"), list[Logged]))
    calls = Provider.calls
    counts = Provider.counts
