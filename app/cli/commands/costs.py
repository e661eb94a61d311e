"""Commands about money."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from serow.app.cli.asking import asking_options
from serow.app.cli.connecting import Flags, endpoint_options, opened, place_options
from serow.app.cli.groups import with_options
from serow.app.cli.reading import Inputs, reading_options

if TYPE_CHECKING:
    from serow.app.asking import AskingKeywords
    from serow.producer.inputs import ReadOptions

commands = Typer()

AsJson = Annotated[bool, Option("--json", help="Print JSON.")]


@commands.command()
@with_options(asking=asking_options, reading=reading_options, endpoint=endpoint_options, place=place_options)
def estimate(
    inputs: Inputs,
    asking: "AskingKeywords",
    reading: "ReadOptions",
    endpoint: Flags,
    place: Flags,
    pilot: Annotated[
        int, Option(min=0, max=5000, metavar="N", help="Really ask about N articles, and keep their answers.")
    ] = 0,
    as_json: AsJson = False,
) -> None:
    """Calls, tokens, cost and time, before any money is spent."""
    from pathlib import Path
    from tempfile import TemporaryDirectory

    from serow.app.api import Serow
    from serow.app.cli.estimates import show_estimate
    from serow.app.cli.terminal import out, print_json
    from serow.workers.settings import load_settings

    flags, db = place | endpoint, load_settings(**place).db
    # Without a pilot, there is nothing to keep, so no database is left behind.
    is_passing = not (pilot or "://" in db or Path(db).expanduser().exists())
    with (
        TemporaryDirectory() as folder,
        Serow(Path(folder, "serow.db"), **endpoint) if is_passing else opened(flags) as serow,
    ):
        found = serow.estimate(*inputs, reading=reading, pilot=pilot, **asking)
    print_json(found) if as_json else show_estimate(found, out)


@commands.command()
@with_options(place=place_options)
def cost(
    place: Flags,
    run: Annotated[int | None, Argument(help="By default, every run.")] = None,
    as_json: AsJson = False,
) -> None:
    """What was spent, by run, topic and stage, and what is left of the budget."""
    from serow.app.cli.estimates import show_books
    from serow.app.cli.terminal import out, print_json

    with opened(place, create=False) as serow:
        books = serow.books(run)
    print_json(books) if as_json else show_books(books, out)
