"""Hashes of rows: they find the duplicates, and give an order that is independent of the file's."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

import numpy as np

from jinlin.core.parallel.threads import blocks
from jinlin.core.tables.table import Table

# The low bits of a hash are left free for the label.
LABEL_BITS = np.uint64(10)
# With no more possible combinations per row than this, rows repeat by chance and are not copies.
COMBINATIONS_PER_ROW = 20
SAMPLE_ROWS = 20_000


def row_keys(cells: np.ndarray, columns: Iterable[int]) -> np.ndarray:
    """A hash of each row's cells in these columns: (rows, all columns) -> (rows,)."""
    columns = list(columns)
    keys = np.ones(len(cells), np.uint64)
    for block in blocks(len(cells), 16_384):  # small enough to stay in the processor's cache
        key, part = keys[block], cells[block]
        # Equal cells must have equal bits, which -0.0 and the many kinds of NaN do not.
        bits = np.where(np.isnan(part), np.inf, part + 0.0).view(np.uint64)
        for column in columns:
            key += bits[:, column]
            for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
                key ^= key >> np.uint64(31)
                key *= np.uint64(multiplier)
    return keys >> LABEL_BITS


def table_keys(table: Table, answered: np.ndarray | None = None) -> np.ndarray:
    """Row hashes that stay the same when columns are renamed or moved."""
    shapes = [(column.low, column.high, len(column.choices)) for column in table.columns]
    chosen = range(len(shapes)) if answered is None else np.flatnonzero(answered).tolist()
    return row_keys(table.cells, sorted(chosen, key=shapes.__getitem__))


@dataclass(frozen=True, eq=False)
class Runs:
    """The rows sorted by hash. A run is a stretch of duplicates: rows with the same cells and label."""

    order: np.ndarray  # (rows,) row indices
    starts: np.ndarray  # (runs,) places in order
    counts: np.ndarray  # (runs,)
    firsts: np.ndarray  # (runs,) the row that stands for each run

    def sample(self, size: int) -> np.ndarray:
        """Up to `size` row indices in a shuffled order, the same rows for the same table."""
        rows = len(self.order)
        return self.order[np.random.default_rng(0).choice(rows, min(size, rows), replace=False)]


def runs_of(table: Table, answered: np.ndarray | None = None) -> Runs:
    keys = table_keys(table, answered) << LABEL_BITS | table.target.codes.astype(np.uint64)
    order = np.argsort(keys)
    keys = keys[order]
    starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    return Runs(order, starts, np.ediff1d(starts, to_end=len(keys) - starts[-1]), order[starts])


def distinct_values(table: Table, runs: Runs) -> np.ndarray:
    """(columns,) how many values each column takes, in a sample if the table is large."""
    columns = table.cells[runs.sample(SAMPLE_ROWS)].T  # without the counts, unique imports numpy.ma
    return np.array([len(np.unique(column, return_counts=True)[0]) for column in columns])


def repeats_are_copies(distinct: np.ndarray, rows: int) -> bool:
    """Whether equal rows are one case entered twice, so that they must be held out together."""
    return prod(distinct.tolist()) > COMBINATIONS_PER_ROW * rows
