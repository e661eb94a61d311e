"""Commands that look after the database."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from serow.app.cli.connecting import Flags, opened, place_options
from serow.app.cli.groups import with_options
from serow.pipeline.errors import SerowError

commands = Typer()


@commands.command()
@with_options(place=place_options)
def backup(
    place: Flags, target: Annotated[Path | None, Argument(help="By default, a dated file beside it.")] = None
) -> None:
    """Copy a SQLite database safely, even while it is in use."""
    from serow.app.cli.terminal import say
    from serow.store.upgrades import copy_sqlite

    with opened(place, create=False) as serow:
        if not (path := serow.database.path):
            raise SerowError("PostgreSQL has its own tool for this: pg_dump --schema=serow --format=custom")
        dated = f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}{path.suffix}"
        target = target or path.parent
        target = target / dated if target.is_dir() else target
        if target.exists():
            raise SerowError(f"{target} already exists. Choose another name.")
        copy_sqlite(path, target)
        say(f"Copied to {target}")


@commands.command()
@with_options(place=place_options)
def prune(
    place: Flags, older_than: Annotated[int, Option(min=0, metavar="DAYS", help="Spare what is newer.")] = 90
) -> None:
    """Drop old texts and superseded answers. Results, reviews and summaries stay."""
    from serow.app.cli.terminal import confirm, say
    from serow.store import pruning

    with opened(place, create=False) as serow:
        question = f"Drop the texts and superseded answers stored more than {older_than} days ago?"
        confirm(question, serow.settings.yes)
        pruned = pruning.prune(serow.database, older_than)
        say(f"Dropped {pruned.texts:,} texts and {pruned.answers:,} answers.")
