"""Measured accuracy and honest confidence, for tables and articles alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from jinlin.core.errors import InputError, Note
from jinlin.core.target import Target

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Evaluation:
    method: str  # "folds", "holdout" or "test"
    target: Target = field(repr=False)  # of the tested examples
    confusion: np.ndarray  # (true class, answered class) counts
    baseline: float  # the accuracy of always answering the commonest known class
    mistakes: tuple[int | str, ...]  # the rows or paths answered wrongly
    notes: tuple[Note, ...] = ()

    @property
    def tested(self) -> int:
        return int(self.confusion.sum())

    @property
    def errors(self) -> int:
        return self.tested - int(self.confusion.trace())

    @property
    def accuracy(self) -> float:
        return int(self.confusion.trace()) / self.tested

    @property
    def recall(self) -> dict[str, float]:
        """For each class that was tested, the share of it that was found."""
        found = zip(self.target.sizes.items(), self.confusion.diagonal().tolist(), strict=True)
        return {label: hits / size for (label, size), hits in found if size}


def evaluation_of(
    method: str,
    truth: Target,
    answered: np.ndarray,
    training: Target,
    names: Sequence[int | str] | np.ndarray,
    notes: Sequence[Note] = (),
) -> Evaluation:
    """answered (tested,) holds codes, and names (tested,) rows or paths."""
    if not len(truth):
        raise InputError("nothing_to_test")
    size, codes = len(truth.classes), truth.codes.astype(int)
    confusion = np.bincount(codes * size + answered, minlength=size * size).reshape(size, size)
    baseline = float(np.mean(codes == np.bincount(training.codes).argmax()))
    mistakes = tuple(sorted(np.asarray(names)[codes != answered].tolist()))
    return Evaluation(method, truth, confusion, baseline, mistakes, tuple(notes))


def assign_folds(labels: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """A fold for each example (n,), with classes spread evenly and each group (n,) kept together.

    Groups are assigned in sorted order, so with content hashes the input's order does not matter.
    """
    distinct, group_of = np.unique(groups, return_inverse=True)
    label_of_group = np.zeros(len(distinct), dtype=labels.dtype)
    np.maximum.at(label_of_group, group_of, labels)
    fold_of_group = np.empty(len(distinct), dtype=int)
    fold_of_group[np.argsort(label_of_group, kind="stable")] = np.arange(len(distinct)) % FOLDS
    return fold_of_group[group_of]


def cross_validate(folds: np.ndarray, answer: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
    """Each example's class (n,) from `answer(training indices, test indices)`, which must fit afresh."""
    used = np.unique(folds)
    if len(used) < 2:
        raise InputError("nothing_to_test")
    answered = np.empty(len(folds), dtype=int)
    for fold in used:
        held_out = folds == fold
        answered[held_out] = answer(np.flatnonzero(~held_out), np.flatnonzero(held_out))
    return answered


def softmax(scores: np.ndarray, temperature: float) -> np.ndarray:
    """Confidences (n, classes) from scores (n, classes)."""
    odds = np.exp((scores - scores.max(axis=1, keepdims=True)) / temperature)
    return odds / odds.sum(axis=1, keepdims=True)


def fit_temperature(scores: np.ndarray, truth: np.ndarray) -> float:
    """Temperature scaling: what makes the true classes (n,) of held-out scores (n, classes) likeliest.

    The labels are smoothed by about one error in all, so that a few perfect answers do not claim certainty.
    """
    smoothing = 1 / (len(truth) + 2)
    wanted = ((1 - smoothing) * scores[np.arange(len(truth)), truth] + smoothing * scores.mean(axis=1)).sum()
    low, high = 0.01, 20.0
    for _ in range(14):  # bisection, since the expected score falls as the temperature rises
        middle = (low * high) ** 0.5
        low, high = (low, middle) if (softmax(scores, middle) * scores).sum() < wanted else (middle, high)
    return float((low * high) ** 0.5)
