"""Keeping PostgreSQL's planner abreast of tables that grow faster than autovacuum visits them."""

from sqlalchemy import Connection, text

GROWTH = 4

_GROWING = "work, answers, outcomes, slips, screen_scores, likenesses, likeness_bands"
_OUTGROWN = text(
    f"SELECT relname FROM pg_class WHERE oid = ANY ('{{{_GROWING}}}'::regclass[]) "
    "AND pg_relation_size(oid) / 8192 > :growth * (relpages + 4)"
).bindparams(growth=GROWTH)


def refresh_statistics(connection: Connection) -> None:
    """A plan made for an empty table reads all of it, for each chunk, until the table is analysed."""
    for name in connection.scalars(_OUTGROWN).all():
        connection.exec_driver_sql(f"ANALYZE (SKIP_LOCKED) {name}")
