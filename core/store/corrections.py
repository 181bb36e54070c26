"""The labels that users have put right, in SQLite."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from json import dumps, loads
from pathlib import Path
from typing import Any

from jinlin.core.errors import InputError
from jinlin.core.store.home import data_folder
from jinlin.core.store.migration import FORMAT, upgrade
from jinlin.core.store.source import Source, SourceKind

_WAIT_SECONDS = 15
_FIELDS = "kind, path, sheet, sheets, checksum, example, label_column, label, made"
_SELECT = f"SELECT id, {_FIELDS} FROM corrections WHERE path = coalesce(?, path) ORDER BY id"
_DELETE = "DELETE FROM corrections WHERE id = ?"
_INSERT = f"INSERT INTO corrections ({_FIELDS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"


@dataclass(frozen=True)
class Correction:
    id: int
    kind: SourceKind
    source: Source
    example: dict[str, Any]  # a table's {column: value}, or an article's {"name", "text"}
    label_column: str | None  # None for an article, and for what format 1 stored
    label: str
    made: str


def store_path() -> Path:
    return data_folder() / "corrections.sqlite"


def corrections_for(source: Source | None, required: bool = False) -> list[Correction]:
    """Oldest first. None gives those of every source. With `required`, finding none is an error."""
    with _connection() as store:
        if store.execute("PRAGMA user_version").fetchone() == (FORMAT,):
            return _select(store, source, required)
        # Upgrading the file has to wait for every other reader. A copy in memory waits for none.
        with closing(sqlite3.connect(":memory:")) as copy:
            store.backup(copy)
            upgrade(copy, store_path())
            corrections = _select(copy, source, required)
    if store_path().exists():
        with suppress(InputError), _transaction(wait=0):
            pass
    return corrections


def add_correction(
    kind: SourceKind, source: Source, example: dict[str, Any], label: str, label_column: str | None = None
) -> None:
    made = datetime.now(UTC).isoformat(timespec="seconds")
    row = (kind, source.path, source.sheet, dumps(source.sheets), source.checksum, dumps(example))
    with _transaction(create=True) as store:
        store.execute(_INSERT, (*row, label_column, label, made))


def undo_correction(source: Source | None) -> Correction:
    """Removes the latest one, and returns it."""
    with _transaction() as store:
        latest = _select(store, source, required=True)[-1]
        store.execute(_DELETE, (latest.id,))
    return latest


def forget_corrections(source: Source) -> int:
    with _transaction() as store:
        found = _select(store, source, required=True)
        # A sheet and its copy may both have inherited these, so they go only by their own name.
        if inherited := [each.source for each in found if source.sheet not in (None, each.source.sheet)]:
            raise InputError("corrections_inherited", source=inherited[0])
        return store.executemany(_DELETE, [(each.id,) for each in found]).rowcount


def move_corrections(source: Source, target: Source) -> int:
    """A folder takes with it the tables and libraries that are inside it."""
    with _transaction() as store:
        inside = [each for each in _select(store, None) if each.source.path.startswith(source.path + os.sep)]
        moved = _select(store, source, required=not inside) + inside
        for each in moved:
            path = target.path + each.source.path.removeprefix(source.path)
            row = (path, target.sheet or each.source.sheet, each.id)
            store.execute("UPDATE corrections SET path = ?, sheet = ? WHERE id = ?", row)
    return len(moved)


def _select(store: sqlite3.Connection, source: Source | None, required: bool = False) -> list[Correction]:
    rows = store.execute(_SELECT, (source and source.path,))
    stored = (
        Correction(id, SourceKind(kind), Source(path, sheet, loads(sheets), crc), loads(example), *rest)
        for id, kind, path, sheet, sheets, crc, example, *rest in rows
    )
    corrections = [each for each in stored if not source or source.covers(each.source)]
    if required and not corrections:
        raise InputError("no_corrections_for", path=source) if source else InputError("no_corrections")
    return corrections


@contextmanager
def _transaction(create: bool = False, wait: float = _WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    """It excludes other writers, and begins by bringing the store up to the current format."""
    with _connection(create, wait) as store:
        store.execute("PRAGMA secure_delete = ON")  # forgotten text leaves the file
        store.execute("BEGIN IMMEDIATE")
        upgrade(store, store_path())
        yield store
        store.execute("COMMIT")


@contextmanager
def _connection(create: bool = False, wait: float = _WAIT_SECONDS) -> Iterator[sqlite3.Connection]:
    """Only the first correction creates the file."""
    path = store_path()
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds whole articles and cases
        place = path if path.exists() else ":memory:"
        with closing(sqlite3.connect(place, timeout=wait, isolation_level=None)) as store:
            yield store
    except (OSError, sqlite3.OperationalError) as error:
        raise InputError("store_unusable", path=path, cause=str(error)) from error
    except (sqlite3.DatabaseError, ValueError) as error:
        raise InputError("store_damaged", path=path) from error
