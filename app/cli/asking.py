"""The options that say what to ask, and of which model."""

from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from serow.app.cli.groups import given

if TYPE_CHECKING:
    from serow.app.asking import AskingKeywords

NAMED_PRIORITIES = {"low": -10, "backfill": -10, "normal": 0, "high": 10, "urgent": 10}


def priority_number(written: str) -> int:
    try:
        return NAMED_PRIORITIES[written.lower()] if written.lower() in NAMED_PRIORITIES else int(written)
    except ValueError:
        raise BadParameter("give low, normal, high, or a whole number") from None


def asking_options(
    topic: Annotated[
        list[str] | None, Option(metavar="NAME|FILE", help="Repeat for several.  [default: conservation]")
    ] = None,
    model: Annotated[
        str | None, Option(metavar="NAME", help="local, local:ngrams or a chat model.  [default: local]")
    ] = None,
    examples: Annotated[str | None, Option(metavar="FILE", help="Articles with a `label` column.")] = None,
    shots: Annotated[int | None, Option(min=0, metavar="N", help="Examples shown to a chat model.")] = None,
    summarize: Annotated[bool | None, Option(help="Summarize, or take the first three sentences.")] = None,
    explain: Annotated[bool | None, Option(help="Ask for an explanation with each label.")] = None,
    reflect: Annotated[bool | None, Option(help="Give positives a second look.")] = None,
    priority: Annotated[
        int | None, Option(parser=priority_number, metavar="LEVEL", help="low, normal, high or a number.")
    ] = None,
) -> "AskingKeywords":
    keywords: AskingKeywords = given(**locals())
    return keywords
