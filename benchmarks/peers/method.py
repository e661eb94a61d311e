"""What every peer's script shares. It reads articles.jsonl and prompts.json in the current folder."""

import json
import os
from collections.abc import Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any

MODEL, IN_FLIGHT, REPLY_TOKENS = "gpt-4o-mini", 500, 300
URL, KEY = os.environ["OPENAI_BASE_URL"], os.environ["OPENAI_API_KEY"]
ARTICLES = Path("articles.jsonl")
STAGES = ("summarize", "classify", "reflect")
RPM, TPM = (int(os.environ.get(name, 10**12)) for name in ("PEER_RPM", "PEER_TPM"))

_PROMPTS = json.loads(Path("prompts.json").read_text("utf-8"))
SCHEMA = _PROMPTS["schema"]
FORMAT = {"type": "json_schema", "json_schema": {"name": "verdict", "strict": True, "schema": SCHEMA}}

Row = dict[str, Any]


def read_articles() -> Iterator[Row]:
    with ARTICLES.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def messages(stage: str, row: Row) -> list[Row]:
    body = row["text"] if stage == "summarize" else row["summarize"]
    verdict = "\n\nThe other assistant's label: relevant" if stage == "reflect" else ""
    last = f"<article>\nTitle: {row['title']}\n\n{body}\n</article>{verdict}"
    return [*_PROMPTS["fixed"][stage], {"role": "user", "content": last}]


def request(stage: str, row: Row) -> Row:
    body = {"model": MODEL, "messages": messages(stage, row), "temperature": 0, "max_tokens": REPLY_TOKENS}
    return body if stage == "summarize" else body | {"response_format": FORMAT}


def is_due(stage: str, row: Row) -> bool:
    return stage != "reflect" or json.loads(row["classify"])["label"] == "relevant"


async def label(row: Row, ask: Callable[[Row], Awaitable[str]]) -> Row:
    for stage in STAGES:
        if is_due(stage, row):
            row[stage] = await ask(request(stage, row))
    return result(row)


def result(row: Row) -> Row:
    return {name: value for name, value in row.items() if name != "text"}


def write_results(rows: list[Row]) -> None:
    Path("results.jsonl").write_text("".join(f"{json.dumps(result(row))}\n" for row in rows))
