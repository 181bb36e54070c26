"""k, the decay of votes and the temperature, all chosen by leave-one-out on a sample of rows."""

from dataclasses import dataclass, replace

import numpy as np

from jinlin.core.evaluation import fit_temperature
from jinlin.core.progress import Progress
from jinlin.core.tables.model.neighbours import SAME_DISTANCE, Found, Neighbours
from jinlin.core.tables.model.vote import Rule, scores_of, vote_weights
from jinlin.core.tables.table import Table
from jinlin.core.target import Target

KS = (3, 5, 8, 12, 20, 32, 64)
DECAYS = (0.25, 0.5, 0.7, 1.0, 1.4, 2.0, 4.0)
# In a table this large the search is most of the time, and its cost grows with k.
HUGE_ROWS, HUGE_K = 200_000, 12
# A smaller k is easier to read, so it wins unless its Brier score is worse by this factor.
NEARLY_AS_GOOD = 1.005
FAR_FACTOR = 1.5


@dataclass(frozen=True, eq=False)
class LeaveOneOut:
    """Sample rows with their neighbours among the other rows."""

    found: Found
    truth: Target
    rows: int  # in the whole table

    def best_rule(self, k: int | None) -> Rule:
        if not len(self.truth):
            return Rule(k or 1, decay=1.0, temperature=2.0)
        largest = HUGE_K if self.rows > HUGE_ROWS else self.rows - 1
        options = [self._best_decay(size) for size in ([k] if k else [n for n in KS if n <= largest] or [1])]
        least = min(loss for loss, _, _ in options)
        _, rule, shares = next(option for option in options if option[0] <= least * NEARLY_AS_GOOD + 1e-3)
        nearest = np.where(self.found.counts > 0, self.found.distances, np.inf).min(axis=1)
        far = FAR_FACTOR * float(np.sort(nearest)[int(0.99 * len(nearest))])
        temperature = fit_temperature(scores_of(shares), self.truth.codes)
        return replace(rule, temperature=temperature, far=max(far, 1.0))

    def _best_decay(self, k: int) -> tuple[float, Rule, np.ndarray]:
        places = self.found.places(k)
        used = np.s_[:, : np.flatnonzero(places.any(axis=0))[-1] + 1]
        found, places = self.found.take(used), places[used]
        options = []
        for decay in DECAYS:
            shares = self.truth.vote(found.labels, vote_weights(found, places, decay))
            options.append((self.truth.loss(shares), Rule(k, decay), shares))
        return min(options, key=lambda option: option[0])


def leave_one_out(neighbours: Neighbours, sample: Table, copies: bool, progress: Progress) -> LeaveOneOut:
    """`sample` holds rows of the table. With `copies`, a row's duplicates are left out with it."""
    found = _search(neighbours, sample.cells, KS[-1] + 4, progress)
    is_duplicate = found.distances <= SAME_DISTANCE
    is_own_run = is_duplicate & (found.labels == sample.target.codes[:, None])
    left_out = found.counts * is_duplicate if copies else is_own_run  # whole runs, or one row of its own
    others = replace(found, counts=found.counts - left_out)
    rows = np.flatnonzero(others.counts.any(axis=1))
    return LeaveOneOut(others.take(rows), sample.target.take(rows), len(neighbours.table))


def _search(neighbours: Neighbours, cells: np.ndarray, width: int, progress: Progress) -> Found:
    """Padded to (queries, width) with distant runs of no rows."""
    shape = (len(cells), width)
    distances, labels, counts = np.full(shape, 1e12), np.zeros(shape, np.intp), np.zeros(shape, np.intp)
    done = 0
    results = neighbours.each(cells, lambda index, asked, points: (asked, index.nearest(points, width)))
    for asked, near in results:
        at = np.s_[asked, : near.runs.shape[1]]
        distances[at], labels[at], counts[at] = near.distances, near.labels, near.counts
        done += len(asked)
        progress("tuning", done, len(cells))
    return Found(distances, labels, counts, np.zeros(shape, np.intp))
