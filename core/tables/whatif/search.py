"""Looks for cheap points that reach the goal, knowing only how the model votes on batches.

A class can come back along a column and can hold small islands, so nothing here bisects. The search scans
each column, walks towards rows of the goal class, then breeds cheaper points from the best ones so far.
"""

from contextlib import suppress
from itertools import islice

import numpy as np

from jinlin.core.tables.whatif.grid import span_of, stops_of, varied
from jinlin.core.tables.whatif.space import OutOfTime, SearchSpace

TRY_ALL_AT_ONCE = 2_000  # a space this small costs less to list than to search
TRY_ALL_AT_LAST = 200_000
FIRST_SCANS = 24  # columns; the rest are scanned if time is left
EXAMPLES, EXAMPLE_POOL = 48, 20_000
ROUNDS, WALKS, CHILDREN, PARENTS = 3, 160, 240, 4
WIDE_ROUNDS, WIDE_POINTS = 30, 2_000
POLISHED, POLISH_ROUNDS = 4, 12
RETREAT_STEPS = np.rint(np.append(np.arange(1, 13), 1.35 ** np.arange(9, 31)))


def search(space: SearchSpace) -> bool:
    """Fill `space.found`. True when every point of the space was tried."""
    if not space.free:
        return True
    random = np.random.default_rng(0)
    with suppress(OutOfTime):
        if space.size <= TRY_ALL_AT_ONCE:
            return _try_all(space)
        rows = _goal_rows(space)
        examples = rows[:EXAMPLES]
        scans = (_scan(space, column, examples) for column in range(len(space.free)))
        # The goal's rows and the heaviest columns come first, since time may run out.
        space.test(np.concatenate([examples, *islice(scans, FIRST_SCANS)]))
        space.test(_walks(space, examples, 2 * WALKS, random))
        if not len(space.found) and space.size <= TRY_ALL_AT_LAST:
            return _try_all(space)
        for _ in range(WIDE_ROUNDS):
            if not len(space.found):
                space.test(_anywhere(space, rows, random))
        if len(space.found):
            for _ in range(ROUNDS + min(2 * max(len(space.free) - 3, 0), 15)):  # more for more columns
                walks = _walks(space, examples, WALKS, random)
                space.test(np.concatenate([walks, _children(space, random)]))
            _polish(space)
        if len(space.free) > FIRST_SCANS:
            for scan in scans:
                space.test(scan)
            _polish(space)
    return False


def _try_all(space: SearchSpace) -> bool:
    axes = [space.values(column) for column in range(len(space.free))]
    points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, len(axes))
    space.test(points[np.argsort(space.cost(points), kind="stable")])
    return True


def _goal_rows(space: SearchSpace) -> np.ndarray:
    """Rows of the goal class as points, nearest first. Columns that stay count towards nearness too."""
    table = space.model.table
    rows = np.flatnonzero(table.target.codes == table.target.code_of(space.goal))
    nearness = np.zeros(len(rows))
    for index, column in enumerate(table.columns):
        gaps = np.abs(table.cells[rows, index] - space.case[index])
        nearness += np.nan_to_num(gaps) / span_of(column) if column.is_number else gaps > 0
    if len(rows) > EXAMPLE_POOL:
        near = nearness <= np.partition(nearness, EXAMPLE_POOL)[EXAMPLE_POOL]
        rows, nearness = rows[near], nearness[near]
    points = space.snap(table.cells[rows[:, None], space.free])
    return points[np.lexsort((*points.T, nearness))]


def _scan(space: SearchSpace, column: int, examples: np.ndarray) -> np.ndarray:
    """Points that change one column: to each stop of its slider, and to each example's value."""
    stops = stops_of(space.model.table.columns[space.free[column]])
    return varied(space.origin, column, np.union1d(stops, examples[:, column]))


def _walks(space: SearchSpace, examples: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Points part of the way to a row of the goal, in some columns, and cheaper than the best so far."""
    shape = (count, len(space.free))
    ends = examples[(random.random(count) ** 2 * len(examples)).astype(int)]
    # Heavier columns are taken more often; a few walks take them all.
    taken = random.random(shape) * np.linspace(0.7, 1.3, shape[1]) < random.uniform(0.3, 1.3, (count, 1))
    ends = np.where(taken, ends, space.origin)
    moves = (ends - space.origin) * random.uniform(0.2, 1.3, shape)
    points = np.where(space.numeric, space.origin + moves, ends)
    if not len(space.found):
        return space.snap(points)
    return _within(space, points, space.costs[0] * (1 - random.random(count) ** 2 * 0.6))


def _anywhere(space: SearchSpace, rows: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Mixtures of goal rows with random values, for a goal that wins only somewhere unexpected."""
    guesses = np.column_stack([random.choice(grid.values(), WIDE_POINTS) for grid in space.grids])
    from_row = random.random(guesses.shape) < random.uniform(-0.3, 1.3, (WIDE_POINTS, 1))
    return np.where(from_row, rows[random.integers(len(rows), size=WIDE_POINTS)], guesses)


def _within(space: SearchSpace, points: np.ndarray, budgets: np.ndarray) -> np.ndarray:
    """The points with their numbers pulled back until each costs no more than its budget."""
    fixed = ((points != space.origin) & ~space.numeric).sum(axis=1)
    room = (budgets - fixed) / np.maximum(space.cost(points) - fixed, 1e-12)
    pulled = space.origin + (points - space.origin) * np.clip(room, 0, 1)[:, None]
    return space.snap(np.where(space.numeric, pulled, points))[room >= 0]


def _children(space: SearchSpace, random: np.random.Generator) -> np.ndarray:
    """Slightly cheaper variations of the best points, at every scale from a small step to a large one."""
    leaders = space.leaders()[:PARENTS]
    chosen = leaders[(random.random(CHILDREN) ** 2 * len(leaders)).astype(int)]
    parents, costs = space.found[chosen], space.costs[chosen]
    reach = 10 ** random.uniform(-1.8, -0.3, CHILDREN)
    changed = parents != space.origin
    shaken = space.numeric & (changed | (random.random(parents.shape) < 1 / len(space.free)))
    noise = random.normal(size=parents.shape) * (reach * np.minimum(costs, 1))[:, None] * space.spans
    dropped = changed & (random.random(parents.shape) < 0.15)
    children = np.where(dropped, space.origin, parents + noise * shaken)
    return _within(space, children, costs * (1 - reach * random.random(CHILDREN) * 0.5))


def _polish(space: SearchSpace) -> None:
    """Local search: shrinks the changes of the cheapest points, and of those that change one column."""
    polished: set[bytes] = set()
    for _ in range(POLISH_ROUNDS):
        leaders = space.leaders()
        alone = leaders[space.changes_one_column(leaders)]
        best = space.found[np.union1d(leaders[:2], alone[:POLISHED])]
        rough = [point for point in best if point.tobytes() not in polished]
        if not rough:
            return
        polished.update(point.tobytes() for point in rough)
        space.test(space.snap(np.concatenate([_retreats(space, point) for point in rough])))


def _retreats(space: SearchSpace, point: np.ndarray) -> np.ndarray:
    """The point with one of its changes taken back: wholly, or by a few steps, or by ever more."""
    retreats = [point[None]]
    for column in np.flatnonzero(point != space.origin).tolist():
        change = point[column] - space.origin[column]
        back = RETREAT_STEPS * space.steps[column]
        back = back[(back < abs(change)) & space.numeric[column]]
        values = np.append(point[column] - np.sign(change) * back, space.origin[column])
        retreats.append(varied(point, column, values))
    return np.concatenate(retreats)
