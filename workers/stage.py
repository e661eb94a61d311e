"""One stage over one chunk: claim it, ask what is still open, and release it."""

import logging
from collections.abc import Mapping, Sequence

from serow.engines.interface import Engine
from serow.pipeline.articles import content_digest
from serow.pipeline.errors import Blocked, Hopeless, Postponed, SerowError, Trouble
from serow.pipeline.questions import Answer, Question
from serow.pipeline.sentences import lead
from serow.pipeline.stages import AnswerKey, Plan, Verdict
from serow.pipeline.topics import STAGES, Stage
from serow.store import leases
from serow.store.answers import answers_of_chunk, load_answers
from serow.store.jobs import Job, save_plan
from serow.store.leases import Item
from serow.workers.desk import ChunkDesk
from serow.workers.patience import OUTAGES
from serow.workers.runtime import Runtime

log = logging.getLogger(__name__)

Leaving = list[tuple[Item, Verdict | Trouble]]


def work_on(runtime: Runtime, chunk_id: int, stage: Stage) -> tuple[int, int]:
    """Returns how many items the chunk had, and how many of them go on to the next stage."""
    with runtime.claim(chunk_id, stage) as desk:
        if desk is None:
            return 0, 0
        jobs = runtime.jobs(desk.lease.run_id)
        leaving: Leaving = []
        staying = 0
        try:
            if desk.is_open:
                jobs = _prepared(runtime, desk, jobs)
                leaving, staying = _advance(runtime, desk, jobs, stage)
        except OUTAGES:
            raise
        except Exception as error:
            trouble = _as_trouble(error)
            items = runtime.sql.read(leases.load_items, chunk_id, with_text=False)
            leaving = [(item, trouble) for item in items]
        next_stage = STAGES[STAGES.index(stage) + 1] if staying else None
        held = runtime.sql.write(leases.release, desk.lease, jobs, leaving, next_stage)
        return len(leaving) + staying, staying if held else 0


def _as_trouble(error: Exception) -> Trouble:
    """What stops a whole chunk is no one article's fault, so it fails none."""
    if isinstance(error, Postponed | Blocked):
        return error
    if isinstance(error, SerowError):
        return Blocked("setup", str(error))
    log.error("A stage broke down", exc_info=error)
    return Blocked(
        "bug", f"Serow met an unexpected {type(error).__name__}. The worker's log has the details."
    )


def _prepared(runtime: Runtime, desk: ChunkDesk, jobs: Mapping[int, Job]) -> Mapping[int, Job]:
    desk.payers = {job.topic.name: job.id for job in jobs.values()}
    unprepared = [job for job in jobs.values() if not job.plan]
    for job in unprepared:
        examples = job.topic.examples + job.topic.user_examples
        desk.answers |= runtime.sql.read(
            load_answers, {content_digest(one.title, one.text) for one in examples}
        )
        engine = runtime.engine(job.options)
        topic = runtime.loop.run(desk.attend(engine.prepare(job.topic, desk)))
        stages = STAGES[:1] if job.options.summaries_only else STAGES
        runtime.sql.write(
            save_plan, job.id, Plan(topic, {one: engine.signature(one, topic) for one in stages})
        )
    return runtime.jobs(desk.lease.run_id) if unprepared else jobs


def _advance(runtime: Runtime, desk: ChunkDesk, jobs: Mapping[int, Job], stage: Stage) -> tuple[Leaving, int]:
    """Returns the items that leave the chunk, with a verdict or in trouble, and the number that stay."""
    options = next(iter(jobs.values())).options
    engine, chunk_id = runtime.engine(options), desk.lease.chunk_id
    plans = {job.id: job.plan for job in jobs.values() if job.plan}
    items = runtime.sql.read(leases.load_items, chunk_id, stage == "summarize" or engine.reads_text(stage))
    desk.answers |= runtime.sql.read(answers_of_chunk, chunk_id)

    def next_step(item: Item) -> Question | Verdict | Trouble:
        if item.deaths >= leases.MOST_DEATHS:
            return Hopeless("crash", "Its worker died twice while working on nothing else.")
        step = plans[item.job_id].next_step(item.content, item.title, item.text or "", desk.answers)
        if item.text is None and isinstance(step, Question) and step.stage == stage:
            return Hopeless("pruned", "Its text has been pruned. Read the article in again.")
        return step

    steps = [next_step(item) for item in items]
    # Twins, and topics that share a summary, ask once.
    questions = {
        (step.content, step.key): step for step in steps if isinstance(step, Question) and step.stage == stage
    }
    desk.model, desk.unanswered = options.model, len(questions)
    runtime.wake.set()
    troubles = (
        runtime.loop.run(desk.attend(_ask(engine, list(questions.values()), desk))) if questions else {}
    )

    leaving: Leaving = []
    for item, step in zip(items, steps, strict=True):
        outcome = step
        if isinstance(step, Question) and step.stage == stage:
            outcome = troubles.get((step.content, step.key)) or next_step(item)
        if not isinstance(outcome, Question):
            leaving.append((item, outcome))
        elif STAGES.index(outcome.stage) <= STAGES.index(stage):
            leaving.append((item, Postponed("overtaken", "An earlier answer has changed.")))
    return leaving, len(items) - len(leaving)


async def _ask(engine: Engine, questions: Sequence[Question], desk: ChunkDesk) -> dict[AnswerKey, Trouble]:
    """Answers reach the desk as they arrive; only the troubles are returned."""
    for question in questions:
        if question.stage == "summarize" and not (question.topic.summarize and question.text):
            desk.keep(question, Answer(lead(question.text)))
    asked = [question for question in questions if not desk.recall(question)]
    outcomes = await engine.answer(asked, desk) if asked else []
    return {
        (question.content, question.key): outcome
        for question, outcome in zip(asked, outcomes, strict=True)
        if isinstance(outcome, Trouble)
    }
