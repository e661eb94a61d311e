"""The command that shows inputs as Serow reads them."""

from typing import TYPE_CHECKING

from typer import Exit, Typer

from serow.app.cli.groups import with_options
from serow.app.cli.reading import Inputs, reading_options

if TYPE_CHECKING:
    from serow.producer.inputs import ReadOptions

commands = Typer()


@commands.command()
@with_options(reading=reading_options)
def preview(inputs: Inputs, reading: "ReadOptions") -> None:
    """Print the articles as read, as JSON Lines. Stores nothing."""
    from serow.app.cli.terminal import print_json, say
    from serow.producer.inputs import Rejected, read

    rejected = 0
    for record in read(inputs, reading):
        if isinstance(record, Rejected):
            rejected += 1
            say(f"Rejected {record.place}: {record.reason}", "yellow")
        else:
            print_json(record)
    raise Exit(1 if rejected else 0)
