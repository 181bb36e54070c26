"""One column's cells as written. Only large files use Polars, whose import outlasts a small file's answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from jinlin.core.values.notation import LARGEST

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False)
class FewCells:
    cells: Sequence[str]

    def texts(self, rows: np.ndarray) -> list[str]:
        return [self.cells[row] for row in rows.tolist()]

    def take(self, rows: np.ndarray) -> "FewCells":
        return FewCells(self.texts(rows))

    def is_blank(self) -> bool:
        return not any(self.cells)

    def equals(self, text: str) -> np.ndarray:
        return np.array([cell == text for cell in self.cells], bool)

    @cached_property
    def distinct(self) -> tuple[list[str], np.ndarray]:
        """The different texts, sorted, and each cell's index among them (rows,)."""
        texts = sorted(set(self.cells))
        code = {text: index for index, text in enumerate(texts)}
        return texts, np.array([code[cell] for cell in self.cells], np.intp)

    def plain_numbers(self, mark: str) -> np.ndarray:
        """(rows,) NaN wherever a cell is more than digits and this decimal mark."""
        cells = self.cells if mark == "." else [c.replace(".", "x").replace(",", ".") for c in self.cells]
        return np.array([_plain_number(cell) for cell in cells], float)

    def series(self) -> "pl.Series":
        import polars as pl

        return pl.Series([cell or None for cell in self.cells], dtype=pl.String)


@dataclass(frozen=True, eq=False)
class ManyCells:
    """As `FewCells`, but in a Polars series, whose cells may be padded, or null for empty."""

    cells: "pl.Series"
    numbers: "pl.Series | None" = None  # the same cells, where a data frame held them as numbers

    def texts(self, rows: np.ndarray) -> list[str]:
        return [(cell or "").strip() for cell in self.cells.gather(rows)]

    def take(self, rows: np.ndarray) -> "ManyCells":
        return ManyCells(self.cells.gather(rows), None if self.numbers is None else self.numbers.gather(rows))

    def is_blank(self) -> bool:
        return self.cells.null_count() == len(self.cells)

    def equals(self, text: str) -> np.ndarray:
        return self.cells.eq_missing(text).to_numpy()

    @cached_property
    def distinct(self) -> tuple[list[str], np.ndarray]:
        import polars as pl

        cells = self.cells.fill_null("")
        padded = cells.unique().to_list()
        texts, codes = FewCells([text.strip() for text in padded]).distinct
        return texts, codes[cells.cast(pl.Enum(padded)).to_physical().to_numpy()]

    def plain_numbers(self, mark: str) -> np.ndarray:
        if self.numbers is not None:
            return self.numbers.to_numpy().astype(float)
        cells = self.cells if mark == "." else self.cells.str.replace_many([".", ","], ["x", "."])
        numbers = cells.cast(float, strict=False)
        if numbers.null_count() > cells.null_count():
            numbers = cells.str.strip_chars().cast(float, strict=False)
        return numbers.to_numpy(writable=True)

    def series(self) -> "pl.Series":
        return self.cells


Cells = FewCells | ManyCells


@dataclass(frozen=True, eq=False)
class Sifted:
    """A column's bare numbers, read all at once, and the different texts that are left to read."""

    values: np.ndarray  # (rows,) set only outside `rows`
    rows: np.ndarray  # those that hold anything else
    texts: list[str]
    codes: np.ndarray  # (len(rows),) indices into texts


def sifted(cells: Cells, mark: str | None) -> Sifted:
    """With no decimal mark, no cell is taken for a number."""
    if mark is None:
        texts, codes = cells.distinct
        return Sifted(np.empty(len(codes)), np.arange(len(codes)), texts, codes)
    values = cells.plain_numbers(mark)
    rows = np.flatnonzero(~(np.abs(values) <= LARGEST))
    return Sifted(values, rows, *(cells.take(rows).distinct if len(rows) else ([], rows)))


def _plain_number(text: str) -> float:
    try:
        return np.nan if "_" in text else float(text)
    except ValueError:
        return np.nan
