"""Following a command that makes several trial runs, and reporting what they cost."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import typer
from rich.live import Live

from serow.app.cli.progress import (
    EXIT_INTERRUPTED,
    EXIT_PAUSED,
    EXIT_WITH_FAILURES,
    LOG_SECONDS,
    progress_line,
)
from serow.app.cli.terminal import dollars, err, plain, say
from serow.app.trials import Bill, Halted
from serow.app.working import Progress
from serow.pipeline.errors import SerowError
from serow.store.status import RunStatus

RESUME = "Every answer so far is stored. Repeat this command to go on."


@contextmanager
def following() -> Iterator[Progress]:
    logged_at = time.monotonic()

    def progress(status: RunStatus) -> None:
        nonlocal logged_at
        line = f"Run {status.id}: {progress_line(status)}"
        if err.is_terminal:
            live.start()
            live.update(plain(line), refresh=True)
        elif time.monotonic() - logged_at > LOG_SECONDS:
            logged_at = time.monotonic()
            say(line)

    live = Live(console=err, transient=True, auto_refresh=False, redirect_stdout=False)
    try:
        yield progress
    except KeyboardInterrupt:
        say(f"Stopped. {RESUME}", "yellow")
        raise typer.Exit(EXIT_INTERRUPTED) from None
    except Halted as halt:
        stop_paused(str(halt))
    finally:
        live.stop()


def stop_paused(reason: str) -> NoReturn:
    say(f"{reason} {RESUME}", "yellow")
    raise typer.Exit(EXIT_PAUSED)


def settle(bills: Sequence[Bill], lost: int = 0) -> None:
    """Say what was spent and what failed, and exit accordingly. `lost` counts rows without an outcome."""
    for bill in bills:
        if bill.calls:
            say(f"{bill.calls:,} calls, {bill.tokens:,} tokens, {dollars(bill.cost_usd)}.")
        if bill.failures:
            causes = ", ".join(f"{cause}: {count:,}" for cause, count in sorted(bill.failures.items()))
            runs = ", ".join(map(str, bill.failed_runs))
            say(f"Failures ({causes}) in run {runs}. `serow retry RUN`, then repeat this command.", "yellow")
    if lost or any(bill.failures for bill in bills):
        raise typer.Exit(EXIT_WITH_FAILURES)


def check_output(path: Path | None, *inputs: str) -> None:
    """Before any work is done for it."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        raise SerowError(f"{path} cannot be written: name a file in a folder that exists.")
    if path and path.exists() and any(Path(one).exists() and path.samefile(one) for one in inputs):
        raise SerowError(f"{path} is the input. Name another file to write.")
