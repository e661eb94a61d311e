"""A topic: describing it, seeing what to expect of it, and teaching it with reviews."""

from functools import partial

from aiohttp import web
from msgspec import Struct

from serow.app import lessons, own_topics
from serow.app.reviews import standing
from serow.app.web.pages.running import run_feed, uploaded_work
from serow.app.web.visits import Routes, Visit, see
from serow.app.web.work import Work, asking_of, begin, models
from serow.pipeline.errors import SerowError
from serow.pipeline.topic_files import topic_toml
from serow.producer.judged import JudgedArticles
from serow.producer.skimming import Skim
from serow.store.desk_topics import described, last_uses, runs_to_show
from serow.store.status import run_statuses


class Description(Struct):
    name: str = ""
    wanted: str = ""
    unwanted: str = ""


class Balance(Struct):
    miss_less: bool
    back: str = ""


def overview(visit: Visit) -> web.Response:
    topic, errands = visit.topic, visit.site.errands
    plain, accepted = own_topics.split_accepted(visit.database, topic)
    with visit.database.read() as connection:
        found, use = standing(connection, topic.name), last_uses(connection).get(topic.name)
        is_own = topic.name in described(connection)
        runs = run_statuses(connection, runs_to_show(connection, 5))
    return visit.page(
        "topic.html",
        settings={early: found.quality(early) for early in (False, True)},
        is_own=is_own,
        accepted=len(accepted),
        is_stale=bool(use and use.version != own_topics.taught(plain, accepted).version),
        runs=[run for run in runs if topic.name in run.topics and run.state in ("running", "paused")],
        errands={name: one for name, one in list(errands.items()) if name.startswith("run ")},
        lesson=errands.get(_lesson_name(visit)),
        models=models(visit),
    )


def blank(visit: Visit) -> web.Response:
    return visit.page("new_topic.html", written=Description(), problem=None)


def create(visit: Visit) -> web.Response:
    written = visit.read(Description)
    try:
        topic = own_topics.describe_topic(visit.database, written.name, written.wanted, written.unwanted)
    except SerowError as problem:
        return visit.page("new_topic.html", 400, written=written, problem=problem)
    return see(visit.link("/topic", topic=topic.name))


def reword(visit: Visit) -> web.Response:
    written = visit.read(Description)
    own_topics.describe_topic(
        visit.database, visit.topic.name, written.wanted, written.unwanted, is_new=False
    )
    return see(visit.link("/topic"))


def upload(visit: Visit) -> web.Response:
    return begin(visit, uploaded_work(visit, visit.link("/topic")))


def balance(visit: Visit) -> web.Response:
    chosen = visit.read(Balance)
    own_topics.set_miss_less(visit.database, visit.topic.name, chosen.miss_less)
    return see(visit.link("/missing" if chosen.back == "/missing" else "/topic"))


def try_reviews(visit: Visit) -> web.Response:
    rows = lessons.reviewed_rows(visit.serow, visit.topic)
    # Each article is asked about twice. Its summary is bought once, so this errs on the high side.
    articles = partial(Skim, [row.article for row in rows], 2 * len(rows), True)
    attempt, title = partial(lessons.try_lesson, visit.serow, rows=rows), "Testing your reviews as examples"
    work = Work(_lesson_name(visit), title, asking_of(visit), attempt, articles, f"{visit.link('/topic')}#learn")
    return begin(visit, work._replace(examples=[row.example for row in rows]))


def decide(visit: Visit) -> web.Response:
    site, errand = visit.site, visit.site.errands.get(_lesson_name(visit))
    if not (errand and errand.is_over):
        raise SerowError("There is no finished test to decide on. Test your reviews again.")
    if "accept" in visit.fields and errand.outcome:
        own_topics.accept_examples(visit.database, visit.topic.name, errand.outcome.examples)
        # Starting the watch again would end a pause.
        if not any(run.inputs == "watch" and run.state == "paused" for run in visit.serow.runs()):
            site.rewatch.set()
    site.errands.pop(_lesson_name(visit), None)
    return see(f"{visit.link('/topic')}#learn")


def relabel(visit: Visit) -> web.Response:
    feed = JudgedArticles(visit.database, visit.topic.name)
    attempt = partial(run_feed, visit.site, feed)
    return begin(
        visit, Work(f"run {feed.name}", feed.name, asking_of(visit), attempt, feed.skim, visit.link("/topic"))
    )


def as_file(visit: Visit) -> web.Response:
    text = topic_toml(own_topics.with_accepted(visit.database, visit.topic))
    headers = {"Content-Disposition": 'attachment; filename="topic.toml"'}
    return web.Response(text=text, content_type="application/toml", headers=headers)


def _lesson_name(visit: Visit) -> str:
    return f"lesson {visit.topic.name}"


routes: Routes = {
    "GET /topic": overview,
    "GET /topic.toml": as_file,
    "GET /topics/new": blank,
    "POST /topics": create,
    "POST /topic/wording": reword,
    "POST /topic/articles": upload,
    "POST /topic/balance": balance,
    "POST /topic/lesson": try_reviews,
    "POST /topic/decision": decide,
    "POST /topic/relabel": relabel,
}
