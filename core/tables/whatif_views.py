"""The answer along one column and across two, with the other columns held at a case's values."""

from dataclasses import dataclass

import numpy as np

from jinlin.core.progress import Progress, silent
from jinlin.core.tables.model import Model
from jinlin.core.tables.schema import Case, Column, Table
from jinlin.core.tables.vote import Votes
from jinlin.core.tables.whatif_grid import span_of, stops_of

SAMPLED_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Track:
    stops: np.ndarray  # (stops,) cells, ascending
    winners: np.ndarray  # (stops,) class indices

    def turns(self, cell: float, winner: int) -> list[float]:
        """The nearest stop on each side of the cell where another class wins."""
        others = self.stops[self.winners != winner]
        return [*others[others < cell][-1:].tolist(), *others[others > cell][:1].tolist()]


@dataclass(frozen=True)
class Scale:
    """A column spread over a number of slots: equal bands for categories, end to end for numbers."""

    column: Column
    slots: int

    def cells(self) -> np.ndarray:
        """(slots,) the cell that each slot stands for."""
        column = self.column
        if column.choices:
            return np.floor((np.arange(self.slots) + 0.5) * len(column.choices) / self.slots)
        return np.linspace(column.low, column.high, self.slots)

    def slots_of(self, cells: np.ndarray | float) -> np.ndarray:
        """The slot of each given cell. One outside the observed range sits at the edge."""
        column = self.column
        if column.choices:
            places = np.floor((np.asarray(cells) + 0.5) * self.slots / len(column.choices))
        else:
            places = np.rint((np.asarray(cells) - column.low) / span_of(column) * (self.slots - 1))
        return np.clip(places, 0, self.slots - 1).astype(int)


@dataclass(frozen=True, eq=False)
class Plane:
    x: int
    y: int
    winners: np.ndarray  # (y slots, x slots) class indices, lowest y first
    confidence: np.ndarray  # (y slots, x slots) in the winner


def track_of(model: Model, case: Case, column: int, progress: Progress = silent) -> Track:
    stops = stops_of(model.table.columns[column])
    cells = np.tile(model.table.encode(case), (len(stops), 1))
    cells[:, column] = stops
    return Track(stops, _votes(model, cells, progress).winners)


def plane_of(
    model: Model, case: Case, x: int, y: int, width: int, height: int, progress: Progress = silent
) -> Plane:
    """The vote at every slot of two columns. When x is y, every line of the plane is the same."""
    columns = model.table.columns
    # Slots of one category share a vote.
    across, across_slots = np.unique(Scale(columns[x], width).cells(), return_inverse=True)
    heights = np.zeros(height) if x == y else Scale(columns[y], height).cells()
    up, up_slots = np.unique(heights, return_inverse=True)
    cells = np.tile(model.table.encode(case), (len(up), len(across), 1))
    cells[:, :, y] = up[:, None]
    cells[:, :, x] = across
    votes = _votes(model, cells.reshape(-1, len(columns)), progress)
    slots = up_slots[:, None] * len(across) + across_slots
    return Plane(x, y, votes.winners[slots], votes.confidence.max(axis=1)[slots])


def _votes(model: Model, cells: np.ndarray, progress: Progress) -> Votes:
    progress("predicting", 0, len(cells))  # the model reports only after its first block
    return model.vote(cells, progress)


def sampled_rows(table: Table) -> np.ndarray:
    """Row indices in a fixed random order, so that the first n are a fair sample for any n."""
    rows = len(table.labels)
    return np.random.default_rng(0).choice(rows, min(rows, SAMPLED_ROWS), replace=False)
