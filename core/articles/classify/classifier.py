"""A vote of the known articles: score(category) = Σ cosine(query, article) × that article's vote for it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from jinlin.core.articles.words.counts import Counts, Floats, Indices
from jinlin.core.articles.words.vectors import VectorSpace
from jinlin.core.articles.words.weights import library_idf, unevenness
from jinlin.core.parallel.threads import blocks
from jinlin.core.progress import Progress
from jinlin.core.target import Target

_PENALTY = 0.25
_TOLERANCE = 0.02  # of the gradient; a tighter fit changes only answers that are nearly tied
_MOST_STEPS = 200
_BLOCK = 16  # categories at a time, which bounds the (words, categories) products


@dataclass(frozen=True, eq=False)
class Examples:
    counts: Counts
    target: Target

    def rows(self, chosen: Indices) -> "Examples":
        return Examples(self.counts.rows(chosen), self.target.take(chosen))


@dataclass(frozen=True, eq=False)
class Classifier:
    """Classic has no votes: a category scores what its nearest article does."""

    examples: Examples
    space: VectorSpace
    votes: Floats | None  # (articles, categories)

    def scores(self, queries: Counts, progress: Progress) -> Floats:
        """(queries, categories)"""
        scores = np.zeros((len(queries), len(self.examples.target.classes)))
        if self.votes is None:
            for row, nearest in enumerate(scores):
                progress("classifying", row, len(queries))
                cosines = self.space.terms(queries.rows([row])).cosines
                np.maximum.at(nearest, self.examples.target.codes, cosines)
            return scores
        known, asked = _unit_matrix(self.space, self.space.known), _unit_matrix(self.space, queries)
        for block in blocks(scores.shape[1], _BLOCK):
            progress("classifying", 0, 0)
            scores[:, block] = asked @ (known.T @ self.votes[:, block])
        return scores

    def contributions(self, query: Counts, label: int) -> tuple[Floats, Floats, Floats]:
        """Cosines (articles,), and the label's score split by article (articles,) and by word (words,)."""
        terms = self.space.terms(query)
        if self.votes is None:
            votes = np.zeros(len(terms.cosines))
            votes[np.argmax(terms.cosines * (self.examples.target.codes == label))] = 1
        else:
            votes = self.votes[:, label]
        by_word = np.bincount(terms.columns, terms.values * votes[terms.rows], len(self.space.known.words))
        return terms.cosines, terms.cosines * votes, by_word


def fit(examples: Examples, classic: bool, progress: Progress, votes: Floats | None = None) -> Classifier:
    """`votes`, from an earlier fit to the same examples, saves learning them again."""
    counts = examples.counts
    if classic:
        return Classifier(examples, VectorSpace(counts, np.empty(0), classic=True), None)
    space = VectorSpace(counts, library_idf(counts) * unevenness(counts, examples.target.codes))
    if votes is None:
        known, wanted = _unit_matrix(space, counts), examples.target.one_hot()
        parts = blocks(wanted.shape[1], _BLOCK)
        votes = np.hstack([_learn_votes(known, wanted[:, part], progress) for part in parts])
    return Classifier(examples, space, votes)


def _learn_votes(known: Any, member: np.ndarray, progress: Progress) -> Floats:
    """A linear SVM: each article should score at least 1 for its category, and at most 0 for the others.

    Minimises Σ shortfall² + penalty × |knownᵀ votes|² by conjugate gradients. member and the result are
    (articles, categories); all the categories together cost little more than one.
    """
    wanted, tiny = member.astype(np.float32), np.float32(1e-30)  # a column that is solved gives 0 / 0
    votes, scores, direction, effect, gradient = (np.zeros_like(wanted) for _ in range(5))
    error, goal = np.full_like(wanted[0], np.inf), _TOLERANCE**2 * wanted.sum(axis=0)
    for _ in range(_MOST_STEPS):
        progress("learning_votes", 0, 0)
        violated = np.where(member, scores < 1, scores > 0)
        residual = (wanted - scores) * violated - _PENALTY * votes
        last_gradient, gradient = gradient, known @ (known.T @ residual)
        momentum = np.maximum((residual * (gradient - last_gradient)).sum(axis=0) / (error + tiny), 0)
        error = (residual * gradient).sum(axis=0)
        if (error <= goal).all():
            break
        direction, effect = residual + momentum * direction, gradient + momentum * effect
        curvature = ((effect * violated + _PENALTY * direction) * effect).sum(axis=0)
        step = (residual * effect).sum(axis=0) / (curvature + tiny)
        votes += step * direction
        scores += step * effect
    return votes


def _unit_matrix(space: VectorSpace, articles: Counts) -> Any:
    """Sparse (articles, words + 1). Words that no known article holds fall into the last column."""
    from scipy.sparse import csr_array

    columns, values = space.unit_entries(articles)
    width = len(space.weights)
    columns = np.where(columns < 0, width - 1, columns)
    entries = (values.astype(np.float32), columns.astype(np.int32), articles.starts.astype(np.int32))
    return csr_array(entries, shape=(len(articles), width))
