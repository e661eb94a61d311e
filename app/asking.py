"""What a run asks, and of whom: from the caller's keywords to topics and options."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from msgspec.structs import replace

from serow.app.own_topics import standing_topic
from serow.engines.finetuned import pinned
from serow.pipeline.errors import SerowError
from serow.pipeline.options import RunOptions
from serow.pipeline.topic_files import load_topic
from serow.pipeline.topics import Topic
from serow.producer.examples import read_labelled
from serow.producer.inputs import Input, ReadOptions
from serow.store.database import Database
from serow.workers.settings import Settings

TopicName = str | Path | Topic


class AskingKeywords(TypedDict, total=False):
    """The same choices as the command line's flags. What is left out comes from the settings or the topic."""

    topic: TopicName | Sequence[TopicName]
    model: str
    examples: Input
    shots: int
    summarize: bool
    explain: bool
    reflect: bool
    priority: int
    parameters: dict[str, Any]
    trial: bool


class Asking(NamedTuple):
    topics: list[Topic]
    options: RunOptions
    priority: int


def resolve(
    keywords: AskingKeywords,
    settings: Settings,
    reading: ReadOptions | None = None,
    database: Database | None = None,
) -> Asking:
    """With a database, a name may also mean a topic that was described or taught on the review page."""
    if unknown := keywords.keys() - AskingKeywords.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {unknown.pop()!r}")
    named = keywords.get("topic") or settings.topic
    names = [named] if isinstance(named, TopicName) else named
    load = partial(standing_topic, database, learned=not keywords.get("trial")) if database else load_topic
    loaded = [name if isinstance(name, Topic) else load(name) for name in names]
    topics = {topic.version: _adjusted(topic, keywords, reading or ReadOptions()) for topic in loaded}
    if len({topic.name for topic in loaded}) < len(topics):
        raise SerowError("Two of these topics have the same name. Give each its own `name`.")
    options = RunOptions(
        model=pinned(keywords.get("model") or settings.model),
        parameters=keywords.get("parameters", settings.parameters),
        trial=keywords.get("trial", False),
    )
    if options.is_local:
        options = replace(options, parameters={})
    return Asking(list(topics.values()), options, keywords.get("priority", 0))


def _adjusted(topic: Topic, keywords: AskingKeywords, reading: ReadOptions) -> Topic:
    if "examples" in keywords:
        labelled = read_labelled(keywords["examples"], topic, ReadOptions(columns=reading.columns))
        topic = replace(topic, user_examples=tuple(example for _, example in labelled))
    return replace(
        topic,
        shots=keywords.get("shots", topic.shots),
        summarize=keywords.get("summarize", topic.summarize),
        explain=keywords.get("explain", topic.explain),
        reflect=(topic.reflect or topic.wanted) if keywords.get("reflect", bool(topic.reflect)) else (),
    )
