"""The cases that a search may propose, what each costs, and which of them reach the goal."""

from dataclasses import astuple
from math import prod
from time import monotonic

import numpy as np

from jinlin.core.progress import Progress
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.whatif.grid import grid_of, span_of, varied

BATCH_SECONDS = 0.02  # short enough that a search can be stopped between two keys
BATCH_CELLS = 5_000_000


class OutOfTime(Exception):
    """The time allowed is over. What was found until then still stands."""


class SearchSpace:
    """Points are (points, free columns) cells; all other columns keep the case's values."""

    def __init__(
        self, model: Model, case: np.ndarray, goal: str, free: list[int], deadline: float, progress: Progress
    ) -> None:
        self.model, self.case, self.goal, self.free = model, case, goal, free
        self._deadline, self._progress = deadline, progress
        self._batch = max(BATCH_CELLS // model.table.cells.size, 16)  # until the real pace is known
        columns = [model.table.columns[index] for index in free]
        self.origin = case[free]
        self.grids = [grid_of(column) for column in columns]
        self.numeric = np.array([column.is_number for column in columns], dtype=bool)
        self.spans = np.array([span_of(column) for column in columns])
        grids = np.array([astuple(grid) for grid in self.grids], dtype=float).reshape(-1, 4)
        self._size, self._scale, self._first, self._last = grids.T
        self.steps = self._size / self._scale
        self.size = prod(len(self.values(column)) for column in range(len(free)))
        self.found = np.empty((0, len(free)))  # the points that reach the goal, cheapest first
        self.costs = np.empty(0)

    def values(self, column: int) -> np.ndarray:
        """Every cell that one free column may hold."""
        values, own = self.grids[column].values(), self.origin[column]
        return values if own in values else np.append(values, own)

    def snap(self, points: np.ndarray) -> np.ndarray:
        """Onto the displayed grid. A missing cell, or a move of under half a step, is no move."""
        rounded = np.clip(np.rint(points / self.steps), self._first, self._last) * self._size / self._scale
        return np.where(np.abs(points - self.origin) >= self.steps / 2, rounded + 0.0, self.origin)

    def cost(self, points: np.ndarray) -> np.ndarray:
        """(points,) the sum of |change| / range, where a changed category counts 1."""
        change = np.abs(points - self.origin) / self.spans
        return np.where(self.numeric, change, change > 0).sum(axis=1)

    def test(self, points: np.ndarray) -> None:
        """Put snapped points to the vote, and keep those that the goal wins without a tie."""
        while len(points):
            self._progress("whatif", 0, 0)
            started = monotonic()
            if started > self._deadline:
                raise OutOfTime
            batch, points = points[: self._batch], points[self._batch :]
            votes = self.model.vote(varied(self.case, self.free, batch))
            self._keep(batch[self.model.table.target.reached(self.goal, votes.winners, votes.tied)])
            pace = len(batch) / max(monotonic() - started, 1e-6)
            self._batch = int(np.clip(pace * BATCH_SECONDS, 16, 8192))

    def _keep(self, points: np.ndarray) -> None:
        costs = np.concatenate([self.costs, self.cost(points)])
        order = np.argsort(costs, kind="stable")
        self.found, self.costs = np.concatenate([self.found, points])[order], costs[order]

    def discard(self, points: np.ndarray) -> None:
        kept = ~(self.found[:, None] == points).all(axis=2).any(axis=1)
        self.found, self.costs = self.found[kept], self.costs[kept]

    def changes_one_column(self, indices: np.ndarray) -> np.ndarray:
        return np.count_nonzero(self.found[indices] != self.origin, axis=1) == 1

    def leaders(self) -> np.ndarray:
        """Indices into `found` of the cheapest point for each pattern of changes, cheapest first."""
        signs = np.sign(self.found - self.origin)  # a category has no direction
        patterns = np.where(self.numeric, signs, signs != 0).astype(np.int8, order="C")
        return np.sort(np.unique(patterns.view(f"V{len(self.free)}").ravel(), return_index=True)[1])
