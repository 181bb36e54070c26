"""Finding the columns, labels and categories that a text names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from jinlin import core
from jinlin.core import InputError, tidy

Meaning = TypeVar("Meaning")
DENIAL = re.compile(r"(\bnot|n't|不是?|没有?|非) ?(an? )?$")  # of the name that follows it
_CARDINALS = "one two three four five six seven eight nine"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth"
_NUMBERING = re.compile(r"^(the|option|number|no\.) |^[第选]| (one|option|pair|result)$|[个项对篇.)、。]$")
_PLACES = list(zip(_CARDINALS.split(), _ORDINALS.split(), "一二三四五六七八九", strict=True))


def column_names(column: core.Column) -> set[str]:
    about = column.about
    without_unit = re.sub(r"\s*[(（].*", "", column.name)
    names = (column.name, _spaced(column.name), without_unit, *about.title.values(), *about.aliases)
    return set(map(tidy, names)) - {""}


def column_meanings(columns: Sequence[core.Column]) -> dict[str, int]:
    """Each column's names, and any opening that only its heading has: "flipper" of flipper_length_mm."""
    openings: dict[str, set[int]] = {}
    for index, column in enumerate(columns):
        words = tidy(_spaced(column.name)).split()
        for count in range(1, len(words)):
            openings.setdefault(" ".join(words[:count]), set()).add(index)
    short = {name: min(owners) for name, owners in openings.items() if len(owners) == 1 and len(name) > 4}
    return short | {name: index for index, column in enumerate(columns) for name in column_names(column)}


def any_of(names: Iterable[str]) -> re.Pattern[str]:
    """Matches the longest of the tidied names, and never inside a Latin word or a number."""

    def whole(name: str) -> str:
        before = r"(?<![a-z\d.])" if name[0].isdigit() else "(?<![a-z])" if _is_latin(name[0]) else ""
        after = r"(?!\.?\d)" if name[-1].isdigit() else "(?![a-z])" if _is_latin(name[-1]) else ""
        return before + re.escape(name) + after

    return re.compile("|".join(map(whole, sorted(filter(None, names), key=len, reverse=True))) or "(?!)")


def named(text: str, meanings: Mapping[str, Meaning]) -> Meaning | None:
    """What the whole text names: as written, else in any case or width."""
    if text.strip() in meanings:
        return meanings[text.strip()]
    wanted = tidy(text).strip("\"'“”.。!?")
    return _only({meaning for name, meaning in meanings.items() if tidy(name) == wanted})


def mentioned(text: str, meanings: Mapping[str, Meaning]) -> Meaning | None:
    """The one thing that the text names, mentions, or abbreviates. A denied mention does not count."""
    if (exact := named(text, meanings)) is not None:
        return exact
    text, tidied = tidy(text), {tidy(name): meaning for name, meaning in meanings.items()}
    mentions = list(any_of(tidied).finditer(text))
    if mentions:
        return _only({tidied[each[0]] for each in mentions if not DENIAL.search(text, 0, each.start())})
    if re.search(r"\d", text) or len(text.encode()) < 2:
        return None
    return _only({meaning for name, meaning in tidied.items() if text in name})


def position_in(text: str) -> str:
    """A menu position in digits, from "2.", "the second one" or "第二个". Other text is only tidied."""
    text = re.sub(r"^((show|open|see) (me )?|看看?|打开)", "", tidy(text))
    text = _NUMBERING.sub("", text)
    return next((str(place) for place, names in enumerate(_PLACES, 1) if text in names), text)


def find_column(text: str, columns: Sequence[core.Column]) -> int:
    exact = {column.name: index for index, column in enumerate(columns)}
    if (index := named(text, column_meanings(columns) | exact)) is None:
        raise InputError("column_not_found", text=text, columns=[column.name for column in columns])
    return index


def find_label(text: str, target: core.Target) -> str:
    if (label := mentioned(text, target.names)) is not None:
        return label
    titled = ((label, target.title(label)) for label in target.classes)
    listed = [label if title == label else f"{label} ({title})" for label, title in titled]
    raise InputError("label_not_found", text=text, labels=listed)


def _spaced(heading: str) -> str:
    return re.sub("_|(?<=[a-z])(?=[A-Z][a-z])", " ", heading)


def _only(found: set[Meaning]) -> Meaning | None:
    return found.pop() if len(found) == 1 else None


def _is_latin(character: str) -> bool:
    return "a" <= character <= "z"
