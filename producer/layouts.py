"""What a set of column names says about its rows. It is worked out once, not for each row."""

from typing import Any, NamedTuple

from serow.producer.cleaning import scrubbed
from serow.producer.columns import find_fields, plain
from serow.producer.options import ReadOptions

_OWN = ("id", "url", "title", "text", "published", "source", "language")
# Only exports of NewsAPI, GDELT and news-please have these.
_OF_PAGES = {"urlToImage", "seendate", "maintext"}


class Layout(NamedTuple):
    fields: dict[str, int]
    others: list[tuple[str, int]]
    is_page: bool
    """Each row stands for a whole web page."""
    is_part: bool
    """Each row is a sentence, so its URL is shared with others."""
    spare_texts: list[int]
    """Other columns with the name of a text, for rows where the first is empty."""


def lay_out(names: tuple[Any, ...], options: ReadOptions) -> Layout:
    fields = find_fields(names, options.columns)
    used = {fields.get(field) for field in _OWN}
    others: dict[str, int] = {}
    for at, written in enumerate(names):
        if at not in used and written != "teaser":
            name = scrubbed(str(written)).strip() or f"column_{at + 1}"
            others[f"{name}_{at + 1}" if name in others else name] = at
    is_part = "text" in fields and plain(names[fields["text"]]) in ("sentence", "oracion", "frase", "वाक्य")
    spare = (
        []
        if "text" in options.columns
        else [at for at in others.values() if find_fields([names[at]], {}).keys() == {"text"}]
    )
    return Layout(fields, list(others.items()), not _OF_PAGES.isdisjoint(names), is_part, spare)
