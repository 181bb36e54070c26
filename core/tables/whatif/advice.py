"""The smallest change to a case that gives another answer."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from itertools import filterfalse
from time import monotonic

import numpy as np

from jinlin.core.progress import Progress
from jinlin.core.results import Case, Doubt, Result
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.whatif.search import search
from jinlin.core.tables.whatif.space import SearchSpace

SUGGESTIONS = 3
WORTH_A_COLUMN = 0.99  # changing more columns has to cost less than this share of changing fewer


class Reason(StrEnum):
    """Why there is no suggestion."""

    ALREADY = "already"
    IMPOSSIBLE = "impossible"
    LOCKED = "locked"
    NOT_FOUND = "not_found"


@dataclass(frozen=True)
class Suggestion:
    case: Case
    label: str
    cost: float
    changed: tuple[int, ...]


@dataclass(frozen=True)
class Advice:
    case: Case
    goal: str
    suggestions: tuple[Suggestion, ...] = ()  # cheapest first
    reason: Reason | None = None
    blocking: tuple[int, ...] = ()  # locked columns that reach the goal once they are unlocked


def smallest_change(
    model: Model,
    answer: Callable[[Case], Result],
    case: Case,
    goal: str,
    locked: frozenset[int],
    seconds: float,
    progress: Progress,
) -> Advice:
    """Up to three different ways for the goal to win without a tie, or why there is none.

    Each suggestion is checked by `answer`, which gives what the user would get on retyping it.
    """
    table = model.table
    if answer(case).label == goal:
        return Advice(case, goal, reason=Reason.ALREADY)
    if model.classic and not table.target.can_win(goal, model.k):
        return Advice(case, goal, reason=Reason.IMPOSSIBLE)

    cells = table.encode(case)
    movable = [i for i in model.most_telling if not np.isnan(cells[i])]
    free = [index for index in movable if index not in locked]
    deadline = monotonic() + seconds

    def attempt(columns: list[int], share: float) -> tuple[tuple[Suggestion, ...], bool]:
        until = monotonic() + (deadline - monotonic()) * share
        space = SearchSpace(model, cells, goal, columns, until, progress)
        complete = search(space)
        return _confirmed(space, case, answer), complete

    suggestions, complete = attempt(free, 1.0 if free == movable else 0.6)
    if suggestions:
        return Advice(case, goal, suggestions)
    if free != movable:
        unlocked, complete = attempt(movable, 1.0)
        if unlocked:
            needed = min((sorted(locked.intersection(way.changed)) for way in unlocked), key=len)
            if needed:
                return Advice(case, goal, reason=Reason.LOCKED, blocking=tuple(needed))
            return Advice(case, goal, tuple(way for way in unlocked if locked.isdisjoint(way.changed)))
    return Advice(case, goal, reason=Reason.IMPOSSIBLE if complete else Reason.NOT_FOUND)


def _confirmed(space: SearchSpace, case: Case, answer: Callable[[Case], Result]) -> tuple[Suggestion, ...]:
    """The chosen suggestions, once each has held when asked on its own."""
    while len(space.found):
        leaders = space.leaders()
        alone = space.changes_one_column(leaders)
        shortlist = np.union1d(leaders[alone], leaders[~alone][: 4 * SUGGESTIONS])
        places = {_suggestion(space, case, index): index for index in shortlist}
        chosen = _choose(list(places))
        results = {places[way]: answer(way.case) for way in chosen}
        failed = [at for at, got in results.items() if got.label != space.goal or Doubt.TIED in got.doubts]
        if not failed:
            return chosen
        space.discard(space.found[failed])
    return ()


def _suggestion(space: SearchSpace, case: Case, index: int) -> Suggestion:
    table, point = space.model.table, space.found[index]
    moved = np.flatnonzero(point != space.origin)
    changes = {space.free[at]: table.columns[space.free[at]].decode(point[at]) for at in moved}
    changed = tuple(changes.get(column, value) for column, value in enumerate(case))
    return Suggestion(changed, space.goal, float(space.costs[index]), tuple(sorted(changes)))


def _choose(candidates: list[Suggestion]) -> tuple[Suggestion, ...]:
    """The cheapest, then one-column ways, then the rest; none with a needless change."""

    def is_needless(way: Suggestion) -> bool:
        simpler = (other for other in candidates if set(other.changed) < set(way.changed))
        return any(way.cost >= other.cost * WORTH_A_COLUMN for other in simpler)

    distinct = sorted(filterfalse(is_needless, candidates), key=lambda way: way.cost)
    chosen = distinct[:1]
    for way in sorted(distinct[1:], key=lambda way: len(way.changed) > 1):
        if len(way.changed) == 1 or all(way.changed != other.changed for other in chosen):
            chosen.append(way)
    return tuple(sorted(chosen[:SUGGESTIONS], key=lambda way: way.cost))
