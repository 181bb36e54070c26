"""A table once it has been read: its columns, their cells, and the target."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jinlin.core.results import Case, Value
from jinlin.core.tables.column import Column
from jinlin.core.target import Target


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    cells: np.ndarray  # (rows, columns) float64: a number, an index into choices, or NaN when missing
    target: Target
    row_numbers: np.ndarray  # (rows,) each one's data row in the file, from 1; 0 for a correction

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def take(self, rows: np.ndarray | slice) -> "Table":
        return Table(self.columns, self.cells[rows], self.target.take(rows), self.row_numbers[rows])

    def encode(self, case: Sequence[Value]) -> np.ndarray:
        return np.array([column.encode(value) for column, value in zip(self.columns, case, strict=True)])

    def decode(self, cells: np.ndarray) -> Case:
        return tuple(column.decode(cell) for column, cell in zip(self.columns, cells, strict=True))

    def named(self, case: Case) -> dict[str, Value]:
        return dict(zip(self.names, case, strict=True))
