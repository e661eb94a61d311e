"""However a command is asked to stop, it stores what it has and says how to resume."""

import signal
from pathlib import Path
from types import SimpleNamespace

import pytest

from serow.app.cli import signals
from tests.support.news import news_file
from tests.support.services import wait_until


def test_sigterm_stops_a_run_in_good_order_while_calls_hang(cli, provider):
    provider.fail("hang", times=None, stage="classify")
    process = cli.start("run", news_file(5), "--model", "gpt-4o-mini")
    wait_until(lambda: provider.calls("classify"))
    process.terminate()

    assert process.wait(30) == 130
    assert "same command again" in process.output() and "Traceback" not in process.output()
    assert not list(Path().glob("*.lock"))


def test_a_second_ctrl_c_breaks_off_only_a_stop_that_hangs(monkeypatch):
    handlers, exits, clock = {}, [], iter([0, 0.5, 3])
    monkeypatch.setattr(signals, "time", SimpleNamespace(monotonic=clock.__next__))
    monkeypatch.setattr(signals, "os", SimpleNamespace(_exit=exits.append))
    with monkeypatch.context() as patch:
        patch.setattr(signal, "signal", handlers.__setitem__)
        signals.stop_gently()

    with pytest.raises(KeyboardInterrupt):
        handlers[signal.SIGINT](signal.SIGINT, None)
    handlers[signal.SIGINT](signal.SIGINT, None)
    assert exits == []
    handlers[signal.SIGINT](signal.SIGINT, None)
    assert exits == [130]
