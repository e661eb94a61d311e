"""How quickly `serow serve` answers with many results: at rest, and while a run is writing.

The results are planted with random labels on the openings of real articles. The run is a real one.
"""

import argparse
import gzip
import json
import random
import re
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from urllib.parse import quote

from serow.app import Serow
from serow.pipeline.topic_files import topic_toml
from serow.store.catalogue import catch_up
from serow.store.results import read_counter
from tests.support.results import NO, WILDLIFE, YES, open_job, plant
from tests.support.services import Postgres, wait_until

SEROW = [sys.executable, "-m", "serow.app"]
CHARACTERS, DAYS, SOURCES, BATCH = 300, 2000, 500, 2000
FIRST_DAY = date(2020, 1, 1)
PAGES = {
    "list": "/",
    "list, every label": "/?label=*",
    "filter: source and language": "/?source=outlet+7&language=es",
    "filter: a month, years ago": "/?since=2021-03-01&until=2021-03-31",
    "filter: common, but only long ago": "/?label=*&language=ne",
    "search: the commonest word": "/?label=*&q=the",
    "search: among the found": "/?q=president",
    "search: a rare word": "/?label=*&q=wildlife",
    "search: Nepali, only long ago": "/?label=*&q=नेपाल",
    "search: common words that never meet": "/?label=*&q=the+नेपाल",
    "search: nothing": "/?label=*&q=zzzyzx",
    "review queue": "/review",
    "review queue, one week": "/review?week=2022-05-02",
    "what am I missing": "/missing",
    "coverage": "/coverage",
    "runs": "/runs",
    "API: first page": "/api/results",
    "API: from the middle": "/api/results?after={middle}&limit=500",
    "API: the rarer label": f"/api/results?label={YES}",
    "API: search": "/api/search?q=gobierno",
}


def openings(data):
    found = {}
    for language, name in (("en", "english"), ("es", "spanish"), ("ne", "nepali")):
        with gzip.open(data / "archive" / f"{name}.jsonl.gz", "rt", encoding="utf-8") as lines:
            rows = map(json.loads, lines)
            found[language] = [
                (row.get("title") or row.get("headline") or "", row["text"][:CHARACTERS]) for row in rows
            ]
    return found


def fill(serow, texts, count):
    """Nepali occurs only in the older half, so that a common match cannot be found among the newest rows."""
    dice, job = random.Random(0), open_job(serow)
    for start in range(0, count, BATCH):
        rows = []
        for number in range(start, min(start + BATCH, count)):
            language = dice.choice(["en", "en", "es", "ne" if number < count // 2 else "en"])
            title, text = dice.choice(texts[language])
            day = FIRST_DAY + timedelta(number * DAYS // count + dice.randrange(30))
            about = {
                "published": str(day),
                "source": f"outlet {dice.randrange(SOURCES)}",
                "language": language,
            }
            verdict = {"label": YES if dice.random() < 0.03 else NO, "confidence": 1 - dice.random() ** 4 / 2}
            rows.append({"id": str(number), "title": title, "text": f"{text} {number}", **about, **verdict})
        plant(serow, *rows, job=job)
    began = time.perf_counter()
    catch_up(serow.database)
    print(f"Catalogued {count / (time.perf_counter() - began):,.0f} results a second", flush=True)
    if not serow.database.path:
        with serow.database.read() as connection:
            connection.exec_driver_sql("VACUUM ANALYZE")


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen([*SEROW, *map(str, arguments)], text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def timings(address, middle, repeats):
    found = {name: [] for name in PAGES}
    for _ in range(repeats):
        for name, path in PAGES.items():
            began = time.perf_counter()
            with urllib.request.urlopen(address + quote(path.format(middle=middle), safe="/?=&*+")) as reply:
                reply.read()
            found[name].append(1000 * (time.perf_counter() - began))
    return found


def measure(db, texts, folder, options):
    with Serow(db) as serow:

        def head():
            with serow.database.read() as connection:
                return read_counter(connection, "change")

        if not head():
            fill(serow, texts, options.results)
        count = catch_up(serow.database)
        with started("serve", "--db", db, "--port", 0, stderr=subprocess.PIPE) as server:
            address = next(
                found[0] for line in server.stderr if (found := re.search(r"http://[\d.:]+", line))
            )
            timings(address, count // 2, 1)
            resting = timings(address, count // 2, options.repeats)
            asking = (
                "--db",
                db,
                "--topic",
                folder / "wildlife.toml",
                "--model",
                "local:ngrams",
                "--no-fetch",
            )
            with started("run", folder / "new.jsonl", *asking, stderr=subprocess.DEVNULL) as run:
                before, began = wait_until(lambda: (now := head()) > count and now, 300), time.perf_counter()
                writing = timings(address, count // 2, options.repeats)
                rate = (head() - before) / (time.perf_counter() - began)
                assert run.poll() is None, "the run ended before the measurement did"
    kind = "SQLite" if serow.database.path else "PostgreSQL"
    print(f"\n{kind}, {count:,} results. Milliseconds, median and worst of {options.repeats}.")
    print(f"{'':40}{'at rest':>12}   beside a run of {rate:,.0f} results a second")
    for name in PAGES:
        print(
            f"{name:40}"
            + "".join(f"{median(one[name]):6.0f}{max(one[name]):6.0f}   " for one in (resting, writing))
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--results", type=int, default=50_000, help="a million takes minutes to fill")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument(
        "--db", help="only this scratch database, which is filled if it is empty and then kept"
    )
    options = parser.parse_args()
    texts = openings(options.data)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        (folder / "wildlife.toml").write_text(topic_toml(WILDLIFE), "utf-8")
        fresh = ({"title": title, "text": f"{text} {time.time()}"} for title, text in texts["en"] * 3)
        (folder / "new.jsonl").write_text("\n".join(map(json.dumps, fresh)), "utf-8")
        places = (
            [options.db]
            if options.db
            else [folder / "desk.db", stack.enter_context(Postgres()).new_database()]
        )
        for db in places:
            measure(str(db), texts, folder, options)


if __name__ == "__main__":
    main()
