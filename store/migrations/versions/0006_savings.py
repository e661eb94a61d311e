"""The tables of screening and near-duplicates, and a `results` view that names a copy's original."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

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


def upgrade() -> None:
    op.create_table(
        "inheritances",
        sa.Column("run_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("through", sa.BigInteger(), server_default="0", nullable=False),
        sa.PrimaryKeyConstraint("run_id"),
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
        sa.Column("original_id", sa.BigInteger(), nullable=True),
        sa.Column("sketch", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("run_id", "article_id"),
    )
    op.create_index(
        "likenesses_copies",
        "likenesses",
        ["run_id", "original_id"],
        unique=False,
        sqlite_where=sa.text("original_id IS NOT NULL"),
        postgresql_where=sa.text("original_id IS NOT NULL"),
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
    op.add_column("outcomes", sa.Column("duplicate_of", sa.Text(), nullable=True))
    op.create_index(
        "work_held",
        "work",
        ["job_id", "state", "article_id"],
        unique=False,
        sqlite_where=sa.text("state IN ('unmatched', 'copy', 'unscreened')"),
        postgresql_where=sa.text("state IN ('unmatched', 'copy', 'unscreened')"),
    )

    iso = ISO_TIME[op.get_bind().dialect.name].format
    op.execute("DROP VIEW results")
    op.execute(RESULTS.format(decided_at=iso("o.decided_at"), reviewed_at=iso("r.reviewed_at")))
