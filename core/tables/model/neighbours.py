"""The k nearest rows of a table. Rows tied for the last place share it, so their order cannot matter."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import numpy as np

from jinlin.core.parallel.threads import blocks, in_threads
from jinlin.core.tables.model.duplicates import Runs, distinct_values, repeats_are_copies, row_keys, runs_of
from jinlin.core.tables.model.metric import Metric
from jinlin.core.tables.model.search import Search
from jinlin.core.tables.table import Table

SAME_DISTANCE = 1e-9
Output = TypeVar("Output")


@dataclass(frozen=True, eq=False)
class Found:
    """Runs of identical rows, nearest first. Every array is (queries, runs found)."""

    distances: np.ndarray
    labels: np.ndarray
    counts: np.ndarray  # rows in each run
    runs: np.ndarray

    def take(self, chosen: np.ndarray | tuple[slice, ...]) -> "Found":
        return Found(*(array[chosen] for array in (self.distances, self.labels, self.counts, self.runs)))

    def kth_distance(self, k: int) -> np.ndarray:
        """(queries, 1) the distance of the k-th row."""
        last = (np.cumsum(self.counts, axis=1)[:, :-1] < k).sum(axis=1, keepdims=True)
        return np.take_along_axis(self.distances, last, axis=1)

    def places(self, k: int) -> np.ndarray:
        """How many of the k places each run fills."""
        beyond = self.distances - self.kth_distance(k)
        inside = self.counts * (beyond < -SAME_DISTANCE)
        level = self.counts * (np.abs(beyond) <= SAME_DISTANCE)
        left = k - inside.sum(axis=1, keepdims=True)
        return inside + level * np.minimum(left / level.sum(axis=1, keepdims=True).clip(1), 1)


@dataclass(frozen=True, eq=False)
class Index:
    """The search index over the answered columns, with one point for each run of duplicates."""

    runs: Runs
    labels: np.ndarray  # (runs,)
    search: Search

    def nearest(self, points: np.ndarray, width: int) -> Found:
        distances, runs = self.search.nearest(points, width)
        repeats = len(self.runs.counts) < len(self.runs.order)
        counts = self.runs.counts.take(runs) if repeats else np.ones(runs.shape, np.int32)
        return Found(distances, self.labels.take(runs), counts, runs)

    def with_ties(self, points: np.ndarray, k: int, width: int) -> Iterator[tuple[np.ndarray, Found]]:
        """The queries in groups, each searched widely enough to hold every row tied with the k-th."""
        found = self.nearest(points, width)
        unfinished = found.distances[:, -1] <= found.kth_distance(k)[:, 0] + SAME_DISTANCE
        if width >= len(self.labels) or not unfinished.any():
            yield np.arange(len(points)), found
            return
        if not unfinished.all():
            yield np.flatnonzero(~unfinished), found.take(~unfinished)
        again = np.flatnonzero(unfinished)
        for block in blocks(len(again), max(1, 100_000 // width)):
            for asked, wider in self.with_ties(points[again[block]], k, width * 4):
                yield again[block][asked], wider


class Neighbours:
    def __init__(self, table: Table, metric: Metric, runs: Runs) -> None:
        self.table = table
        self.metric = metric
        self.whole = self._index(runs, None)
        self._prepared = False
        self._partial: dict[bytes, Index] = {}  # the latest one only: what-if asks for it again and again

    def prepare(self) -> None:
        self._prepared = True
        self.whole.search.expect(np.inf)

    def each(
        self, cells: np.ndarray, work: Callable[[Index, np.ndarray, np.ndarray], Output]
    ) -> Iterator[Output]:
        """Run work(index, query numbers, their points) on blocks of queries that skip the same columns."""
        for asked in _by_skipped_columns(cells):
            answered = ~np.isnan(cells[asked[0]])
            index = self.whole if answered.all() else self._index_for(answered)
            index.search.expect(np.inf if self._prepared else len(asked))
            points = self.metric.points(cells[asked], answered)
            size = index.search.block_size
            # Queries that lie together visit the same part of the tree while it is still in the cache.
            order = _spatial_order(points) if len(asked) > size else np.arange(len(asked))
            jobs = [(index, asked[order[block]], points[order[block]]) for block in blocks(len(asked), size)]
            yield from in_threads(lambda job: work(*job), jobs)

    def _index_for(self, answered: np.ndarray) -> Index:
        index = self._partial.get(answered.tobytes())
        if index is None:
            if repeats_are_copies(self._distinct[answered], len(self.table)):
                index = replace(self.whole, search=self.whole.search.within(answered[self.metric.column_of]))
            else:  # many rows are now identical, and would all tie
                index = self._index(runs_of(self.table, answered), answered)
            self._partial = {answered.tobytes(): index}
        return index

    def _index(self, runs: Runs, answered: np.ndarray | None) -> Index:
        points = self.metric.points(self.table.cells, answered, runs.firsts)
        return Index(runs, self.table.target.codes.take(runs.firsts), Search(points, self.metric.power))

    @cached_property
    def _distinct(self) -> np.ndarray:
        return distinct_values(self.table, self.whole.runs)


def _by_skipped_columns(cells: np.ndarray) -> list[np.ndarray]:
    skipped = np.isnan(cells)
    if not skipped.any():
        return [np.arange(len(cells))] if len(cells) else []
    patterns = row_keys(skipped.astype(float), range(cells.shape[1]))
    order = np.argsort(patterns, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(patterns[order])) + 1)


def _spatial_order(points: np.ndarray) -> np.ndarray:
    """An order that sweeps the two widest dimensions strip by strip."""
    widest = np.argsort(-points[:1024].std(axis=0))[:2]
    across, along = (points[:, dimension] for dimension in widest[[0, -1]])
    strips = np.floor((across - across.min()) / (np.ptp(across) or 1) * 100)
    return np.argsort(strips * (np.ptp(along) + 1) + along)
