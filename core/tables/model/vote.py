"""Neighbours to a winner: nearer rows count for more, and ties have fixed rules."""

from dataclasses import dataclass

import numpy as np

from jinlin.core.evaluation import softmax
from jinlin.core.tables.model.neighbours import SAME_DISTANCE, Found
from jinlin.core.target import Target

# Added to every share before its logarithm: a class with no vote is unlikely, but not impossible.
NO_VOTE = 0.02


@dataclass(frozen=True)
class Rule:
    k: int
    decay: float = 0.0  # a vote counts exp(-decay × how much further it is than the nearest)
    temperature: float | None = None  # calibrates the shares; None leaves them as they are
    far: float = np.inf  # a case whose nearest row is further than this is unlike the table


@dataclass(frozen=True, eq=False)
class Votes:
    winners: np.ndarray  # (queries,) indices into the classes
    confidence: np.ndarray  # (queries, classes)
    tied: np.ndarray  # (queries,) bool: the best two classes have the same share
    nearest: np.ndarray  # (queries,) distance of the nearest row


def vote_weights(found: Found, places: np.ndarray, decay: float) -> np.ndarray:
    """(queries, runs found) each run's part in the vote."""
    if not decay:
        return places
    nearest = np.where(places > 0, found.distances, np.inf).min(axis=1, keepdims=True)
    return places * np.exp(-decay * (found.distances - nearest).clip(0, 100))


def scores_of(shares: np.ndarray) -> np.ndarray:
    return np.log(shares + NO_VOTE)


def count_votes(found: Found, rule: Rule, target: Target) -> Votes:
    shares = target.vote(found.labels, vote_weights(found, found.places(rule.k), rule.decay))
    leading = shares >= shares.max(axis=1, keepdims=True) - 1e-9
    tied = leading.sum(axis=1) > 1
    winners = shares.argmax(axis=1)
    if tied.any():
        winners[tied] = _break_ties(found.take(tied), leading[tied])
    confidence = shares if rule.temperature is None else softmax(scores_of(shares), rule.temperature)
    return Votes(winners, confidence, tied, found.distances[:, 0])


def _break_ties(found: Found, leading: np.ndarray) -> np.ndarray:
    """The leading class with the nearest row; among equally near ones, the first by name."""
    distances = np.where(np.take_along_axis(leading, found.labels, axis=1), found.distances, np.inf)
    nearest = distances <= distances.min(axis=1, keepdims=True) + SAME_DISTANCE
    return np.where(nearest, found.labels, leading.shape[1]).min(axis=1)
