"""k, the decay of votes and the calibration, all chosen by leaving sample rows out one at a time."""

from dataclasses import dataclass, replace

import numpy as np

from jinlin.core.evaluation import fit_sharpness
from jinlin.core.progress import Progress
from jinlin.core.tables.model.neighbours import SAME_DISTANCE, Found, Index, Neighbours
from jinlin.core.tables.model.vote import Rule, scores_of, shares_of, vote_weights

KS = (3, 5, 8, 12, 20, 32, 64)
DECAYS = (0.25, 0.5, 0.7, 1.0, 1.4, 2.0, 4.0)
# In a table this large the search is most of the time, and its cost grows with k.
HUGE_ROWS, HUGE_K = 200_000, 12
# A smaller k is easier to read, so it wins unless its Brier score is worse by this factor.
NEARLY_AS_GOOD = 1.005
FAR_FACTOR = 1.5


@dataclass(frozen=True, eq=False)
class Trial:
    """Sample rows with their neighbours among the other rows."""

    found: Found
    truth: np.ndarray  # (sample rows,) labels
    classes: int
    rows: int  # in the whole table

    def best_rule(self, k: int | None) -> Rule:
        if not len(self.truth):
            return Rule(k or 1, decay=1.0, sharpness=0.5)
        largest = HUGE_K if self.rows > HUGE_ROWS else self.rows - 1
        options = [self._best_decay(size) for size in ([k] if k else [n for n in KS if n <= largest] or [1])]
        least = min(loss for loss, _, _ in options)
        _, rule, shares = next(option for option in options if option[0] <= least * NEARLY_AS_GOOD + 1e-3)
        nearest = np.where(self.found.counts > 0, self.found.distances, np.inf).min(axis=1)
        far = FAR_FACTOR * float(np.sort(nearest)[int(0.99 * len(nearest))])
        return replace(rule, sharpness=fit_sharpness(scores_of(shares), self.truth), far=max(far, 1.0))

    def _best_decay(self, k: int) -> tuple[float, Rule, np.ndarray]:
        places = self.found.places(k)
        used = np.s_[:, : np.flatnonzero(places.any(axis=0))[-1] + 1]
        found, places = self.found.take(used), places[used]
        target = self.truth[:, None] == np.arange(self.classes)
        options = []
        for decay in DECAYS:
            shares = shares_of(found, vote_weights(found, places, decay), self.classes)
            options.append((float(((shares - target) ** 2).sum()), Rule(k, decay), shares))
        return min(options, key=lambda option: option[0])


def leave_one_out(
    neighbours: Neighbours,
    cells: np.ndarray,
    labels: np.ndarray,
    classes: int,
    copies: bool,
    progress: Progress,
) -> Trial:
    """`cells` and `labels` are rows of the table. With `copies`, rows equal to one are left out with it."""
    width = KS[-1] + 4
    shape = (len(cells), width)
    found = Found(np.full(shape, 1e12), *(np.zeros(shape, np.intp) for _ in range(3)))

    def search(index: Index, asked: np.ndarray, points: np.ndarray) -> int:
        near = index.nearest(points, width)
        at = np.s_[asked, : near.runs.shape[1]]
        found.distances[at], found.labels[at], found.counts[at] = near.distances, near.labels, near.counts
        return len(asked)

    done = 0
    for count in neighbours.each(cells, search):
        done += count
        progress("tuning", done, len(cells))
    equal = found.distances <= SAME_DISTANCE
    found.counts[...] -= found.counts * equal if copies else equal & (found.labels == labels[:, None])
    judged = np.flatnonzero(found.counts.any(axis=1))
    return Trial(found.take(judged), labels[judged], classes, len(neighbours.whole.runs.order))
