"""The local engine's saved models."""

from collections.abc import Collection
from hashlib import sha256

from sqlalchemy import Column, Connection, Double, LargeBinary, Table, Text, delete, func, select

from serow.store.jobs import load_jobs
from serow.store.schema import articles, jobs, metadata, runs, work
from serow.store.sql import insert_rows, now

# Runs name their model by its hash, so its weights outlive its retirement.
models = Table(
    "models",
    metadata,
    Column("hash", Text, primary_key=True),
    # A digest of the encoder and all that the topic teaches.
    Column("lesson", LargeBinary, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("weights", LargeBinary, nullable=False),
)

# The models that new runs use.
standing_models = Table(
    "standing_models",
    metadata,
    Column("lesson", LargeBinary, primary_key=True),
    # That of the unlabelled articles that the model studied, or empty if it studied none.
    Column("language", Text, primary_key=True),
    Column("hash", Text, nullable=False),
)


def standing(connection: Connection, lesson: bytes) -> dict[str, str]:
    query = select(standing_models.c.language, standing_models.c.hash).where(
        standing_models.c.lesson == lesson
    )
    return {row.language: row.hash for row in connection.execute(query)}


def save(connection: Connection, run_id: int, lesson: bytes, language: str, weights: bytes) -> str:
    """The first model to stand wins, so that workers who learn at the same time agree."""
    name = sha256(weights).hexdigest()[:32]
    row = (name, lesson, connection.scalar(select(now(connection))), weights)
    insert_rows(
        connection, models, ("hash", "lesson", "created_at", "weights"), [row], "ON CONFLICT DO NOTHING"
    )
    # A trial's articles, such as a balanced test file, are no guide to the real ones.
    if language and load_jobs(connection, run_id)[0].options.trial:
        return name
    names = ("lesson", "language", "hash")
    insert_rows(connection, standing_models, names, [(lesson, language, name)], "ON CONFLICT DO NOTHING")
    return standing(connection, lesson)[language]


def retire(connection: Connection, names: Collection[str]) -> None:
    """Make the next runs learn afresh whatever these models were taught."""
    lessons = select(models.c.lesson).where(models.c.hash.in_(names))
    connection.execute(delete(standing_models).where(standing_models.c.lesson.in_(lessons)))


def load(connection: Connection, name: str) -> bytes:
    return bytes(connection.execute(select(models.c.weights).where(models.c.hash == name)).scalar_one())


def first_articles(connection: Connection, run_id: int, size: int) -> list[tuple[str, str]]:
    first_job = select(func.min(jobs.c.id)).where(jobs.c.run_id == run_id).scalar_subquery()
    first = (
        select(work.c.article_id).where(work.c.job_id == first_job).order_by(work.c.article_id).limit(size)
    )
    query = select(articles.c.title, articles.c.text).where(articles.c.id.in_(first)).order_by(articles.c.id)
    return [(title, text or "") for title, text in connection.execute(query)]


def seconds_reading(connection: Connection, run_id: int) -> float | None:
    """How long the run's articles have been arriving, or None once they all have."""
    is_arriving = ~runs.c.input_complete | (runs.c.awaited > 0)
    return connection.scalar(
        select(now(connection) - runs.c.created_at).where(runs.c.id == run_id, is_arriving)
    )
