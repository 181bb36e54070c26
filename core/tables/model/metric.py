"""Cells to points, placed so that the distance between two points says how unlike two rows are."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from jinlin.core.parallel.threads import blocks, in_threads
from jinlin.core.tables.column import Column
from jinlin.core.tables.table import Table

RANK_KNOTS = 48
ONE_HOT_CHOICES = 64
FARTHEST = 1e5  # beyond this, rounding would hide the differences between rows


@dataclass(frozen=True, eq=False)
class Axis:
    """How one column is laid out. A number goes through a curve; a category looks up its place."""

    knots: np.ndarray  # (knots,) cells, ascending
    places: np.ndarray  # (knots, dimensions) where each knot lies
    slope: float | None  # of a number beyond the first and last knot; None for a category
    typical: np.ndarray  # (dimensions,) where a missing cell lies
    gap: float = 0.0  # what a missing cell adds to every distance, as one more dimension

    @property
    def dimensions(self) -> int:
        return self.places.shape[1] + (self.gap > 0)

    def place(self, cells: np.ndarray) -> np.ndarray:
        """(rows,) -> (rows, dimensions)"""
        missing = np.isnan(cells)
        if self.slope is None:
            points = self.places[np.where(missing, 0, cells).astype(np.intp)]
        else:
            beyond = (cells - cells.clip(self.knots[0], self.knots[-1])) * self.slope
            points = (np.interp(cells, self.knots, self.places[:, 0]) + beyond)[:, None]
        points[missing] = self.typical
        return np.column_stack([points, missing * self.gap]) if self.gap else points


@dataclass(frozen=True, eq=False)
class Metric:
    axes: tuple[Axis, ...]
    weights: np.ndarray  # (columns,)
    power: int  # 1 for Manhattan distance, 2 for Euclidean

    @cached_property
    def column_of(self) -> np.ndarray:
        """(dimensions,) the column that each dimension comes from."""
        return np.repeat(np.arange(len(self.axes)), [axis.dimensions for axis in self.axes])

    def points(
        self, cells: np.ndarray, answered: np.ndarray | None = None, rows: np.ndarray | None = None
    ) -> np.ndarray:
        """(rows, columns) -> (rows, dimensions of the answered columns), of all the rows or those given."""
        count = len(cells if rows is None else rows)
        if answered is None:
            answered = np.ones(len(self.axes), bool)
        points = np.zeros((count, max(answered[self.column_of].sum(), 1)))

        def fill(block: slice) -> None:
            start, part = 0, cells[block] if rows is None else cells.take(rows[block], axis=0)
            for column in np.flatnonzero(answered):
                placed = self.axes[column].place(part[:, column]) * self.weights[column]
                points[block, start : start + placed.shape[1]] = placed.clip(-FARTHEST, FARTHEST)
                start += placed.shape[1]

        list(in_threads(fill, blocks(count, 32_768)))
        return points


def classic_metric(table: Table) -> Metric:
    """Every column scaled to 0..1 by its range; unlike categories are 1 apart."""
    axes = []
    for column, cells in zip(table.columns, table.cells.T, strict=True):
        axis, missing = _classic_axis(column), np.isnan(cells)
        if missing.any() and not missing.all():
            axis = _with_missing(axis, np.sort(cells[~missing]), power=2)
        axes.append(axis)
    return Metric(tuple(axes), np.ones(len(axes)), power=2)


def has_rare_categories(table: Table) -> bool:
    """Whether some column has so few rows to a category that target encoding would leak their labels."""
    return any(len(column.choices) > max(12, len(table) / 50) for column in table.columns)


def unweighted_metric(table: Table, sample: np.ndarray, held_out: np.ndarray | None = None) -> Metric:
    """The default layout before weights are learned: in every column a typical gap is 1.

    The `held_out` rows take no part in the target encoding of categories.
    """
    axes = []
    for column, cells in zip(table.columns, table.cells.T, strict=True):
        missing = np.isnan(cells)
        known = cells[sample][~missing[sample]]
        if not len(known) or np.ptp(known) == 0:  # the column varies only outside the sample
            ends = [column.low, column.high] if column.is_number else [0, len(column.choices) - 1]
            known = np.append(known, ends)
        axis = _number_axis(known) if column.is_number else _category_axis(column, cells, table, held_out)
        spread = np.sqrt(2) * axis.place(known).std(axis=0).sum() or 1.0
        axis = replace(axis, places=axis.places / spread, slope=axis.slope and axis.slope / spread)
        axes.append(_with_missing(axis, known, power=1) if missing.any() else axis)
    return Metric(tuple(axes), np.ones(len(axes)), power=1)


def _classic_axis(column: Column) -> Axis:
    count = len(column.choices)
    if column.is_number:
        slope = 1 / max(column.high - column.low or 1.0, 1e-200)  # a tinier range would overflow
        return Axis(np.array([column.low]), np.zeros((1, 1)), slope, np.zeros(1))
    if count <= ONE_HOT_CHOICES:
        return _lookup(np.eye(count) / np.sqrt(2))
    bits = count.bit_length()  # a dimension for each choice would not fit in memory
    return _lookup((np.arange(count)[:, None] >> np.arange(bits) & 1) / np.sqrt(bits))


def _number_axis(known: np.ndarray) -> Axis:
    """Half rank, which is robust to outliers, and half standard score, which keeps far values far."""
    values, counts = np.unique(known, return_counts=True)
    ranks = np.cumsum(counts) - counts / 2
    ranks /= np.repeat(ranks, counts).std() or 1.0
    slope = 1 / (known.std() or 1.0)
    kept = np.flatnonzero(np.bincount(np.searchsorted(ranks, np.linspace(ranks[0], ranks[-1], RANK_KNOTS))))
    middle = len(values) // 2
    places = ranks[kept] - ranks[middle] + (values[kept] - values[middle]) * slope
    return Axis(values[kept], places[:, None], slope, np.zeros(1))


def _category_axis(column: Column, cells: np.ndarray, table: Table, held_out: np.ndarray | None) -> Axis:
    """Categories lie near each other when their rows have the same mix of labels."""
    count = len(column.choices)
    if count <= 2:
        return _lookup(np.arange(count, dtype=float)[:, None])
    if held_out is not None:
        cells = cells.copy()
        cells[held_out] = np.nan
    shares = table.target.encoding_of(cells, count)
    # One short dimension more keeps apart the categories whose shares happen to be equal.
    return _lookup(np.column_stack([shares, np.linspace(0, 0.02, count)]))


def _lookup(places: np.ndarray) -> Axis:
    return Axis(np.arange(len(places)), places, None, np.zeros(places.shape[1]))


def _with_missing(axis: Axis, known: np.ndarray, power: int) -> Axis:
    """A missing cell lies at the median, and a typical row's distance from the median further off."""
    points = axis.place(known[:: len(known) // 20_000 + 1])
    typical = np.median(points, axis=0)
    gap = (np.abs(points - typical) ** power).sum(axis=1).mean() ** (1 / power)
    return replace(axis, typical=typical, gap=float(gap))
