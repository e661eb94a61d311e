"""The command that writes results out."""

import sys
from datetime import datetime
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
        str | None, Option("--format", help="jsonl, csv, xlsx or parquet.  [default: by the file's name]")
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE")] = None,
    label: Annotated[str | None, Option(help="Only this label.")] = None,
    topic: Annotated[str | None, Option(help="Only this topic.")] = None,
    run: Annotated[int | None, Option(help="This run's results, current or not.")] = None,
    since: Annotated[
        datetime | None, Option(formats=["%Y-%m-%d"], metavar="DATE", help="Published then or later.")
    ] = None,
    after: Annotated[
        int,
        Option(min=0, max=2**62, metavar="CHANGE", help="Only what is new or changed since this `change`."),
    ] = 0,
) -> None:
    """Write the current row for each article and topic."""
    from serow.app.exports import WRITERS, replacing, write_results

    form = (form or (output and output.suffix[1:]) or "jsonl").lower()
    if form not in WRITERS:
        raise BadParameter(f"'{form}' is none of: {', '.join(WRITERS)}. Choose one with --format.")
    if form in ("xlsx", "parquet") and not output and sys.stdout.isatty():
        raise BadParameter(f"{form} is not text. Name a file with -o.")
    with opened(place, create=False) as serow:
        if output and output.resolve() == serow.database.path:
            raise BadParameter("that file is the database. Name another with -o.")
        results = serow.results(topic=topic, label=label, run=run, since=since and since.date(), after=after)
        with replacing(output) if output else sys.stdout.buffer as file:
            write_results(results, file, form)
