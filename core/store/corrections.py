"""The labels that users have put right, in SQLite under each source's resolved path."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from jinlin.core.errors import InputError
from jinlin.core.sources.address import is_address
from jinlin.core.store.home import data_folder

SCHEMA_VERSION = 1
SAMPLE_KEY = "sample"
SHEET_MARK = "#"
# AUTOINCREMENT: an id is never used twice, so a list of ids identifies a state of the store.
_SCHEMA = """CREATE TABLE corrections (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    source TEXT NOT NULL,
    example TEXT NOT NULL,
    label TEXT NOT NULL,
    made TEXT NOT NULL
)"""
# A workbook's path also covers each of its sheets.
_OF_SOURCE = f"(:source IS NULL OR instr(source || '{SHEET_MARK}', :source || '{SHEET_MARK}') = 1)"


@dataclass(frozen=True)
class Correction:
    id: int
    source: str
    example: dict[str, Any]  # a table's {column: value}, or an article's {"name", "text"}
    label: str
    made: str

    @property
    def is_article(self) -> bool:
        return self.example.keys() == {"name", "text"}


def store_path() -> Path:
    return data_folder() / "corrections.sqlite"


def source_key(source: str | Path | None, sheet: str | None = None) -> str:
    """What corrections are filed under. None is the dating sample, wherever Jinlin is installed."""
    if source is None:
        return SAMPLE_KEY
    place = str(source) if is_address(source) else str(Path(source).expanduser().resolve())
    place = place.encode("utf-8", "backslashreplace").decode()  # a file name need not be valid UTF-8
    return f"{place}{SHEET_MARK}{sheet}" if sheet else place


def corrections_for(source: str | None, required: bool = False) -> list[Correction]:
    """Oldest first. None gives those of every source. When they are `required`, none is an error."""
    with _transaction() as store:
        return _existing(store, source) if required else _select(store, source)


def add_correction(source: str, example: dict[str, Any], label: str) -> Correction:
    made = datetime.now(UTC).isoformat(timespec="seconds")
    with _transaction(create=True) as store:
        cursor = store.execute(
            "INSERT INTO corrections (source, example, label, made) VALUES (?, ?, ?, ?)",
            (source, json.dumps(example), label, made),
        )
    return Correction(cursor.lastrowid or 0, source, example, label, made)


def undo_correction(source: str | None) -> Correction:
    """Removes the latest one, and returns it."""
    with _transaction() as store:
        latest = _existing(store, source)[-1]
        store.execute("DELETE FROM corrections WHERE id = ?", (latest.id,))
    return latest


def forget_corrections(source: str) -> int:
    with _transaction() as store:
        count = len(_existing(store, source))
        store.execute(f"DELETE FROM corrections WHERE {_OF_SOURCE}", {"source": source})
    return count


def move_corrections(source: str, target: str) -> int:
    """A folder takes with it the tables and libraries that are inside it."""
    with _transaction() as store:
        count = store.execute(
            "UPDATE corrections SET source = :target || substr(source, length(:source) + 1)"
            f" WHERE {_OF_SOURCE} OR instr(source, :inside) = 1",
            {"source": source, "target": target, "inside": source + os.sep},
        ).rowcount
    if not count:
        raise InputError("no_corrections_for", path=source)
    return count


def _select(store: sqlite3.Connection, source: str | None) -> list[Correction]:
    rows = store.execute(
        f"SELECT id, source, example, label, made FROM corrections WHERE {_OF_SOURCE} ORDER BY id",
        {"source": source},
    )
    return [Correction(id, key, json.loads(example), label, made) for id, key, example, label, made in rows]


def _existing(store: sqlite3.Connection, source: str | None) -> list[Correction]:
    corrections = _select(store, source)
    if not corrections:
        raise InputError("no_corrections_for", path=source) if source else InputError("no_corrections")
    return corrections


@contextmanager
def _transaction(create: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction that excludes other Jinlins. Only the first correction creates the file."""
    path = store_path()
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(mode=0o600)  # it holds whole articles and cases
        place = path if path.exists() else ":memory:"
        with closing(sqlite3.connect(place, timeout=15, isolation_level=None)) as store:
            store.execute("PRAGMA secure_delete = ON")  # forgotten text leaves the file
            store.execute("BEGIN IMMEDIATE")
            _check_schema(store, path)
            yield store
            store.execute("COMMIT")
    except (OSError, sqlite3.OperationalError) as error:
        raise InputError("store_unusable", path=path, cause=str(error)) from error
    except (sqlite3.DatabaseError, json.JSONDecodeError) as error:
        raise InputError("store_damaged", path=path) from error


def _check_schema(store: sqlite3.Connection, path: Path) -> None:
    (version,) = store.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        raise InputError("store_newer", path=path, version=version)
    if version == 0:
        if store.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise InputError("store_damaged", path=path)
        store.execute(_SCHEMA)
        store.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
