"""The answer along one column and across two, with the other columns held at a case's values."""

from dataclasses import dataclass

import numpy as np

from jinlin.core.progress import Progress, silent
from jinlin.core.results import Case
from jinlin.core.tables.column import Column
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.model.vote import Votes
from jinlin.core.tables.table import Table
from jinlin.core.tables.whatif.grid import grid_of, span_of, stops_of, varied

REFINED_TURNS = 10  # along a track that changes class more often, the places are left at the stops
PLANE_VOTES = 900
SAMPLED_ROWS = 2_000


@dataclass(frozen=True, eq=False)
class Track:
    cells: np.ndarray  # (values tried,) ascending
    winners: np.ndarray  # (values tried,) class indices

    def turns(self, cell: float, winner: int) -> list[float]:
        """The nearest value on each side of the cell where another class wins."""
        others = self.cells[self.winners != winner]
        return [*others[others < cell][-1:].tolist(), *others[others > cell][:1].tolist()]


@dataclass(frozen=True)
class Scale:
    """A column spread over a number of slots: equal bands for categories, end to end for numbers."""

    column: Column
    slots: int

    def cells(self) -> np.ndarray:
        """(slots,) the cell that each slot stands for."""
        column = self.column
        if not column.is_number:
            return np.floor((np.arange(self.slots) + 0.5) * len(column.choices) / self.slots)
        return np.linspace(column.low, column.high, self.slots)

    def slots_of(self, cells: np.ndarray | float, scatter: np.ndarray | float = 0.0) -> np.ndarray:
        """The slot of each cell. One outside the observed range sits at the edge.

        `scatter`, in -0.5..0.5, moves a category from the middle of its band.
        """
        column = self.column
        if not column.is_number:
            places = np.floor((np.asarray(cells) + 0.5 + scatter) * self.slots / len(column.choices))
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
    """The vote at a slider's stops and, where it turns between two, on the finer grid of suggestions."""

    def winners_at(values: np.ndarray) -> np.ndarray:
        return _votes(model, varied(model.table.encode(case), column, values), progress).winners

    stops = stops_of(model.table.columns[column])
    winners = winners_at(stops)
    turns = np.flatnonzero(np.diff(winners))
    if not 0 < len(turns) <= REFINED_TURNS:
        return Track(stops, winners)
    fine = grid_of(model.table.columns[column]).values()
    between = np.concatenate([fine[(stops[turn] < fine) & (fine < stops[turn + 1])] for turn in turns])
    order = np.argsort(cells := np.append(stops, between))
    return Track(cells[order], np.append(winners, winners_at(between))[order])


def plane_of(
    model: Model, case: Case, x: int, y: int, width: int, height: int, progress: Progress = silent
) -> Plane:
    """The vote across two columns; when x is y, every line is the same.

    A large plane is voted on a coarser lattice, and each class's confidence is interpolated in between.
    """
    columns = model.table.columns
    density = min(PLANE_VOTES / (width * height), 1) ** 0.5
    across, to_width = _lattice(Scale(columns[x], width), density)
    one_line = across[:1], np.ones((height, 1))
    up, to_height = one_line if x == y else _lattice(Scale(columns[y], height), density)
    cells = np.tile(model.table.encode(case), (len(up), len(across), 1))
    cells[:, :, y] = up[:, None]
    cells[:, :, x] = across
    votes = _votes(model, cells.reshape(-1, len(columns)), progress)
    present = np.unique(votes.winners)
    # The winner of a tie is kept a hair ahead.
    shares = votes.confidence[:, present] + 1e-6 * (votes.winners[:, None] == present)
    shares = to_height @ shares.T.reshape(len(present), len(up), len(across)) @ to_width.T
    return Plane(x, y, present[shares.argmax(axis=0)], shares.max(axis=0))


def _lattice(scale: Scale, density: float) -> tuple[np.ndarray, np.ndarray]:
    """The cells to vote at, (knots,), and each one's weight in each slot, (slots, knots)."""
    if not scale.column.is_number:
        knots = np.unique(scale.cells())
        places = np.searchsorted(knots, scale.cells()).astype(float)
    else:
        knots = Scale(scale.column, max(round(scale.slots * density), 2)).cells()
        places = np.linspace(0, len(knots) - 1, scale.slots)
    return knots, (1 - np.abs(places[:, None] - np.arange(len(knots)))).clip(0)


def _votes(model: Model, cells: np.ndarray, progress: Progress) -> Votes:
    progress("predicting", 0, len(cells))  # the model reports only after its first block
    return model.vote(cells, progress)


def sampled_rows(table: Table) -> np.ndarray:
    """Row indices in a fixed random order, so that the first n are a fair sample for any n."""
    rows = len(table)
    return np.random.default_rng(0).choice(rows, min(rows, SAMPLED_ROWS), replace=False)
