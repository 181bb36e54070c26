"""A column: its kind, what reading learned about it, and the only way from a text to its value."""

import unicodedata
from collections.abc import Set
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

import numpy as np

from jinlin.core.errors import InputError
from jinlin.core.results import Value
from jinlin.core.sources.sheets.cells import Sifted
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.tables.description import ColumnDescription
from jinlin.core.values.missing import MISSING, NO_NUMBER
from jinlin.core.values.notation import LARGEST, Notation
from jinlin.data.messages import printable, t, worded


class Kind(StrEnum):
    """Only numbers and categories enter the distance."""

    NUMBER = "number"
    CATEGORY = "category"
    TEXT = "text"
    NAME = "id"
    DATE = "date"


class Unseen(InputError):
    """A category that the column lacks."""


@dataclass(frozen=True, eq=False, repr=False)
class Column:
    name: str
    kind: Kind
    choices: tuple[str, ...] = ()  # of a category, sorted
    low: float = 0.0
    high: float = 0.0
    decimals: int = 0  # the most that any cell needs: 0 for whole numbers
    notation: Notation = field(default_factory=Notation)
    about: ColumnDescription = field(default_factory=ColumnDescription)
    missing: Set[str] = frozenset()  # its own words for a missing number, in lower case

    def __repr__(self) -> str:
        return f"Column({self.name!r}, {self.kind})"

    def __str__(self) -> str:
        return self.title

    @property
    def is_number(self) -> bool:
        return self.kind is Kind.NUMBER

    @property
    def title(self) -> str:
        return worded(self.about.title, name_title(self.name))

    @property
    def unit(self) -> str:
        return worded(self.about.unit, self.notation.unit)

    @property
    def unambiguous_choices(self) -> list[str]:
        """Those that can be known in any case or width, unlike Aa beside AA."""
        return [choice for choice in self._loose_choices.values() if choice]

    def read(self, text: object) -> Value:
        """The value of a cell or of what was typed; None when it says that it is missing.

        A number from Python or from the store needs no reading, but is checked all the same.
        """
        if not isinstance(text, str):
            if text is None or (isinstance(text, float | np.floating) and np.isnan(text)):
                return None
            if self.is_number and isinstance(text, int | float | np.number | Decimal):
                # By way of its digits, so that a float32 0.1 stays 0.1.
                return self._checked(float(text if isinstance(text, bool) else str(text)))
        text = str(text).strip()
        if text and self.choices and (choice := self._choice(text)) is not None:
            return choice
        if text.casefold() in (NO_NUMBER if self.is_number else MISSING) or text.casefold() in self.missing:
            return None
        if self.is_number:
            return self._checked(self.notation.read(text, self)[0])
        raise Unseen("choice_unseen", column=self.title, text=text[:40], choices=self.choices[:40])

    def read_all(self, cells: Sifted) -> tuple[np.ndarray, dict[int, InputError]]:
        """`read` for many cells: (rows,) as `Table.cells` keeps them, and the errors by row."""
        read, errors = np.full(len(cells.texts), np.nan), {}
        for code, text in enumerate(cells.texts):
            try:
                read[code] = self.encode(self.read(text))
            except InputError as error:
                errors[code] = error.with_traceback(None)
        values = cells.values.copy() if len(cells.rows) else cells.values
        values[cells.rows] = read[cells.codes]
        failed = np.flatnonzero(np.isin(cells.codes, list(errors))) if errors else cells.rows[:0]
        by_row = {int(cells.rows[at]): errors[cells.codes[at]] for at in failed}
        if self.is_number:
            for row in np.flatnonzero((values < self.about.min) | (values > self.about.max)).tolist():
                by_row[row] = self._beyond_limits(values[row])
        return values, by_row

    def write(self, value: Value) -> str:
        """With no unit, and so that `read` gives the value back."""
        return self.notation.write(value) if isinstance(value, float | int) else printable(value or "")

    def encode(self, value: Value) -> float:
        """The value as it is kept in `Table.cells`. An unseen category counts as not given."""
        if value is None:
            return np.nan
        return float(value) if self.is_number else self._codes.get(str(value), np.nan)

    def decode(self, cell: float) -> Value:
        if np.isnan(cell):
            return None
        return float(cell) if self.is_number else self.choices[int(cell)]

    def _choice(self, text: str) -> str | None:
        """As it is written, or else in another case or width if only one choice is like it."""
        return text if text in self._codes else self._loose_choices.get(_loosely(text))

    @cached_property
    def _codes(self) -> dict[str, float]:
        return {choice: float(code) for code, choice in enumerate(self.choices)}

    @cached_property
    def _loose_choices(self) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for choice in self.choices:
            key = _loosely(choice)
            found[key] = None if key in found else choice
        return found

    def _checked(self, value: float) -> float:
        if not abs(value) <= LARGEST:
            raise InputError("value_not_finite", column=self.title)
        if not self.about.min <= value <= self.about.max:
            raise self._beyond_limits(value)
        return value

    def _beyond_limits(self, value: float) -> InputError:
        if value < self.about.min:
            return InputError("value_too_low", column=self.title, value=value, limit=self.about.min)
        return InputError("value_too_high", column=self.title, value=value, limit=self.about.max)


def name_title(name: str) -> str:
    """A column's name, or its position where the file gives it none."""
    position = name.removeprefix(UNNAMED)
    is_unnamed = position != name and position.isdecimal()
    return t("table.column", position=position) if is_unnamed else printable(name)


def folded(name: str) -> str:
    """A name without the differences that people do not notice."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("_", " ").split())


def _loosely(choice: str) -> str:
    """Spreadsheets drop a code's leading zeros, and data frames add .0 to it."""
    choice = folded(choice)
    digits = choice.removesuffix(".0")
    return digits.lstrip("0") or "0" if digits.isdecimal() else choice
