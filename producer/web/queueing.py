"""Taking articles into a run: whole ones at once, and links and teasers by way of their pages."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from serow.pipeline.articles import Article, article_key
from serow.pipeline.digests import digest
from serow.producer.options import ReadOptions
from serow.producer.records import Tally
from serow.store.articles import admit
from serow.store.fetches import Link, add_fetches, lock_run
from serow.store.lanes import skip_known
from serow.store.runs import as_json


def take_in(
    connection: Connection,
    run_id: int,
    articles: Sequence[Article],
    options: ReadOptions,
    origin: str | None,
    are_edits: bool = False,
) -> Tally:
    """`origin` is that of the web source that listed them, and None for the user's own files.

    With `are_edits`, the source says that they have changed, so their pages are fetched again.
    """
    options = replace(options, refetch=True) if are_edits else options
    whole = [one for one in articles if not (one.partial and options.fetch)]
    teasers = [one for one in articles if one.partial and options.fetch]
    if teasers:
        lock_run(connection, run_id)
    new, links = sum(one.is_new for one in admit(connection, run_id, whole)) if whole else 0, 0
    # A stored version would get past the filters that wait for the page.
    is_filtered = options.keywords or options.languages or options.since or options.until
    if teasers and not (is_filtered or options.refetch):
        teasers = skip_known(connection, run_id, teasers)
    if teasers:
        links = add_fetches(
            connection, run_id, _links(teasers, edition_key if are_edits else _key), as_json(options), origin
        )
    return Tally(new=new, links=links, known=len(articles) - new - links)


def edition_key(entry: Article) -> bytes:
    """Changes with an entry's words, and with the dates by which feeds and sitemaps tell of an edit."""
    return digest(article_key(entry), entry.published, *map(entry.extra.get, ("updated", "date_modified")))


def _links(teasers: Sequence[Article], key: Callable[[Article], bytes]) -> list[Link]:
    from serow.producer.web.addresses import lane_name, page_key

    return [
        Link(key(one), page_key(one.url or ""), lane_name(one.url or ""), as_json(one)) for one in teasers
    ]


def _key(teaser: Article) -> bytes:
    """A page's teasers are alike, but a bare link must not stand in for one: the page may not come."""
    return (
        digest(teaser.identity, bool(teaser.title or teaser.text)) if teaser.is_page else article_key(teaser)
    )
