"""One answer with its evidence, and the signs that it should be doubted."""

from dataclasses import dataclass

import numpy as np

from jinlin.core.tables.model.metric import Metric
from jinlin.core.tables.model.vote import Rule, Votes
from jinlin.core.tables.schema import Case, Table

FAINT = 0.2  # of the heaviest weight
CLOSE_LEAD = 0.2  # in confidence, over the runner-up
OUTSIDE_RANGE = 0.5  # in ranges of a column


@dataclass(frozen=True)
class Neighbour:
    row: int  # the data row in the file, from 1; 0 for a correction
    label: str
    distance: float
    case: Case
    weight: float  # its share of the vote


@dataclass(frozen=True)
class Answer:
    case: Case
    label: str  # the user's correction if there is one, else `voted`
    voted: str  # the winner of the vote, which the remaining fields describe
    confidence: float
    shares: tuple[float, ...]  # the confidence in each class
    neighbours: tuple[Neighbour, ...]
    deciding: tuple[int, ...]  # column indices, the strongest first
    tied: bool
    close: bool
    unlike: bool
    corrected: str | None = None
    faint: tuple[int, ...] = ()  # the columns that hardly matter anywhere in this table
    classic: bool = False  # the confidence is then the bare share of the votes

    @property
    def unsure(self) -> bool:
        return self.corrected is None and (self.tied or self.close or self.unlike)


def close_votes(votes: Votes) -> np.ndarray:
    """(queries,) bool"""
    ranked = np.sort(votes.confidence, axis=1)
    return ranked[:, -1] - ranked[:, -2] < CLOSE_LEAD


def unlike_cases(table: Table, rule: Rule, cells: np.ndarray, votes: Votes) -> np.ndarray:
    """(queries,) bool: far from every row, or far outside one column's range however little it weighs."""
    unlike = votes.nearest > rule.far
    for column, values in zip(table.columns, cells.T, strict=True):
        if not column.choices:
            margin = OUTSIDE_RANGE * (column.high - column.low)
            unlike |= (values < column.low - margin) | (values > column.high + margin)
    return unlike


def deciding_columns(
    metric: Metric, cells: np.ndarray, backers: np.ndarray, rivals: np.ndarray
) -> tuple[int, ...]:
    """The columns in which the case is much nearer to the rows that won than to rows of other classes.

    cells is the case, (columns,); backers and rivals are points, (rows, dimensions).
    """
    if not len(backers) or not len(rivals):
        return ()
    point = metric.points(cells[None])
    leads = np.abs(rivals - point).mean(axis=0) - np.abs(backers - point).mean(axis=0)
    leads = np.bincount(metric.owners, leads) * ~np.isnan(cells)
    return tuple(int(column) for column in np.argsort(-leads)[:3] if leads[column] > max(leads.max(), 0) / 4)
