"""Measured accuracy and honest confidence, for tables and articles alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from jinlin.core.errors import InputError, Note
from jinlin.core.progress import Progress, silent

FOLDS = 5


@dataclass(frozen=True, eq=False)
class Evaluation:
    method: str  # "folds", "holdout" or "test"
    classes: tuple[str, ...]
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
        sizes, found = self.confusion.sum(axis=1).tolist(), self.confusion.diagonal().tolist()
        return {
            name: hits / size for name, hits, size in zip(self.classes, found, sizes, strict=True) if size
        }


def evaluation_of(
    method: str,
    classes: Sequence[str],
    truth: np.ndarray,
    answered: np.ndarray,
    known: np.ndarray,
    names: Sequence[int | str] | np.ndarray,
    notes: Sequence[Note] = (),
) -> Evaluation:
    """truth, answered (tested,) and known (trained,) index classes; names (tested,) are rows or paths."""
    if not len(truth):
        raise InputError("nothing_to_test")
    size = len(classes)
    confusion = np.bincount(truth.astype(int) * size + answered, minlength=size * size).reshape(size, size)
    baseline = float(np.mean(truth == np.bincount(known).argmax()))
    mistakes = tuple(sorted(np.asarray(names)[truth != answered].tolist()))
    return Evaluation(method, tuple(classes), confusion, baseline, mistakes, tuple(notes))


def assign_folds(labels: np.ndarray, groups: np.ndarray, folds: int = FOLDS) -> np.ndarray:
    """A fold for each example (n,), with classes spread evenly and each group (n,) kept together.

    Groups are dealt in the order of their values, so content hashes give folds that ignore the input's order.
    """
    distinct, group_of = np.unique(groups, return_inverse=True)
    label_of_group = np.zeros(len(distinct), dtype=labels.dtype)
    np.maximum.at(label_of_group, group_of, labels)
    fold_of_group = np.empty(len(distinct), dtype=int)
    fold_of_group[np.argsort(label_of_group, kind="stable")] = np.arange(len(distinct)) % folds
    return fold_of_group[group_of]


def cross_validate(
    folds: np.ndarray, answer: Callable[[np.ndarray, np.ndarray], np.ndarray], progress: Progress = silent
) -> np.ndarray:
    """Each example's class (n,) from `answer(training indices, test indices)`, which must fit afresh."""
    used = np.unique(folds)
    if len(used) < 2:
        raise InputError("nothing_to_test")
    answered = np.empty(len(folds), dtype=int)
    for done, fold in enumerate(used):
        progress("testing", done, len(used))
        held_out = folds == fold
        answered[held_out] = answer(np.flatnonzero(~held_out), np.flatnonzero(held_out))
    return answered


def calibrated(scores: np.ndarray, sharpness: float) -> np.ndarray:
    """Confidences (n, classes): the softmax of sharpness × scores (n, classes)."""
    odds = np.exp(sharpness * (scores - scores.max(axis=1, keepdims=True)))
    return odds / odds.sum(axis=1, keepdims=True)


def fit_sharpness(scores: np.ndarray, truth: np.ndarray) -> float:
    """The sharpness that makes held-out scores (n, classes) likeliest, given their true classes (n,).

    One imagined miss is spread over the examples, so that a few perfect answers do not claim certainty.
    """
    doubt = 1 / (len(truth) + 2)
    wanted = ((1 - doubt) * scores[np.arange(len(truth)), truth] + doubt * scores.mean(axis=1)).sum()
    low, high = 0.05, 100.0
    for _ in range(14):  # the expected score rises with the sharpness
        middle = (low * high) ** 0.5
        low, high = (middle, high) if (calibrated(scores, middle) * scores).sum() < wanted else (low, middle)
    return float((low * high) ** 0.5)
