"""The command that replaces the local engine's saved models."""

from typing import Annotated

from typer import Argument, Typer

from serow.app.cli.connecting import Flags, opened, place_options
from serow.app.cli.groups import with_options

commands = Typer()


@commands.command()
@with_options(place=place_options)
def retrain(
    place: Flags,
    run: Annotated[int | None, Argument(help="The run to learn from.  [default: the newest]")] = None,
) -> None:
    """Adapt the local engine to a run's articles afresh."""
    from serow.app import retraining
    from serow.app.cli.progress import follow

    with opened(place, create=False) as serow:
        follow(serow, lambda progress: retraining.retrain(serow, run, progress))
