"""Articles as TF-IDF vectors, and the cosines between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jinlin.core.articles.words.counts import Counts, Floats, Indices

_DECIMALS = 12  # rounds off float error, so that cos(a, b) == cos(b, a) and cos(a, a) == 1


@dataclass(frozen=True, eq=False)
class Terms:
    """The summands of the cosines: one for each word that a query shares with a known article."""

    rows: Indices  # (terms,) the article
    columns: Indices  # (terms,) the word
    values: Floats  # (terms,)
    cosines: Floats  # (articles,) their sums


@dataclass(frozen=True, eq=False)
class VectorSpace:
    """Known articles as vectors of (1 + log count) × word weight, or of raw counts in classic mode."""

    known: Counts
    weights: Floats  # (words + 1,); the last, at column -1, is for out-of-vocabulary words
    classic: bool = False

    def terms(self, query: Counts) -> Terms:
        """The summands of the query's cosine with each known article. The query must have one row."""
        known = self.known
        columns, values = self.unit_entries(query.trimmed())
        query_vector = np.zeros(len(known.words) + 1)
        query_vector[columns] = values
        entries = np.flatnonzero((query_vector > 0).take(known.columns))
        rows = np.arange(len(known)).repeat(np.diff(entries.searchsorted(known.starts)))
        columns = known.columns.take(entries)
        values, norms = query_vector.take(columns), self._norms
        if self.classic:  # the query's norm is taken over only the words that it shares with each article
            norms = norms * np.sqrt(np.bincount(rows, values**2, len(known)))
        values *= self._weighted(known.times.take(entries), columns)
        values /= norms.take(rows)
        cosines = np.bincount(rows, values, len(known)).astype(float).round(_DECIMALS)
        return Terms(rows, columns, values, cosines)

    def unit_entries(self, articles: Counts) -> tuple[Indices, Floats]:
        """As unit vectors: each entry's column in `known`, or -1, and its value. Both (entries,)."""
        columns = articles.columns
        if articles.words is not self.known.words:
            columns = self.known.columns_of(articles.words)[columns]
        values = self._weighted(articles.times, columns)
        values /= np.sqrt(articles.row_sums(values**2)).repeat(articles.sizes)
        return columns, values

    def _weighted(self, times: Indices, columns: Indices) -> Floats:
        if self.classic:
            return times.astype(float)
        values = _sublinear_tf(int(times.max(initial=0))).take(times)
        values *= self.weights.take(columns)
        return values

    @cached_property
    def _norms(self) -> Floats:
        values = self._weighted(self.known.times, self.known.columns)
        return np.sqrt(self.known.row_sums(np.square(values, out=values)))


def _sublinear_tf(max_count: int) -> Floats:
    """1 + log(count) for counts 0..max_count, since a table lookup is faster than a log for each entry."""
    return 1 + np.log(np.arange(max_count + 1).clip(1))
