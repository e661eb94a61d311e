"""Bringing a database to the current format version."""

import logging
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection, inspect, select

from serow.pipeline.errors import SerowError
from serow.store.schema import alembic_version

if TYPE_CHECKING:
    from serow.store.database import Database

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parent / "migrations"
# Read from the files' names, so that opening a current database need not import Alembic.
VERSIONS = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
MIGRATION_LOCK = 0x5E20


def upgrade(database: "Database") -> None:
    with database.read() as connection:
        if _version(connection, database) == VERSIONS[-1]:
            return
        if database.path:
            connection.exec_driver_sql("PRAGMA page_size = 8192")
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
    with database.write() as connection:
        if not database.path:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
            if not inspect(connection).has_schema("serow"):
                connection.exec_driver_sql("CREATE SCHEMA serow")
        found = _version(connection, database)
        if not found:
            from serow.store.creation import create

            create(connection, VERSIONS[-1])
        if found in (None, VERSIONS[-1]):
            return
        if database.path:
            backup = database.path.with_name(f"{database.path.name}.before-{VERSIONS[-1]}")
            log.warning("Upgrading the database. A copy of it as it was is in %s", backup)
            copy_sqlite(database.path, backup)
        migrate(connection, "head")


def migrate(connection: Connection, version: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, version)


def copy_sqlite(source: Path, target: Path) -> None:
    """A consistent copy, even while others write. It takes the target's name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(partial)) as copy:
            original.backup(copy)
        partial.replace(target)
    except sqlite3.Error as error:
        raise SerowError(f"Cannot copy the database to {target}: {error}.") from None
    finally:
        partial.unlink(missing_ok=True)


def _version(connection: Connection, database: "Database") -> str | None:
    tables = inspect(connection).get_table_names(None if database.path else "serow")
    if not tables:
        return None
    version = connection.scalar(select(alembic_version)) if {"alembic_version", "work"} <= {*tables} else None
    if version is None:
        raise SerowError(f"{database} holds another program's tables. Give Serow its own --db.")
    if version not in VERSIONS:
        raise SerowError(
            f"{database} was written by a newer Serow (format {version}; this one reads up to "
            f"{VERSIONS[-1]}). Upgrade Serow. The database has not been changed."
        )
    return str(version)
