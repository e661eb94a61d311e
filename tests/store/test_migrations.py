import importlib
import pkgutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, text

import serow.store
from serow.app import SerowError
from serow.store.database import Database
from serow.store.schema import metadata
from serow.store.upgrades import VERSIONS, migrate


def test_migrations_build_the_schema(db):
    for module in pkgutil.walk_packages(serow.store.__path__, "serow.store."):
        importlib.import_module(module.name)
    with Database(db).read() as connection:
        # A search index is built from what only one kind of database has, so it is not in the metadata.
        options = {"include_name": lambda name, *_: not (name or "").startswith("search_")}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_an_older_file_is_copied_and_then_migrated():
    with create_engine("sqlite:///old.db").begin() as connection:
        migrate(connection, VERSIONS[0])
        connection.execute(text("INSERT INTO topics VALUES ('v', 'kept')"))

    Database("old.db").close()

    for path, version in (("old.db", VERSIONS[-1]), (f"old.db.before-{VERSIONS[-1]}", VERSIONS[0])):
        with closing(sqlite3.connect(path)) as connection:
            assert connection.execute("SELECT * FROM alembic_version, topics").fetchall() == [
                (version, "v", "kept")
            ]


def test_a_newer_database_is_refused(db):
    with Database(db).write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SerowError, match="newer Serow"):
        Database(db)


def test_another_programs_file_is_left_alone():
    with closing(sqlite3.connect("theirs.db")) as connection:
        connection.execute("CREATE TABLE articles (body)")
    before = Path("theirs.db").read_bytes()
    with pytest.raises(SerowError, match="another program's tables"):
        Database("theirs.db")
    assert Path("theirs.db").read_bytes() == before


def test_a_file_that_is_no_database_is_named():
    Path("news.csv").write_text("title,text\n" * 200)
    with pytest.raises(SerowError, match=r"news\.csv: file is not a database"):
        Database("news.csv")


def test_a_failed_transaction_leaves_nothing(db):
    database = Database(db)
    with pytest.raises(ZeroDivisionError), database.write() as connection:
        connection.execute(text("INSERT INTO topics VALUES ('v', 'lost')"))
        raise ZeroDivisionError
    with database.read() as connection:
        assert connection.scalar(text("SELECT count(*) FROM topics")) == 0
