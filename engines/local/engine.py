"""The local engine."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from serow.engines.interface import Desk
from serow.pipeline.digests import digest
from serow.pipeline.questions import Answer, Question
from serow.pipeline.sentences import lead
from serow.pipeline.topics import Stage, Topic


class LocalEngine:
    appetite = 128

    def __init__(self, model: str) -> None:
        self._model = model
        self._classifiers: dict[str, Any] = {}

    def signature(self, stage: Stage, topic: Topic) -> bytes:
        return digest(self._model, stage, stage != "summarize" and topic.version)

    def reads_text(self, stage: Stage) -> bool:
        return True

    async def prepare(self, topic: Topic, desk: Desk) -> Topic:
        return topic

    async def answer(self, questions: Sequence[Question], desk: Desk) -> list[Answer]:
        answers = [self._answer(question) for question in questions]
        for question, answer in zip(questions, answers, strict=True):
            desk.keep(question, answer)
        return answers

    def _answer(self, question: Question) -> Answer:
        if question.stage == "summarize":
            return Answer(lead(question.text))
        topic = question.topic
        known = [*topic.labels.items(), *((one.label, f"{one.title} {one.text}") for one in topic.examples)]
        seen = _ngrams(f"{question.title} {question.text}")
        label, nearest = max(known, key=lambda pair: len(seen & _ngrams(pair[1])) / len(_ngrams(pair[1])))
        return Answer(f"It is most like: {nearest}", label)

    async def close(self) -> None:
        self._classifiers.clear()


@lru_cache(256)
def _ngrams(text: str) -> set[str]:
    return {text[at : at + 4].casefold() for at in range(len(text))}
