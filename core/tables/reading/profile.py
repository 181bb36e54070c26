"""What a column holds, numbers or categories, and whether it is of any use."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from jinlin.core.sources.sheets.cells import Cells
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.tables.description import ColumnDescription
from jinlin.core.tables.schema import Column
from jinlin.core.values.digits import LARGEST, MISSING, NO_NUMBER, amount

MOST_CHOICES = 1000
MOST_DECIMALS = 12
_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id|uuid|key|no\.?|nr|serial|#)$|^(id[\W_]|unnamed: ?0$|index$|row$|number$))"
    r"|[a-z](Id|ID|No)$|[编序学工账单卡证]号|号码|编码"
)
_DATE_NAME = re.compile(r"(?i:(^|[\W_])(date|timestamp)($|[\W_]))|[a-z]Date$|日期")
_DATE = re.compile(
    r"(\d{4}[-/.年] ?\d\d?([-/.月] ?\d\d?日?|月)|\d{4}-\d\d|\d\d?[-/.]\d\d?[-/.](\d\d){1,2}|\d\d?月\d\d?日"
    r"|(\d\d?[- ])?(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?[- ]\d[\d, ]*)([ T].*)?"
    r"|\d\d?:\d\d(:[\d.]+)?( ?[APap][Mm])?"
)


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers."""

    values: np.ndarray  # (rows,) NaN where a cell is missing or bad
    bad: np.ndarray  # the rows whose cell is neither a number nor missing
    bad_texts: int  # how many different ones
    gaps: frozenset[str]  # the ways in which missing cells are written
    unit: str


def read_numbers(cells: Cells, mark: str, about: ColumnDescription) -> Numbers:
    values = cells.plain_numbers(mark)
    odd = np.flatnonzero(~(np.abs(values) <= LARGEST))
    if not len(odd):
        return Numbers(values, odd, 0, frozenset(), "")
    texts, codes = cells.take(odd).distinct()
    amounts = [amount(text, mark) for text in texts]
    sizes = {unit.casefold(): 1.0 for unit in ("", *about.unit.values())} | about.units
    unit = "" if about.unit else _shared_unit(amounts, np.bincount(codes), len(values) - len(odd))
    sizes[unit.casefold()] = 1.0
    if unit == "%" and len(odd) < len(values) / 2 and np.abs(np.delete(values, odd)).max() <= 1:
        unit, sizes["%"] = "", 0.01  # a few percentages among fractions
    read = np.array(
        [found[0] * sizes.get(found[1].casefold(), np.nan) if found else np.nan for found in amounts]
    )
    missing = np.array([text.casefold() in NO_NUMBER for text in texts])
    bad = np.isnan(read) & ~missing
    values[odd] = read[codes]
    gaps = frozenset(texts[code] for code in np.flatnonzero(missing))
    return Numbers(values, odd[bad[codes]], int(bad.sum()), gaps, unit)


def _shared_unit(amounts: list[tuple[float, str] | None], counts: np.ndarray, plain: int) -> str:
    """The unit that most of the column's numbers are written with. A percentage needs no majority."""
    units = Counter({"": plain})
    for found, count in zip(amounts, counts.tolist(), strict=True):
        if found:
            units[found[1]] += count
    return "%" if units["%"] else units.most_common(1)[0][0]


@dataclass(frozen=True, eq=False)
class Profile:
    """One column of a sheet, looked at both ways."""

    name: str
    cells: Cells
    mark: str
    about: ColumnDescription

    @cached_property
    def numbers(self) -> Numbers:
        return read_numbers(self.cells, self.mark, self.about)

    @cached_property
    def written(self) -> tuple[list[str], np.ndarray]:
        return self.cells.distinct()

    @cached_property
    def known(self) -> np.ndarray:
        missing = np.isnan(self.numbers.values)
        return self.numbers.values[~missing] if missing.any() else self.numbers.values

    @cached_property
    def is_numeric(self) -> bool:
        good, bad = len(self.known), len(self.numbers.bad)
        if not bad or good <= bad:
            return good > bad
        if bad >= 3 * self.numbers.bad_texts and not _has_more_than(self.known, 8):
            return False  # categories such as 0, 1, 2 and 3+
        return bad <= max(2, (good + bad) / 10) or self.numbers.bad_texts <= 5

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and _needs_no_more_than(self.known, 0)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        return tuple(text for text in self.written[0] if text.casefold() not in MISSING)

    @cached_property
    def filled(self) -> int:
        return len(self.known) if self.is_numeric else int(np.count_nonzero(~np.isnan(self._choice_codes)))

    @property
    def gaps(self) -> frozenset[str]:
        return self.numbers.gaps if self.is_numeric else frozenset(self.written[0]) - set(self.choices)

    def has_more_than(self, count: float) -> bool:
        """Different values."""
        return _has_more_than(self.known, count) if self.is_numeric else len(self.choices) > count

    def flaw(self, first: bool) -> str | None:
        """Why the column says nothing about a new case, if so."""
        if not self.has_more_than(1):
            return "constant" if self.filled else "empty"
        if self._is_id(first):
            return "id"
        if self.is_numeric:  # 45292 and 20240101 are dates only under such a heading
            return "date" if _DATE_NAME.search(self.name) and self.known.min() > 10_000 else None
        count = len(self.choices)
        dates = sum(bool(_DATE.fullmatch(text)) for text in self.choices[:100])
        if dates >= 0.8 * min(count, 100):
            return "date"
        mostly_different = count > max(20, self.filled / 2) or count == self.filled >= 6
        return "text" if mostly_different or count > MOST_CHOICES else None

    def typed(self) -> tuple[Column, np.ndarray]:
        """The column, and its cells (rows,) as a table keeps them."""
        if not self.is_numeric:
            return Column(self.name, self.choices, about=self.about), self._choice_codes
        known, unit = self.known, self.numbers.unit
        decimals = next((n for n in range(MOST_DECIMALS) if _needs_no_more_than(known, n)), MOST_DECIMALS)
        about = replace(self.about, unit={"": unit}) if unit else self.about
        return Column(
            self.name, (), float(known.min()), float(known.max()), decimals, about
        ), self.numbers.values

    @cached_property
    def _choice_codes(self) -> np.ndarray:
        texts, codes = self.written
        given = np.array([text.casefold() not in MISSING for text in texts])
        return np.where(given, np.cumsum(given) - 1, np.nan)[codes]

    def _is_id(self, first: bool) -> bool:
        rows = self.filled
        if self.is_numeric and not self.is_whole:
            return False
        if _ID_NAME.search(self.name):
            return rows > 2 and self.has_more_than(min(0.8 * rows, max(20, rows / 4)))
        if not self.is_numeric:
            return False
        # Whole numbers that all differ may be measurements. Only a count of the rows is packed so tightly.
        low, span = self.known.min(), np.ptp(self.known) + 1
        if first and self.name.startswith(UNNAMED):
            counts = rows >= 10 and span <= 1.25 * rows
        else:
            counts = rows >= (30 if first else 100) and low in (0, 1) and span <= 1.05 * rows
        return bool(counts and span >= rows and self.has_more_than(rows - 1))


def _has_more_than(values: np.ndarray, count: float) -> bool:
    """A few rows usually settle it."""
    for ordered in map(np.sort, (values[:4096], values)):
        if np.count_nonzero(ordered[1:] != ordered[:-1]) + 1 > count:
            return True
    return False


def _needs_no_more_than(values: np.ndarray, decimals: int) -> bool:
    return all(np.array_equal(part.round(decimals), part) for part in (values[:256], values))
