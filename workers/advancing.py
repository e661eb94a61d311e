"""Taking a chunk's items one stage further: what each must still ask, and where it goes from there."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress

from serow.pipeline.errors import Hopeless, Postponed, Trouble
from serow.pipeline.questions import Answer, Question
from serow.pipeline.sentences import lead
from serow.pipeline.stages import AnswerKey, Verdict
from serow.pipeline.topics import STAGES, Stage
from serow.store import chunks, leases
from serow.store.answers import answers_of_chunk
from serow.store.jobs import Job
from serow.store.leases import Item, Parting
from serow.workers.desk import ChunkDesk
from serow.workers.runtime import Runtime

# Where one item in so many, or fewer, holds up the rest, those go ahead after this long.
STRAGGLING_ONE_IN, STRAGGLING_SECONDS = 8, 2.0

Publish = Callable[[chunks.Chunk, bool], None]
"""Sends a chunk on its way, urgently or not."""
Troubles = Mapping[AnswerKey, Trouble]


class Advance:
    def __init__(self, runtime: Runtime, desk: ChunkDesk, jobs: Mapping[int, Job], stage: Stage) -> None:
        self._runtime, self._desk, self._jobs, self._stage = runtime, desk, jobs, stage
        self._plans = {job.id: job.plan for job in jobs.values() if job.plan}
        options, chunk_id = next(iter(jobs.values())).options, desk.lease.chunk_id
        self._engine, desk.model = runtime.engine(options), options.model
        needs_texts = stage == "summarize" or self._engine.reads_text(stage)
        self._items = runtime.sql.read(leases.load_items, chunk_id, needs_texts)
        if needs_texts and self._items:
            runtime.usual_characters = sum(len(one.text or "") for one in self._items) // len(self._items)
        desk.answers |= runtime.sql.read(answers_of_chunk, chunk_id)
        self._steps = {item.id: self._next_step(item) for item in self._items}
        self._asks = {
            at: step for at, step in self._steps.items() if isinstance(step, Question) and step.stage == stage
        }

    def run(self, publish: Publish) -> Parting:
        # Twins, and topics that share a summary, ask once.
        questions = list({(one.content, one.key): one for one in self._asks.values()}.values())
        self._desk.unanswered = len(questions)
        self._runtime.wake.set()
        troubles: Troubles = {}
        if questions:
            asking = self._runtime.loop.start(self._desk.attend(self._ask(questions)))
            troubles = self._wait(asking, publish)
        return self._part(self._items, troubles)

    def _next_step(self, item: Item) -> Question | Verdict | Trouble:
        if item.deaths >= leases.MOST_DEATHS:
            return Hopeless("crash", "Its worker died twice while working on nothing else.")
        step = self._plans[item.job_id].next_step(
            item.content, item.title, item.text or "", self._desk.answers
        )
        if item.text is None and isinstance(step, Question) and step.stage == self._stage:
            return Hopeless("pruned", "Its text has been pruned. Read the article in again.")
        return step

    async def _ask(self, questions: Sequence[Question]) -> Troubles:
        """Answers reach the desk as they arrive; only the troubles are returned."""
        desk = self._desk
        for question in questions:
            if question.stage == "summarize" and not (question.topic.summarize and question.text):
                desk.keep(question, Answer(lead(question.text)))
        asked = [question for question in questions if not desk.recall(question)]
        outcomes = await self._engine.answer(asked, desk) if asked else []
        return {
            (question.content, question.key): outcome
            for question, outcome in zip(asked, outcomes, strict=True)
            if isinstance(outcome, Trouble)
        }

    def _wait(self, asking: Future[Troubles], publish: Publish) -> Troubles:
        try:
            while not wait([asking], STRAGGLING_SECONDS).done:
                self._leave_stragglers_behind(publish)
        finally:
            wait([asking])
        return asking.result()

    def _leave_stragglers_behind(self, publish: Publish) -> None:
        desk = self._desk
        slow = {one.content for one in self._asks.values() if not desk.recall(one)}
        stragglers = [item for item in self._items if item.content in slow]
        are_few = 0 < len(stragglers) * STRAGGLING_ONE_IN <= len(self._items)
        if are_few and desk.is_open and self._runtime.has_thread_for(desk.priority):
            parting = self._part([item for item in self._items if item.content not in slow], {})
            self._runtime.loop.run(desk.stored())
            if ahead := self._runtime.sql.write(chunks.split, desk.lease, self._jobs, parting):
                # What cannot be published is due again, and the dispatcher says why.
                with suppress(Exception):
                    publish(ahead, desk.priority > 0)
            self._items = stragglers

    def _part(self, items: Sequence[Item], troubles: Troubles) -> Parting:
        leaving, going, at = [], [], STAGES.index(self._stage)
        for item in items:
            step = self._steps[item.id]
            if ask := self._asks.get(item.id):
                step = troubles.get((ask.content, ask.key)) or self._next_step(item)
            if not isinstance(step, Question):
                leaving.append((item, step))
            elif STAGES.index(step.stage) <= at:
                leaving.append((item, Postponed("overtaken", "An earlier answer has changed.")))
            else:
                going.append(item)
        return Parting(leaving, going, STAGES[at + 1] if going else None)
