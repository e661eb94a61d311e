"""The command that writes results out."""

import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import BadParameter, Option, Typer

from serow.app.cli.connecting import Flags, opened, place_options
from serow.app.cli.groups import with_options

commands = Typer()


@commands.command()
@with_options(place=place_options)
def export(
    place: Flags,
    form: Annotated[
        str | None, Option("--format", help="jsonl or csv.  [default: by the file's name]")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE")] = None,
    label: Annotated[str | None, Option(help="Only this label.")] = None,
    topic: Annotated[str | None, Option(help="Only this topic.")] = None,
    run: Annotated[int | None, Option(help="This run's results, current or not.")] = None,
    since: Annotated[
        datetime | None, Option(formats=["%Y-%m-%d"], metavar="DATE", help="Published then or later.")
    ] = None,
) -> None:
    """Write the current row for each article and topic."""
    from serow.app.exports import WRITERS

    form = (form or (output and output.suffix[1:]) or "jsonl").lower()
    if form not in WRITERS:
        raise BadParameter(f"'{form}' is none of: {', '.join(WRITERS)}. Choose one with --format.")
    with opened(place, create=False) as serow:
        results = partial(serow.results, topic=topic, label=label, run=run, since=since and since.date())
        with output.open("wb") if output else sys.stdout.buffer as file:
            WRITERS[form](results, file)
