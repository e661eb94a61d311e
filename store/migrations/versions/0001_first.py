"""The first format, frozen. Later changes go into migrations of their own."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
RESULTS = """
CREATE VIEW results AS
SELECT a.public_id AS id, a.url, a.title, a.published, a.source, a.language, o.topic,
       CASE WHEN r.label IS NULL THEN o.status ELSE 'done' END AS status,
       COALESCE(r.label, o.label) AS label, r.label AS review, r.note AS review_note,
       o.confidence, o.summary, o.explanation, o.error, o.label AS model_label, o.label_before_reflection,
       o.duplicate_of, o.model, j.run_id AS run, o.subject AS serow_id, o.change,
       {decided_at} AS decided_at, {reviewed_at} AS reviewed_at, a.partial, a.text, a.extra
FROM outcomes o JOIN articles a ON a.id = o.article_id JOIN jobs j ON j.id = o.job_id
LEFT JOIN reviews r ON r.topic = o.topic AND r.subject = o.subject
WHERE o.is_current
"""
ISO_TIME = {
    "sqlite": "strftime('%Y-%m-%dT%H:%M:%S+00:00', CAST({} AS INTEGER), 'unixepoch')",
    "postgresql": """to_char(timezone('UTC', to_timestamp(floor({}))), 'YYYY-MM-DD"T"HH24:MI:SS"+00:00"')""",
}
SEARCH = {
    "sqlite": [
        "CREATE VIRTUAL TABLE search_terms USING fts5(terms, tokenize=ascii, detail=none, columnsize=0)"
    ],
    "postgresql": [
        "CREATE TABLE search_terms (key BIGINT PRIMARY KEY, terms TSVECTOR NOT NULL)",
        "CREATE INDEX search_terms_gin ON search_terms USING gin (terms)",
    ],
}


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("microsecond", sa.BigInteger(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.Column("label", sa.Text()),
        sa.Column("confidence", sa.Double()),
        sa.Column("shots", sa.Integer()),
        sa.Column("prompt_tokens", sa.Integer()),
        sa.Column("reply_tokens", sa.Integer()),
        sa.Column("cached_tokens", sa.Integer()),
        sa.Column("cache_write_tokens", sa.Integer()),
        sa.Column("reasoning_tokens", sa.Integer()),
        sa.Column("cost_usd", sa.Double()),
        sa.Column("text", sa.Text()),
        sa.Column("reply", sa.Text()),
        sa.PrimaryKeyConstraint("content", "key", "microsecond"),
    )
    op.create_table(
        "articles",
        sa.Column("id", Id, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("public_id", sa.Text(), nullable=False),
        sa.Column("identity", sa.LargeBinary()),
        sa.Column("first_id", sa.BigInteger()),
        sa.Column("url", sa.Text()),
        sa.Column("published", sa.Text()),
        sa.Column("source", sa.Text()),
        sa.Column("language", sa.Text()),
        sa.Column("partial", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("added_at", sa.Double(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("extra", sa.Text()),
        sa.Column("text", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index(
        "articles_identity",
        "articles",
        ["identity"],
        sqlite_where=sa.text("identity IS NOT NULL"),
        postgresql_where=sa.text("identity IS NOT NULL"),
    )
    op.create_index("ix_articles_public_id", "articles", ["public_id"])
    op.create_table(
        "batches",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("calls", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("size", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("setbacks", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("file_id", sa.Text()),
        sa.Column("remote_id", sa.Text()),
        sa.Column("sealed_at", sa.Double(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "chunks",
        sa.Column("id", Id, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("token", sa.Text()),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.Column("reserved", sa.Double(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "desk_topics",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("miss_less", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("definition", sa.Text()),
        sa.Column("examples", sa.Text()),
        sa.Column("retired", sa.Text()),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "digest_readers",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("through", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("told_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("held_until", sa.Double(), server_default="0", nullable=False),
        sa.Column("checked_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("failures", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("error", sa.Text()),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "entries",
        sa.Column("key", Id, autoincrement=False, nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("subject", sa.BigInteger(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("early_label", sa.Text(), nullable=False),
        sa.Column("found", sa.Boolean(), nullable=False),
        sa.Column("early_found", sa.Boolean(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("stratum", sa.Text(), nullable=False),
        sa.Column("reviewed", sa.Boolean(), nullable=False),
        sa.Column("drawn_from", sa.Text(), nullable=False),
        sa.Column("lot", sa.Integer(), nullable=False),
        sa.Column("story", sa.BigInteger()),
        sa.Column("labelled", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("turned", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("early_turned", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("entries_lots", "entries", ["topic", "stratum", "reviewed", "lot", "key"])
    op.create_index("entries_once", "entries", ["subject", "topic"], unique=True)
    op.create_index(
        "entries_story",
        "entries",
        ["story"],
        sqlite_where=sa.text("story IS NOT NULL"),
        postgresql_where=sa.text("story IS NOT NULL"),
    )
    op.create_table(
        "errands",
        sa.Column("id", Id, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("origin", sa.Text()),
        sa.Column("fetched", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("partial", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("dropped", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("rejected", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("reading", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_index("ix_errands_run_id", "errands", ["run_id"])
    op.create_table(
        "fetches",
        sa.Column("id", Id, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("errand_id", sa.BigInteger(), nullable=False),
        sa.Column("page", sa.LargeBinary(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), server_default="waiting", nullable=False),
        sa.Column("due_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("attempts", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("may_pass", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("record", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "fetches_failed",
        "fetches",
        ["run_id", "id"],
        sqlite_where=sa.text("state <> 'waiting' AND record IS NOT NULL"),
        postgresql_where=sa.text("state <> 'waiting' AND record IS NOT NULL"),
    )
    op.create_index("fetches_once", "fetches", ["run_id", "key"], unique=True)
    op.create_index(
        "fetches_waiting",
        "fetches",
        ["run_id", "host", "due_at", "id"],
        sqlite_where=sa.text("state = 'waiting'"),
        postgresql_where=sa.text("state = 'waiting'"),
    )
    op.create_table(
        "holds",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("usd", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_table(
        "hosts",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("next_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "inheritances",
        sa.Column("run_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("through", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("run_id"),
    )
    op.create_table(
        "jobs",
        sa.Column("id", Id, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("plan", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("ix_jobs_run_id", "jobs", ["run_id"])
    op.create_table(
        "lanes",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("host", sa.Text(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.Column("chunk_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("run_id", "host"),
    )
    op.create_index("lanes_due", "lanes", ["run_id", "due_at"])
    op.create_index(
        "lanes_leased",
        "lanes",
        ["chunk_id"],
        sqlite_where=sa.text("chunk_id IS NOT NULL"),
        postgresql_where=sa.text("chunk_id IS NOT NULL"),
    )
    op.create_table(
        "likeness_bands",
        sa.Column("run_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("band", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("article_id", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "band"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "likenesses",
        sa.Column("run_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("article_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("original_id", sa.BigInteger()),
        sa.Column("sketch", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("run_id", "article_id"),
    )
    op.create_index(
        "likenesses_copies",
        "likenesses",
        ["run_id", "original_id"],
        sqlite_where=sa.text("original_id IS NOT NULL"),
        postgresql_where=sa.text("original_id IS NOT NULL"),
    )
    op.create_table(
        "models",
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("lesson", sa.LargeBinary(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("weights", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("hash"),
    )
    op.create_table(
        "outcomes",
        sa.Column("change", Id, autoincrement=False, nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.Column("article_id", sa.BigInteger(), nullable=False),
        sa.Column("subject", sa.BigInteger(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("is_current", sa.Boolean(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("label", sa.Text()),
        sa.Column("is_positive", sa.Boolean()),
        sa.Column("confidence", sa.Double()),
        sa.Column("label_before_reflection", sa.Text()),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("decided_at", sa.Double(), nullable=False),
        sa.Column("error", sa.Text()),
        sa.Column("explanation", sa.Text()),
        sa.Column("explanation_before_reflection", sa.Text()),
        sa.Column("summary", sa.Text()),
        sa.Column("duplicate_of", sa.Text()),
        sa.PrimaryKeyConstraint("change"),
    )
    op.create_index(
        "outcomes_current",
        "outcomes",
        ["subject", "topic"],
        unique=True,
        sqlite_where=sa.text("is_current = 1 OR is_current"),
        postgresql_where=sa.text("is_current"),
    )
    op.create_index("outcomes_of_job", "outcomes", ["job_id", "article_id"], unique=True)
    op.create_index(
        "outcomes_replaced",
        "outcomes",
        ["job_id", "article_id"],
        sqlite_where=sa.text("is_current = 0"),
        postgresql_where=sa.text("NOT is_current"),
    )
    op.create_table(
        "pages",
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("fetched_at", sa.Double(), nullable=False),
        sa.Column("article", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_table(
        "quirks",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "name"),
    )
    op.create_table(
        "reviews",
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("subject", sa.BigInteger(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("is_positive", sa.Boolean(), nullable=False),
        sa.Column("note", sa.Text()),
        sa.Column("stratum", sa.Text(), nullable=False),
        sa.Column("judge", sa.Text(), nullable=False),
        sa.Column("drawn_from", sa.Text()),
        sa.Column("reviewed_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("topic", "subject"),
    )
    op.create_table(
        "robots",
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("fetched_at", sa.Double(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("origin"),
    )
    op.create_table(
        "runs",
        sa.Column("id", Id, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("inputs", sa.Text(), nullable=False),
        sa.Column("options", sa.Text(), nullable=False),
        sa.Column("priority", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text()),
        sa.Column("input_complete", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("awaited", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("total", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("done", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("failed", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("rejected", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("position", sa.Text()),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.Column("dispatched_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("max_cost", sa.Double()),
        sa.Column("total_budget", sa.Double()),
        sa.Column("monthly_budget", sa.Double()),
        sa.Column("ordering", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "screen_scores",
        sa.Column("job_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("article_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("lot", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("job_id", "article_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "screens",
        sa.Column("job_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("screened", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("job_id"),
    )
    op.create_table(
        "sightings",
        sa.Column("source_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("source_id", "key"),
    )
    op.create_table(
        "slips",
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.LargeBinary(), nullable=False),
        sa.Column("place", sa.Integer()),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("shots", sa.Integer()),
        sa.Column("is_plain", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("dialect", sa.LargeBinary(), nullable=False),
        sa.Column("cap", sa.Integer(), nullable=False),
        sa.Column("worst_usd", sa.Double(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("written_at", sa.Double(), nullable=False),
        sa.Column("batch", sa.Text()),
        sa.Column("status", sa.Integer()),
        sa.Column("reply", sa.LargeBinary()),
        sa.Column("body", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("content", "key", "run_id"),
    )
    op.create_index("ix_slips_id", "slips", ["id"])
    op.create_index(
        "slips_of_batch",
        "slips",
        ["batch"],
        sqlite_where=sa.text("batch IS NOT NULL"),
        postgresql_where=sa.text("batch IS NOT NULL"),
    )
    op.create_index("slips_of_run", "slips", ["run_id", "batch", "size", "written_at"])
    op.create_table(
        "sources",
        sa.Column("id", Id, nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("is_watched", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("every", sa.Double(), nullable=False),
        sa.Column("silent_after", sa.Double(), nullable=False),
        sa.Column("added_at", sa.Double(), nullable=False),
        sa.Column("polled_at", sa.Double()),
        sa.Column("answered_at", sa.Double()),
        sa.Column("news_at", sa.Double()),
        sa.Column("error", sa.Text()),
        sa.Column("gaps", sa.Text(), server_default="[]", nullable=False),
        sa.Column("position", sa.Text()),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("key"),
    )
    op.create_table(
        "spending",
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("answers", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("calls", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("unpriced_calls", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("prompt_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("reply_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("cached_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("cache_write_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("reasoning_tokens", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("cost_usd", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("job_id", "stage", "month"),
    )
    op.create_table(
        "standing_models",
        sa.Column("lesson", sa.LargeBinary(), nullable=False),
        sa.Column("language", sa.Text(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("lesson", "language"),
    )
    op.create_table(
        "story_bands",
        sa.Column("band", Id, autoincrement=False, nullable=False),
        sa.Column("story", sa.BigInteger(), nullable=False),
        sa.Column("minute", sa.BigInteger(), nullable=False),
        sa.Column("sketch", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("band"),
    )
    op.create_table(
        "tallies",
        sa.Column("facet", sa.Text(), nullable=False),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("stratum", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("drawn_from", sa.Text(), nullable=False),
        sa.Column("number", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("facet", "topic", "value", "stratum", "verdict", "drawn_from"),
    )
    op.create_table(
        "topics",
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("version"),
    )
    op.create_table(
        "work",
        sa.Column("id", Id, nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.Column("article_id", sa.BigInteger(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("state", sa.Text(), server_default="waiting", nullable=False),
        sa.Column("chunk_id", sa.BigInteger()),
        sa.Column("due_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("attempts", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("deaths", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("cause", sa.Text()),
        sa.Column("rank", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "work_batched",
        "work",
        ["run_id", "content"],
        sqlite_where=sa.text("state = 'batched'"),
        postgresql_where=sa.text("state = 'batched'"),
    )
    op.create_index(
        "work_failed",
        "work",
        ["run_id", "cause"],
        sqlite_where=sa.text("state = 'failed'"),
        postgresql_where=sa.text("state = 'failed'"),
    )
    op.create_index(
        "work_held",
        "work",
        ["job_id", "state", "article_id"],
        sqlite_where=sa.text("state IN ('unmatched', 'copy', 'unscreened')"),
        postgresql_where=sa.text("state IN ('unmatched', 'copy', 'unscreened')"),
    )
    op.create_index("work_once", "work", ["job_id", "article_id"], unique=True)
    op.create_index(
        "work_taken",
        "work",
        ["chunk_id", "content"],
        sqlite_where=sa.text("chunk_id IS NOT NULL"),
        postgresql_where=sa.text("chunk_id IS NOT NULL"),
    )
    op.create_index(
        "work_waiting",
        "work",
        ["run_id", "rank", "id"],
        sqlite_where=sa.text("state = 'waiting'"),
        postgresql_where=sa.text("state = 'waiting'"),
    )
    dialect = op.get_bind().dialect.name
    for statement in SEARCH[dialect]:
        op.execute(statement)
    iso = ISO_TIME[dialect].format
    op.execute(RESULTS.format(decided_at=iso("o.decided_at"), reviewed_at=iso("r.reviewed_at")))
    op.execute("INSERT INTO counters (name) VALUES ('change'), ('dispatch'), ('catalogued')")
