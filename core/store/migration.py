"""Brings a corrections store up to the current format, inside the caller's transaction."""

import json
import os
import sqlite3
from pathlib import Path

from jinlin.core.errors import InputError
from jinlin.core.store.source import SourceKind, split_sheet

FORMAT = 2


def upgrade(store: sqlite3.Connection, path: Path) -> None:
    """A new store takes the same steps, so that all have one schema. `path` is for messages."""
    (version,) = store.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise InputError("store_newer", path=path, version=version)
    if version < 0 or (version == 0 and store.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise InputError("store_damaged", path=path)
    for reached, step in enumerate((_to_format_1, _to_format_2)[version:], version + 1):
        step(store)
        store.execute(f"PRAGMA user_version = {reached}")


def _to_format_1(store: sqlite3.Connection) -> None:
    store.execute(
        "CREATE TABLE corrections (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL,"
        " example TEXT NOT NULL, label TEXT NOT NULL, made TEXT NOT NULL)"
    )


def _to_format_2(store: sqlite3.Connection) -> None:
    """Format 1 joined the sheet to the path, and recorded neither the kind nor the label column."""
    store.execute("ALTER TABLE corrections RENAME COLUMN source TO path")
    required = "kind TEXT NOT NULL DEFAULT 'table'", "sheets TEXT NOT NULL DEFAULT '[]'"
    for field in (*required, "sheet TEXT", "checksum INTEGER", "label_column TEXT"):
        store.execute(f"ALTER TABLE corrections ADD COLUMN {field}")
    for id, source, example in store.execute("SELECT id, path, example FROM corrections").fetchall():
        parts, (path, sheet) = json.loads(example), split_sheet(source)
        is_article = {key: type(part) for key, part in parts.items()} == {"name": str, "text": str}
        # A table may have just those two columns, but it is a file.
        if is_article and not os.path.isfile(path):  # noqa: PTH113
            store.execute("UPDATE corrections SET kind = ? WHERE id = ?", (SourceKind.LIBRARY, id))
        else:
            store.execute("UPDATE corrections SET path = ?, sheet = ? WHERE id = ?", (path, sheet, id))
