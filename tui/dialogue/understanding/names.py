"""Finding the columns, labels and categories that a text names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from jinlin.core.errors import InputError
from jinlin.core.messages import worded
from jinlin.core.values.numerals import tidy

if TYPE_CHECKING:  # these load NumPy, which the first question does not wait for
    from jinlin.core.tables.description import Description
    from jinlin.core.tables.schema import Column

Meaning = TypeVar("Meaning")


def column_names(column: Column) -> set[str]:
    about = column.about
    without_unit = re.sub(r"\s*[(（].*", "", column.name)
    names = (column.name, _spaced(column.name), without_unit, *about.title.values(), *about.aliases)
    return set(map(tidy, names)) - {""}


def column_meanings(columns: Sequence[Column]) -> dict[str, int]:
    """Each column's names, and any opening that only its heading has: "flipper" of flipper_length_mm."""
    openings: dict[str, set[int]] = {}
    for index, column in enumerate(columns):
        words = tidy(_spaced(column.name)).split()
        for count in range(1, len(words)):
            openings.setdefault(" ".join(words[:count]), set()).add(index)
    short = {name: min(owners) for name, owners in openings.items() if len(owners) == 1 and len(name) > 4}
    return short | {name: index for index, column in enumerate(columns) for name in column_names(column)}


def label_names(classes: Sequence[str], description: Description) -> dict[str, str]:
    """Every way to name a label, to the label as the file writes it."""
    names = {
        name: label
        for entry in description.labels
        for label in classes
        if label in entry.values
        for name in (*entry.values, *entry.title.values())
    }
    return names | {label: label for label in classes}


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
        denial = re.compile(r"(\bnot|n't|不是|不|非) ?(an? )?$")
        return _only({tidied[each[0]] for each in mentions if not denial.search(text, 0, each.start())})
    if re.search(r"\d", text) or len(text.encode()) < 2:
        return None
    return _only({meaning for name, meaning in tidied.items() if text in name})


def choice_named(text: str, column: Column) -> str | None:
    return named(text, {choice: choice for choice in column.choices})


def find_column(text: str, columns: Sequence[Column]) -> int:
    index = named(
        text, column_meanings(columns) | {column.name: index for index, column in enumerate(columns)}
    )
    if index is None:
        raise InputError("column_not_found", text=text, columns=[column.name for column in columns])
    return index


def find_label(text: str, classes: Sequence[str], description: Description) -> str:
    label = mentioned(text, label_names(classes, description))
    if label is None:
        raise unknown_label(text, classes, description)
    return label


def unknown_label(text: str, classes: Sequence[str], description: Description) -> InputError:
    titles = {label: worded(description.label_title(label), label) for label in classes}
    listed = [label if title == label else f"{label} ({title})" for label, title in titles.items()]
    return InputError("label_not_found", text=text, labels=listed)


def _spaced(heading: str) -> str:
    return re.sub("_|(?<=[a-z])(?=[A-Z][a-z])", " ", heading)


def _only(found: set[Meaning]) -> Meaning | None:
    return found.pop() if len(found) == 1 else None


def _is_latin(character: str) -> bool:
    return "a" <= character <= "z"
