"""The category of each article, with the known articles and the words that decided it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from jinlin.core.articles.classify.classifier import Classifier, fit
from jinlin.core.articles.classify.confidence import confidences, mostly_unknown
from jinlin.core.articles.words.counts import Counts, Floats, Indices
from jinlin.core.errors import InputError, Note
from jinlin.core.evaluation import assign_folds
from jinlin.core.progress import Progress
from jinlin.core.results import Doubt, Evidence, Neighbour, Results
from jinlin.core.sources.corpus import Skipped
from jinlin.core.workspace.library.training import TrainingSet

_EVIDENCE_LISTED = 20  # articles, and words


@dataclass(frozen=True, eq=False)
class Queries:
    counts: Counts
    names: list[str]
    sources: Sequence[str | None]
    skipped: tuple[Skipped, ...] = ()  # each path is a source
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class ArticleResults(Results):
    """Those that were skipped come last, as errors."""

    training: TrainingSet
    queries: Queries
    all_shares: Floats  # (queries, classes)
    classifiers: dict[int, tuple[Indices, Classifier]]  # each query's, with its rows of the training set

    def name(self, index: int) -> str:
        names = self.queries.names
        return names[index] if index < len(names) else self.queries.skipped[index - len(names)].path

    def shares(self, index: int) -> np.ndarray:
        return self.all_shares[index]

    def evidence(self, index: int, top: int | None = None) -> Evidence:
        rows, classifier = self.classifiers[index]
        counts, target = classifier.examples.counts, classifier.examples.target
        query = self.queries.counts.rows([index])
        cosines, by_article, by_word = classifier.contributions(query, self.winners[index])
        neighbours = []
        for at, vote in _largest(by_article, top or _EVIDENCE_LISTED):
            name, corrected = self.training.names[rows[at]], bool(rows[at] >= self.training.documents)
            neighbours.append(Neighbour(name, target.label_at(at), 1 - float(cosines[at]), vote, corrected))
        words = {counts.words[at]: share for at, share in _largest(by_word, _EVIDENCE_LISTED)}
        return Evidence(tuple(neighbours), words)

    def input_columns(self) -> dict[str, Any]:
        return {"path": [*self.queries.sources, *(one.path for one in self.queries.skipped)]}


def classified(
    training: TrainingSet, queries: Queries, lists: Sequence[str | None], progress: Progress
) -> ArticleResults:
    """`lists` are the user's word lists, which are inputs too."""
    training.check()
    calibration, target = training.calibration(progress), training.examples.target
    count, size = len(queries.names), len(queries.names) + len(queries.skipped)
    shares = np.zeros((count, len(target.classes)))
    classifiers: dict[int, tuple[Indices, Classifier]] = {}
    winners, corrections, doubts = np.full(size, -1), np.full(size, -1), np.zeros(size, int)
    for asked, rows, classifier in _folds(training, queries, progress):
        counts = queries.counts.rows(asked)
        scores = classifier.scores(counts, progress)
        shares[asked], doubts[asked] = confidences(scores, calibration)
        doubts[asked] |= mostly_unknown(counts, classifier.examples.counts) * int(Doubt.UNLIKE)
        winners[asked] = np.where(scores.max(axis=1) > 0, scores.argmax(axis=1), -1)
        classifiers |= dict.fromkeys(asked.tolist(), (rows, classifier))
    corrected = map(training.corrected.get, queries.counts.fingerprints.tolist())
    corrections[:count], confidence = list(map(target.code_of, corrected)), np.full(size, np.nan)
    confidence[:count] = np.where(corrections[:count] >= 0, 1, shares.max(axis=1) * (winners[:count] >= 0))
    errors = {row: one.note for row, one in enumerate(queries.skipped, count)}
    common = (target, training.classic, winners, corrections, confidence, doubts, errors, queries.notes)
    return ArticleResults(*common, (*queries.sources, *lists), training, queries, shares, classifiers)


def _folds(
    training: TrainingSet, queries: Queries, progress: Progress
) -> Iterator[tuple[Indices, Indices, Classifier]]:
    """Groups of queries, each with the rows of the training set that may vote on it, and their classifier.

    A query that is in the training set is held out with its copies, so that it does not vote for itself.
    """
    inside = training.contains(queries.counts, queries.sources)
    known = training.examples.counts.fingerprints
    if not inside.all():
        yield np.flatnonzero(~inside), np.arange(len(known)), training.classifier(progress)
    rows = np.flatnonzero(inside)
    texts = queries.counts.fingerprints[rows]
    label_of = dict(zip(known.tolist(), training.examples.target.codes.tolist(), strict=True))
    folds = assign_folds(np.array([label_of.get(text, 0) for text in texts.tolist()], int), texts)
    for fold in np.unique(folds):
        voting = np.flatnonzero(~np.isin(known, texts[folds == fold]))
        if not len(voting):
            raise InputError("only_copies", name=str(training.corpus.root))
        yield rows[folds == fold], voting, fit(training.examples.rows(voting), training.classic, progress)


def _largest(parts: Floats, count: int) -> list[tuple[int, float]]:
    """The places of the largest positive parts, each with its share of all the positive ones."""
    places = np.flatnonzero(parts > 0)
    total = parts[places].sum()
    ranked = places[np.argsort(-parts[places], kind="stable")[:count]]
    return [(int(place), float(parts[place] / total)) for place in ranked]
