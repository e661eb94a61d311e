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
