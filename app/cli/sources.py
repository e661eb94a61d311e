"""What `serow status` says of the watched sources."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from rich.text import Text

from serow.app.cli.terminal import plain
from serow.store.sources import SourceHealth

SHOWN_GAPS = 3


def source_notes(sources: Sequence[SourceHealth]) -> Iterator[Text]:
    if sources:
        well = sum(one.state in ("ok", "new") for one in sources)
        yield plain(f"Sources: {well} of {len(sources)} in good order.")
    for one in sources:
        if one.state == "broken":
            yield plain(f"{one.name} is broken (last read: {_when(one.answered_at)}). {one.error}", "red")
        elif one.state == "silent":
            yield plain(f"{one.name} is silent (last had news: {_when(one.news_at)}).", "yellow")
        elif one.state == "overdue":
            yield plain(f"{one.name} is overdue (last polled: {_when(one.polled_at)}).", "yellow")
        for start, end in one.gaps[-SHOWN_GAPS:]:
            yield plain(f"{one.name} may have had articles from {start} to {end} that were missed.", "yellow")


def _when(moment: float | None) -> str:
    return "never" if moment is None else f"{datetime.fromtimestamp(moment):%Y-%m-%d %H:%M}"
