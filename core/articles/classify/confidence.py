"""Turns a classifier's scores into confidences, from how it fares on articles that it has not seen."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.classify.classifier import Examples, fit
from jinlin.core.articles.classify.near_copies import near_copy_groups
from jinlin.core.articles.words.counts import Counts, Floats, Indices
from jinlin.core.evaluation import assign_folds, fit_temperature, softmax
from jinlin.core.progress import Progress
from jinlin.core.results import Doubt

_ENOUGH_HELD_OUT = 1500
_SURE_FROM = 0.6
_KNOWN_FROM = 0.15  # of an article's distinct words
_FITS_FROM = 0.4  # of the typical winning score


class Calibration(NamedTuple):
    """The defaults serve a library with one article to a category, where none can be held out."""

    typical: float = 0.05  # the median winning score
    temperature: float = 1 / 3  # of scores in units of that


def calibrate(examples: Examples, progress: Progress) -> Calibration:
    codes = examples.target.codes
    folds = assign_folds(codes, near_copy_groups(examples.counts))
    scores, truth = np.empty((0, len(examples.target.classes))), np.empty(0, int)
    for fold in np.unique(folds):
        rest = np.flatnonzero(folds != fold)
        held_out = examples.rows(np.flatnonzero((folds == fold) & np.isin(codes, codes[rest])))
        if len(held_out.target) and len(truth) < _ENOUGH_HELD_OUT:
            classifier = fit(examples.rows(rest), False, progress)
            scores = np.vstack([scores, classifier.scores(held_out.counts, progress)])
            truth = np.append(truth, held_out.target.codes)
    related = scores.max(axis=1) > 0
    if not related.any():
        return Calibration()
    typical = float(np.median(scores[related].max(axis=1)))
    return Calibration(typical, fit_temperature(scores[related] / typical, truth[related]))


def mostly_unknown(queries: Counts, known: Counts) -> NDArray[np.bool_]:
    """(queries,) those that would be judged by a stray word or two, as a text in another language is."""
    is_held = np.append(known.document_frequency > 0, False)[known.columns_of(queries.words)]
    held = queries.row_sums(is_held[queries.columns].astype(int))
    return held < np.minimum(1 + _KNOWN_FROM * queries.sizes, queries.sizes / 2)


def confidences(scores: Floats, calibration: Calibration | None) -> tuple[Floats, Indices]:
    """Confidences (queries, categories), and each query's doubts. Classic keeps its bare scores."""
    best = scores.max(axis=1)
    if calibration is None:
        return scores, ((scores == best[:, None]).sum(axis=1) > 1) * int(Doubt.TIED)
    shares = softmax(scores / calibration.typical, calibration.temperature)
    close, unlike = shares.max(axis=1) < _SURE_FROM, best < _FITS_FROM * calibration.typical
    return shares, close * int(Doubt.CLOSE) | unlike * int(Doubt.UNLIKE)
