"""The floor of cost: a bare loop that appends to a file, and survives nothing."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import aiohttp
import msgspec
import uvloop
from method import ARTICLES, IN_FLIGHT, KEY, URL, Row, label


async def main() -> None:
    headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
    async with aiohttp.ClientSession(headers=headers, connector=aiohttp.TCPConnector(limit=0)) as session:

        async def ask(body: Row) -> str:
            async with session.post(f"{URL}/chat/completions", data=msgspec.json.encode(body)) as response:
                return msgspec.json.decode(await response.read())["choices"][0]["message"]["content"]

        async def work(lines: Iterator[bytes]) -> None:
            for line in lines:
                results.write(msgspec.json.encode(await label(msgspec.json.decode(line), ask)) + b"\n")

        with ARTICLES.open("rb") as lines, Path("results.jsonl").open("wb") as results:
            await asyncio.gather(*(work(lines) for _ in range(IN_FLIGHT)))


uvloop.run(main())
