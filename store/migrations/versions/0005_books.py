"""Caps, budgets, holds on money, and the order of work."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for name in ("max_cost", "total_budget", "monthly_budget"):
        op.add_column("runs", sa.Column(name, sa.Double()))
    op.add_column("runs", sa.Column("ordering", sa.Text()))
    op.add_column("chunks", sa.Column("reserved", sa.Double(), server_default="0", nullable=False))
    op.add_column("work", sa.Column("rank", sa.BigInteger(), server_default="0", nullable=False))
    op.drop_index("work_waiting", "work")
    waiting = sa.text("state = 'waiting'")
    op.create_index(
        "work_waiting", "work", ["run_id", "rank", "id"], sqlite_where=waiting, postgresql_where=waiting
    )
    op.create_table(
        "holds",
        sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("month", sa.Integer(), nullable=False),
        sa.Column("usd", sa.Double(), nullable=False),
    )
    op.create_table(
        "batches",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("endpoint", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("calls", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("size", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("setbacks", sa.BigInteger(), server_default="0", nullable=False),
        sa.Column("file_id", sa.Text(), nullable=True),
        sa.Column("remote_id", sa.Text(), nullable=True),
        sa.Column("sealed_at", sa.Double(), nullable=False),
        sa.Column("changed_at", sa.Double(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "slips",
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.Column("key", sa.LargeBinary(), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("job_id", sa.BigInteger(), nullable=False),
        sa.Column("id", sa.LargeBinary(), nullable=False),
        sa.Column("place", sa.Integer(), nullable=True),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("shots", sa.Integer(), nullable=True),
        sa.Column("is_plain", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("dialect", sa.LargeBinary(), nullable=False),
        sa.Column("cap", sa.Integer(), nullable=False),
        sa.Column("worst_usd", sa.Double(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("written_at", sa.Double(), nullable=False),
        sa.Column("batch", sa.Text(), nullable=True),
        sa.Column("status", sa.Integer(), nullable=True),
        sa.Column("reply", sa.LargeBinary(), nullable=True),
        sa.Column("body", sa.LargeBinary(), nullable=True),
        sa.PrimaryKeyConstraint("content", "key", "run_id"),
    )
    op.create_table(
        "quirks",
        sa.Column("run_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("amount", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", "name"),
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
    op.create_index(
        "work_batched",
        "work",
        ["run_id", "content"],
        sqlite_where=sa.text("state = 'batched'"),
        postgresql_where=sa.text("state = 'batched'"),
    )
