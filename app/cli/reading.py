"""The options that say how to read inputs."""

from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Option

if TYPE_CHECKING:
    from serow.producer.inputs import ReadOptions

Inputs = Annotated[list[str], Argument(metavar="INPUT...", help="Files, or - for standard input.")]


def reading_options(
    column: Annotated[
        list[str] | None, Option(metavar="FIELD=NAME", help="Which column holds a field, as in text=story.")
    ] = None,
) -> "ReadOptions":
    from serow.producer.inputs import ReadOptions

    if any("=" not in pair for pair in column or ()):
        raise BadParameter("write --column FIELD=NAME, as in --column text=story")
    return ReadOptions(columns=dict(pair.split("=", 1) for pair in column or ()))
