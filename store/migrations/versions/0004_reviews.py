"""Reviews, the catalogue that pages read, digests' readers, and a `results` view that heeds reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

RESULTS = """
CREATE VIEW results AS
SELECT a.public_id AS id, a.url, a.title, a.published, a.source, a.language, o.topic,
       CASE WHEN r.label IS NULL THEN o.status ELSE 'done' END AS status,
       COALESCE(r.label, o.label) AS label, r.label AS review, r.note AS review_note,
       o.confidence, o.summary, o.explanation, o.error, o.label AS model_label, o.label_before_reflection,
       o.model, j.run_id AS run, o.subject AS serow_id, o.change,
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
        "desk_topics",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("miss_less", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("definition", sa.Text(), nullable=True),
        sa.Column("examples", sa.Text(), nullable=True),
        sa.Column("retired", sa.Text(), nullable=True),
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
        sa.Column("error", sa.Text(), nullable=True),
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
        sa.Column("story", sa.BigInteger(), nullable=True),
        sa.Column("labelled", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("turned", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("early_turned", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("key"),
    )
    op.create_index("entries_lots", "entries", ["topic", "stratum", "reviewed", "lot", "key"], unique=False)
    op.create_index("entries_once", "entries", ["subject", "topic"], unique=True)
    op.create_index(
        "entries_story",
        "entries",
        ["story"],
        unique=False,
        sqlite_where=sa.text("story IS NOT NULL"),
        postgresql_where=sa.text("story IS NOT NULL"),
    )
    op.create_table(
        "reviews",
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("subject", sa.BigInteger(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("is_positive", sa.Boolean(), nullable=False),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("stratum", sa.Text(), nullable=False),
        sa.Column("judge", sa.Text(), nullable=False),
        sa.Column("drawn_from", sa.Text(), nullable=True),
        sa.Column("reviewed_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("topic", "subject"),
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

    dialect = op.get_bind().dialect.name
    for statement in SEARCH[dialect]:
        op.execute(statement)
    op.execute("INSERT INTO counters (name) VALUES ('catalogued')")
    iso = ISO_TIME[dialect].format
    op.execute("DROP VIEW results")
    op.execute(RESULTS.format(decided_at=iso("o.decided_at"), reviewed_at=iso("r.reviewed_at")))
