"""Starting work from a page. Free work starts at once; paid work waits behind its estimate."""

from collections.abc import Callable
from typing import Any, NamedTuple

from aiohttp import web
from msgspec import Struct

from serow.app.asking import Asking, AskingKeywords
from serow.app.estimating import Estimate, estimate
from serow.app.own_topics import with_accepted
from serow.app.web.visits import Visit, see
from serow.engines.finetuned import PREFIX, unpinned
from serow.pipeline.errors import SerowError
from serow.pipeline.limits import Dollars
from serow.producer.inputs import Input, ReadOptions
from serow.store.desk_topics import last_use


class Cap(Struct):
    max_cost: Dollars | None = None


class Work(NamedTuple):
    name: str
    """Of its errand."""
    title: str
    asking: Asking
    carry_out: Callable[[Asking], Any]
    estimate: Callable[[Asking], Estimate]
    page: str
    """Where its progress shows."""


def estimator(
    visit: Visit, articles: Input, reading: ReadOptions | None = None
) -> Callable[[Asking], Estimate]:
    return lambda asking: estimate(
        visit.serow, [articles], asking, reading or ReadOptions(fetch=False), 0, None
    )


def models(visit: Visit) -> list[str]:
    """Those that need no typing: the topic's last one first, then the settings' and the free ones."""
    name = visit.topic.name
    with visit.database.read() as connection:
        use = last_use(connection, name)
    last = [str(unpinned(use.model)[0]) if use.model.startswith(PREFIX) else use.model] if use else []
    return list(dict.fromkeys([*last, visit.serow.settings.model, "local", "local:ngrams"]))


def asking_of(visit: Visit) -> Asking:
    model = visit.fields.get("model", "").strip() or models(visit)[0]
    asking = visit.serow.resolve(
        AskingKeywords(topic=with_accepted(visit.database, visit.topic), model=model)
    )
    # Such a name makes the server download a model or read a folder, which is not a visitor's to choose.
    if asking.options.is_local and model not in models(visit):
        raise SerowError(f"To use {model[:80]} here, start the server with it as `model` in serow.toml.")
    return asking


def begin(visit: Visit, work: Work) -> web.Response:
    if work.asking.options.is_local:
        return _start(visit, work)
    expected = work.estimate(work.asking)
    return visit.page("estimate.html", work=work, estimate=expected, ticket=visit.site.offer(work))


def consent(visit: Visit) -> web.Response:
    cap = visit.read(Cap).max_cost
    if not (work := visit.site.offers.pop(visit.fields.get("ticket", ""), None)):
        raise SerowError("This estimate has been used or has expired. Look under Runs, or start again.")
    return _start(visit, work._replace(asking=work.asking._replace(max_cost=cap)))


def _start(visit: Visit, work: Work) -> web.Response:
    visit.site.start(work.name, work.title, lambda: work.carry_out(work.asking))
    return see(work.page)
