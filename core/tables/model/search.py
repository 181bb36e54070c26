"""Exact nearest points: a k-d tree where it pays, and otherwise blocks of brute force."""

from functools import cached_property
from importlib import import_module
from threading import Thread
from typing import Any

import numpy as np

from jinlin.core.parallel.threads import blocks

# Importing SciPy takes about as long as this many cell comparisons by brute force.
TREE_WORTH = 150_000_000
BLOCK_CELLS = 65_536  # distances worked on at once: they stay in the processor's cache


def load_trees() -> None:
    """Start importing SciPy, which then costs little beside the reading of a long table."""
    Thread(target=import_module, args=("scipy.spatial",)).start()


class Search:
    def __init__(self, points: np.ndarray, power: int) -> None:
        """points is (points, dimensions); power is 1 for Manhattan distance and 2 for Euclidean."""
        self.points = points
        self.power = power
        self._tree: Any = None
        self._work = 0.0

    def within(self, dimensions: np.ndarray) -> "Search":
        """The same points in the chosen dimensions only."""
        return Search(self._by_dimension[dimensions].T, self.power)

    def expect(self, queries: float) -> None:
        """Build the tree once the queries announced so far would pay for it."""
        self._work += queries * self.points.size
        if self._tree is None and self._work > TREE_WORTH and self._tree_prunes:
            self.build_tree()

    def build_tree(self) -> None:
        from scipy.spatial import cKDTree

        self._tree = cKDTree(self.points, leafsize=32, balanced_tree=False, compact_nodes=False)

    @property
    def block_size(self) -> int:
        """Queries that make a fraction of a second's work."""
        size = 5e7 // self.points.size if self._tree is None else 8192 // self.points.shape[1]
        return int(np.clip(size, 1, 2048))

    def nearest(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """Distances, ascending, and point indices: both (queries, count), or fewer if points run out."""
        count = min(count, len(self.points))
        if self._tree is not None:
            distances, found = self._tree.query(queries, count, p=self.power)
            return distances.reshape(-1, count), found.reshape(-1, count)
        distances, found = np.empty((len(queries), count)), np.empty((len(queries), count), np.intp)
        for block in blocks(len(queries), max(1, BLOCK_CELLS // len(self.points))):
            distances[block], found[block] = self._brute_force(queries[block], count)
        return distances ** (1 / self.power), found

    def _brute_force(self, queries: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        totals = np.zeros((len(queries), len(self.points)))
        gaps = np.empty_like(totals)
        size = np.abs if self.power == 1 else np.square
        for asked, known in zip(queries.T, self._by_dimension, strict=True):
            totals += size(np.subtract(asked[:, None], known, out=gaps), out=gaps)
        found = np.argpartition(totals, count - 1, axis=1)[:, :count]
        each = np.arange(len(queries))[:, None]
        found = found[each, np.argsort(totals[each, found], axis=1)]
        return totals[each, found], found

    @cached_property
    def _by_dimension(self) -> np.ndarray:
        return np.ascontiguousarray(self.points.T)

    @cached_property
    def _tree_prunes(self) -> bool:
        """A tree skips little unless it is deep enough to split every dimension that matters."""
        spreads = self.points[:4096].var(axis=0) + 1e-12
        dimensions = spreads.sum() ** 2 / (spreads**2).sum()
        return bool(dimensions <= max(3, np.log2(len(self.points)) - 4))
