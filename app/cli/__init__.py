"""The `serow` command."""

import atexit
import gc
import io
import os
import pkgutil
import sys
from importlib import import_module

import typer

from serow.app.cli import commands
from serow.app.cli.sections import SectionedGroup
from serow.app.cli.signals import stop_gently
from serow.pipeline.errors import SerowError

EXIT_WRONG_CALL = 2


def build() -> typer.Typer:
    cli = typer.Typer(
        help="Finds the few articles that matter in a flood of news, and says why. Start with `serow demo`.",
        cls=SectionedGroup,
        no_args_is_help=True,
        add_completion=False,
        # Rich would treble the time that --help takes, and its tracebacks would show local variables.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(commands.__path__):
        cli.add_typer(import_module(f"{commands.__name__}.{module.name}").commands)
    return cli


def main() -> None:
    # Imports and calls in flight make many objects and little garbage. Looking for it less often speeds
    # up a run, and not looking at exit speeds up every command.
    gc.set_threshold(50_000, 20, 100)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    stop_gently()
    try:
        build()(prog_name="serow")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SerowError, OSError) as error:
        from serow.app.cli.terminal import say

        say(f"Error: {error}", style="red")
        sys.exit(EXIT_WRONG_CALL)
