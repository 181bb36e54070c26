"""A table once it has been read: typed columns, their cells, and the labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from jinlin.core.tables.description import ColumnDescription

# A number, a category's name, or None for an answer that was not given.
Value = float | str | None
Case = tuple[Value, ...]


@dataclass(frozen=True)
class Column:
    """A column that answers are based on. It holds categories when it has choices, else numbers."""

    name: str
    choices: tuple[str, ...] = ()
    low: float = 0.0
    high: float = 0.0
    decimals: int = 0  # the most that any cell needs: 0 for whole numbers
    about: ColumnDescription = field(default_factory=ColumnDescription)

    @property
    def percent(self) -> float:
        """What 1% comes to when the column names no unit: a hundredth, if it holds fractions."""
        return 0.01 if abs(self.low) <= 1 and abs(self.high) <= 1 else 1.0

    def encode(self, value: Value) -> float:
        """The value as it is kept in `Table.cells`. An unseen category counts as not given."""
        if self.choices:
            return float(self.choices.index(value)) if value in self.choices else np.nan
        return np.nan if value is None else float(value)

    def decode(self, cell: float) -> Value:
        if np.isnan(cell):
            return None
        return self.choices[int(cell)] if self.choices else float(cell)


@dataclass(frozen=True, eq=False)
class Table:
    """Choices and classes are sorted by name, so that no code depends on the order of the rows."""

    columns: tuple[Column, ...]
    cells: np.ndarray  # (rows, columns) float64: a number, an index into choices, or NaN when missing
    label_name: str
    classes: tuple[str, ...]
    labels: np.ndarray  # (rows,) indices into classes
    row_numbers: np.ndarray  # (rows,) each one's data row in the file, from 1; 0 for a correction

    def encode(self, case: Sequence[Value]) -> np.ndarray:
        return np.array([column.encode(value) for column, value in zip(self.columns, case, strict=True)])

    def decode(self, cells: np.ndarray) -> Case:
        return tuple(column.decode(cell) for column, cell in zip(self.columns, cells, strict=True))
