"""The optional NAME.toml beside a table: questions, units, aliases and label names."""

import tomllib
from dataclasses import dataclass, field, fields
from math import inf
from pathlib import Path
from typing import Any

from jinlin.core.errors import InputError
from jinlin.core.sources.text import read_text

# Language code to text. The key "" holds a text that serves every language.
Wording = dict[str, str]


@dataclass(frozen=True)
class ColumnDescription:
    name: str = ""
    title: Wording = field(default_factory=dict)
    question: Wording = field(default_factory=dict)
    unit: Wording = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    units: dict[str, float] = field(default_factory=dict)  # a unit as typed -> its size in the column's unit
    per: str = ""  # day, week, month or year, for a rate
    min: float = -inf
    max: float = inf
    ask: int = 0  # place in the interview, from 1; 0 leaves it to the learned weights


@dataclass(frozen=True)
class LabelDescription:
    values: tuple[str, ...]  # the ways this label is written in files
    title: Wording


@dataclass(frozen=True)
class Description:
    title: Wording = field(default_factory=dict)
    notice: Wording = field(default_factory=dict)
    again: Wording = field(default_factory=dict)  # the menu item that starts the next case
    label: str | None = None
    ignore: tuple[str, ...] = ()
    by_position: bool = False  # name the columns in order, whatever the header says
    columns: tuple[ColumnDescription, ...] = ()
    labels: tuple[LabelDescription, ...] = ()


def read_description(path: Path) -> Description:
    text = read_text(path)
    try:
        return _read(Description, tomllib.loads(text))
    except InputError as error:
        raise InputError("bad_description", path=path, cause=error.note) from error
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError("bad_description", path=path, cause=str(error)) from error


def _read(kind: type, entries: dict[str, Any]) -> Any:
    if unknown := entries.keys() - {each.name for each in fields(kind)}:
        raise InputError("description_entry", names=sorted(unknown))
    return kind(**{key: _READERS[key](value) for key, value in entries.items()})


def _wording(value: Any) -> Wording:
    return {"": value} if isinstance(value, str) else {code: str(text) for code, text in value.items()}


def _names(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value if isinstance(value, list) else [value]))


def _period(value: Any) -> str:
    if value not in ("day", "week", "month", "year"):
        raise InputError("description_period", text=value)
    return str(value)


_READERS: dict[str, Any] = {
    **dict.fromkeys(("title", "notice", "again", "question", "unit"), _wording),
    **dict.fromkeys(("aliases", "ignore", "values"), _names),
    **dict.fromkeys(("name", "label"), str),
    **dict.fromkeys(("min", "max"), float),
    "ask": int,
    "by_position": bool,
    "per": _period,
    "units": lambda sizes: {unit.casefold(): float(size) for unit, size in sizes.items()},
    "columns": lambda entries: tuple(_read(ColumnDescription, entry) for entry in entries),
    "labels": lambda entries: tuple(_read(LabelDescription, entry) for entry in entries),
}
