"""However a command is asked to stop, it stores what it has and says how to resume."""

import signal
import time
from pathlib import Path

import pytest

from tests.support.news import news_file
from tests.support.services import wait_until


@pytest.mark.parametrize("signals", [[signal.SIGTERM], [signal.SIGINT] * 3], ids=["SIGTERM", "Ctrl-C thrice"])
def test_a_run_stops_in_good_order_while_calls_hang(cli, provider, signals):
    provider.fail("hang", times=None, stage="classify")
    process = cli.start("run", news_file(5), "--model", "gpt-4o-mini")
    wait_until(lambda: provider.calls("classify"))
    for number in signals:
        process.send_signal(number)
        time.sleep(0.2)

    assert process.wait(30) == 130
    assert "same command again" in process.output() and "Traceback" not in process.output()
    assert not list(Path().glob("*.lock"))
