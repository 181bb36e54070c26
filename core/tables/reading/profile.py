"""Learns a column from its cells: its kind, its notation, and whether it is of any use."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from jinlin.core.sources.sheets.cells import Cells, Sifted, sifted
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.tables.column import Column, Kind
from jinlin.core.tables.description import ColumnDescription
from jinlin.core.values.digits import CURRENCY, is_number, measurement
from jinlin.core.values.learning import notation_for, shared_unit
from jinlin.core.values.missing import MISSING, NO_NUMBER
from jinlin.core.values.notation import Notation
from jinlin.core.values.numerals import NUMERAL, tidy

MOST_CHOICES = 1000
MOST_DECIMALS = 12
_SAMPLED_CELLS = 2000
_HIGHEST_PERCENTAGE = 1000
_POSTCODE_NAME = re.compile(r"(?i)(^|[\W_])(zip|post(al)?[\W_]?code|plz)([\W_]?code)?$|邮编|邮政编码|区号")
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

    notation: Notation
    values: np.ndarray  # (rows,) NaN where a cell is missing or stray
    strays: np.ndarray  # the rows whose cell is neither a number nor missing
    stray_texts: set[str]


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    cells: Cells
    mark: str
    about: ColumnDescription

    @cached_property
    def numbers(self) -> Numbers | None:
        """None unless most cells are in digits: "first" or 二 alone is a category."""
        cells, about = self._sifted, self.about
        bare = np.delete(cells.values, cells.rows) if len(cells.rows) else cells.values
        units, others = _units_in(cells, self.mark)
        units["", ""] += len(bare)
        if units.total() <= others:
            return None
        unit = "" if about.unit else shared_unit(units, self.name)
        low, high = (float(bare.min()), float(bare.max())) if len(bare) else (-np.inf, np.inf)
        size = max(-low, high)
        if unit == "%" and size <= 1 and len(bare) > len(cells.rows):
            unit = ""  # a few percentages among fractions
        own = [*about.unit.values()] or [unit] * bool(unit)
        writes_w = any(suffix in ("w", "W") for _, suffix in units)
        notation = replace(notation_for(self.name, own, about.units, about.per), writes_w=writes_w)
        percent = 0.01 if size <= 1 else notation.percent
        notation = replace(notation, mark=self.mark, percent=percent, low=low, high=high, settled=False)
        if len(bare) > sum(count for key, count in units.items() if re.fullmatch(CURRENCY, key[0] or key[1])):
            notation = replace(notation, usual=max(1, size))
        values, errors = Column(self.name, Kind.NUMBER, notation=notation).read_all(cells)
        strays = np.array(list(errors), int)
        return Numbers(notation, values, strays, set(self.cells.texts(strays)))

    @cached_property
    def known(self) -> np.ndarray:
        values = self.numbers.values if self.numbers else np.empty(0)
        return values[~missing] if (missing := np.isnan(values)).any() else values

    @cached_property
    def is_numeric(self) -> bool:
        if not self.numbers:
            return False
        good, strays = len(self.known), len(self.numbers.strays)
        if good <= strays or self._is_code(self.numbers.values):
            return False
        if strays and strays >= 3 * len(self.numbers.stray_texts) and not _has_more_than(self.known, 8):
            return False  # categories such as 0, 1, 2 and 3+
        words = (text for text in self.numbers.stray_texts if not is_number(text))  # not other currencies
        return strays <= max(2, (good + strays) / 10) or len(list(words)) <= 5

    @cached_property
    def is_whole(self) -> bool:
        return self.is_numeric and _is_rounded(self.known, 0)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        return tuple(text for text in self.cells.distinct[0] if text.casefold() not in MISSING)

    @cached_property
    def filled(self) -> int:
        if self.is_numeric:
            return len(self.known)
        texts, codes = self.cells.distinct
        return int(np.bincount(codes)[[text.casefold() not in MISSING for text in texts]].sum())

    def has_missing_as(self, text: str) -> bool:
        return text in (self._sifted.texts if self.is_numeric else self.cells.distinct[0])

    def has_more_than(self, count: float) -> bool:
        """Whether it has more than so many distinct values."""
        return _has_more_than(self.known, count) if self.is_numeric else len(self.choices) > count

    def kind(self, first: bool) -> Kind:
        """`first` tells whether it is the sheet's first column, where row numbers usually stand."""
        if self._is_id(first):
            return Kind.NAME
        if self.is_numeric:  # 45292 and 20240101 are dates only under such a heading
            return Kind.DATE if _DATE_NAME.search(self.name) and self.known.min() > 10_000 else Kind.NUMBER
        count = len(self.choices)
        if sum(bool(_DATE.fullmatch(text)) for text in self.choices[:100]) >= 0.8 * min(count, 100):
            return Kind.DATE
        if count > max(20, self.filled / 2) or count == self.filled >= 6 or count > MOST_CHOICES:
            return Kind.NAME if self.numbers and not len(self.numbers.strays) else Kind.TEXT
        return Kind.CATEGORY

    def typed(self) -> tuple[Column, np.ndarray]:
        """As a number or a category, whatever its kind, with its cells (rows,) as a table keeps them."""
        if not (self.numbers and self.is_numeric):
            column = Column(self.name, Kind.CATEGORY, self.choices, about=self.about)
            return column, column.read_all(sifted(self.cells, None))[0]
        low, high = float(self.known.min()), float(self.known.max())
        decimals = next((n for n in range(MOST_DECIMALS) if _is_rounded(self.known, n)), MOST_DECIMALS)
        notation, size = replace(self.numbers.notation, low=low, high=high, settled=True), max(1, -low, high)
        percent = notation.percent if size <= _HIGHEST_PERCENTAGE else 0
        notation = replace(notation, usual=min(notation.usual, size), percent=percent)
        words = {text.casefold() for text in self.numbers.stray_texts if not NUMERAL.search(tidy(text))}
        column = Column(self.name, Kind.NUMBER, (), low, high, decimals, notation, self.about, words)
        return column, self.numbers.values

    @cached_property
    def _sifted(self) -> Sifted:
        return sifted(self.cells, self.mark)

    def _is_code(self, values: np.ndarray) -> bool:
        """A postcode, or digits with leading zeros: long and of one width, or with few different values."""
        if _POSTCODE_NAME.search(self.name):
            return True
        ends = [np.argmax(values == end) for end in (self.known.min(), self.known.max())]
        least, most = self.cells.texts(np.array(ends))
        padded = bool(re.fullmatch(r"0\d{2,}", least) or re.fullmatch(r"0\d", most)) and most.isdecimal()
        return padded and (len(most) == len(least) >= 5 or not _has_more_than(self.known, 20))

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


def _units_in(cells: Sifted, mark: str) -> tuple[Counter[tuple[str, str]], int]:
    """From a sample: about how many cells have each (currency sign, unit), and how many hold no number."""
    is_given = np.array([text.casefold() not in NO_NUMBER for text in cells.texts], bool)
    given = cells.codes[is_given[cells.codes]]
    step = len(given) // _SAMPLED_CELLS + 1
    units: Counter[tuple[str, str]] = Counter()
    others = 0
    for code, count in Counter(given[::step].tolist()).items():
        if written := measurement(cells.texts[code], mark):
            is_thousands = written.unit == "K" and abs(written.number) < 1000  # few write 2700K for those
            units[written.currency, "k" if is_thousands else written.unit] += count * step
        else:
            others += count * step
    return units, others


def _has_more_than(values: np.ndarray, count: float) -> bool:
    """Whether more than `count` of them are distinct. The first few rows usually settle it."""
    parts = map(np.sort, (values[:4096], values))
    return any(np.count_nonzero(ordered[1:] != ordered[:-1]) + 1 > count for ordered in parts)


def _is_rounded(values: np.ndarray, decimals: int) -> bool:
    return all(np.array_equal(part.round(decimals), part) for part in (values[:256], values))
