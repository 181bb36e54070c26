"""The rows and the columns behind an answer, and the signs that it should be doubted."""

import numpy as np

from jinlin.core.results import Doubt, Evidence, Neighbour
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.model.neighbours import Found, Index
from jinlin.core.tables.model.vote import Votes, vote_weights

FAINT = 0.2  # of the heaviest weight
CLOSE_LEAD = 0.2  # in confidence, over the runner-up
OUTSIDE_RANGE = 0.5  # in ranges of a column
TIED_ROWS_LISTED = 10  # beyond the k-th
RIVAL_ROWS = 1000


def doubts_of(model: Model, cells: np.ndarray, votes: Votes) -> np.ndarray:
    """(queries,) flags. A value far outside its column makes a case unlike, however little that weighs."""
    ranked = np.sort(votes.confidence, axis=1)
    close, unlike = ranked[:, -1] - ranked[:, -2] < CLOSE_LEAD, votes.nearest > model.rule.far
    for column, values in zip(model.table.columns, cells.T, strict=True):
        if column.is_number:
            margin = OUTSIDE_RANGE * (column.high - column.low)
            unlike |= (values < column.low - margin) | (values > column.high + margin)
    return votes.tied * int(Doubt.TIED) | close * int(Doubt.CLOSE) | unlike * int(Doubt.UNLIKE)


def evidence_of(model: Model, cells: np.ndarray, winner: int, top: int | None = None) -> Evidence:
    """cells is one case, (columns,). The voters are listed, or else the `top` nearest rows."""
    table, k = model.table, model.k
    wanted = min(max(k, top or 0), len(table))

    def search(index: Index, asked: np.ndarray, points: np.ndarray) -> tuple[Index, Found]:
        return index, next(index.with_ties(points, wanted, wanted + 1))[1]

    ((index, found),) = model.neighbours.each(cells[None], search)
    weights, limit = vote_weights(found, found.places(k), model.rule.decay), wanted + TIED_ROWS_LISTED
    # Of many tied rows, each label gets its share of the list, so that the list looks like the vote.
    listed = np.minimum(found.counts, np.ceil(found.places(wanted) * limit / wanted).astype(int))
    rows, sources = _first_rows(index, found, listed, limit)
    distances, votes = found.distances[0, sources], (weights / found.counts / weights.sum())[0, sources]
    neighbours = []
    for row, distance, vote in zip(rows, distances.tolist(), votes.tolist(), strict=True):
        number, case = int(table.row_numbers[row]), table.decode(table.cells[row])
        label = table.target.label_at(row)
        neighbours.append(Neighbour(str(number), label, distance, vote, not number, number, case))
    neighbours.sort(key=lambda near: (round(near.distance, 9), near.row))
    voters = rows[(table.target.codes[rows] == winner) & (votes > 0)]
    deciding = _deciding_columns(model, cells, voters, winner)
    faint = np.flatnonzero(model.weights < FAINT * model.weights.max())
    return Evidence(tuple(neighbours[:top]), deciding, tuple(table.columns[at].name for at in faint))


def nearest_rows(model: Model, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Row indices and distances of each query's k nearest rows, both (queries, k)."""
    rows, distances = np.zeros((len(cells), model.k), np.intp), np.zeros((len(cells), model.k))

    def collect(index: Index, asked: np.ndarray, points: np.ndarray) -> None:
        found = index.nearest(points, model.k)
        listed, sources = _first_rows(index, found, found.counts, model.k)
        rows[asked] = listed.reshape(-1, model.k)
        distances[asked] = found.distances.ravel()[sources].reshape(-1, model.k)

    list(model.neighbours.each(cells, collect))
    return rows, distances


def _deciding_columns(model: Model, cells: np.ndarray, voters: np.ndarray, winner: int) -> dict[str, float]:
    """The columns in which the case is much nearer to the winner's voters than to rows of other classes."""
    metric, whole = model.neighbours.metric, model.neighbours.whole
    # The index is in hash order, so its first points are a random sample.
    rivals = whole.search.points[:RIVAL_ROWS][whole.labels[:RIVAL_ROWS] != winner]
    if not len(voters) or not len(rivals):
        return {}
    point, winning = metric.points(cells[None]), metric.points(model.table.cells[voters])
    leads = np.abs(rivals - point).mean(axis=0) - np.abs(winning - point).mean(axis=0)
    leads = (np.bincount(metric.column_of, leads) * ~np.isnan(cells)).clip(0)
    strongest = (at for at in np.argsort(-leads)[:3] if leads[at] > leads.max() / 4)
    return {model.table.columns[at].name: float(leads[at] / leads.sum()) for at in strongest}


def _first_rows(index: Index, found: Found, counts: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Up to `limit` rows of each query's runs: row indices, and each one's flat index in `found`."""
    taken = np.diff(np.cumsum(counts, axis=1).clip(max=limit), axis=1, prepend=0).ravel()
    sources = np.repeat(np.arange(len(taken)), taken)
    within = np.arange(len(sources)) - (np.cumsum(taken) - taken)[sources]
    return index.runs.order[index.runs.starts[found.runs.ravel()[sources]] + within], sources
