"""Articles as weighted vectors, and the cosines between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jinlin.core.articles.words.counts import Counts, Floats, Indices

_DECIMALS = 12  # drops rounding dust, so that a text scores exactly 1 with itself and the same both ways


@dataclass(frozen=True, eq=False)
class Terms:
    """What cosines are sums of: one term for each word that a query shares with a known article."""

    rows: Indices  # (terms,) the article
    columns: Indices  # (terms,) the word
    values: Floats  # (terms,)
    articles: int

    @property
    def cosines(self) -> Floats:
        """(articles,)"""
        return np.bincount(self.rows, self.values, self.articles).astype(float).round(_DECIMALS)


@dataclass(frozen=True, eq=False)
class VectorSpace:
    """Known articles, in which a word counts for (1 + log count) × its weight. Classic takes bare counts."""

    known: Counts
    weights: Floats  # (words + 1,); the last, at column -1, is that of any other word
    classic: bool = False

    def terms(self, query: Counts) -> Terms:
        """The query has one row."""
        known = self.known
        columns, values = self.unit_entries(query.trimmed())
        asked = np.zeros(len(known.words) + 1)
        asked[columns] = values
        entries = np.flatnonzero((asked > 0).take(known.columns))
        rows = np.arange(len(known)).repeat(np.diff(entries.searchsorted(known.starts)))
        columns = known.columns.take(entries)
        values, lengths = asked.take(columns), self._lengths
        if self.classic:  # each known article sees only its own words in the query
            lengths = lengths * np.sqrt(np.bincount(rows, values**2, len(known)))
        values *= self._values(known.times.take(entries), columns)
        values /= lengths.take(rows)
        return Terms(rows, columns, values, len(known))

    def unit_entries(self, articles: Counts) -> tuple[Indices, Floats]:
        """The articles' unit vectors: each entry's column here, or -1, and its value. Both (entries,)."""
        columns = articles.columns
        if articles.words is not self.known.words:
            columns = self.known.columns_of(articles.words)[columns]
        values = self._values(articles.times, columns)
        values /= np.sqrt(articles.row_sums(values**2)).repeat(articles.sizes)
        return columns, values

    def _values(self, times: Indices, columns: Indices) -> Floats:
        if self.classic:
            return times.astype(float)
        values = _damped(int(times.max(initial=0))).take(times)
        values *= self.weights.take(columns)
        return values

    @cached_property
    def _lengths(self) -> Floats:
        values = self._values(self.known.times, self.known.columns)
        return np.sqrt(self.known.row_sums(np.square(values, out=values)))


def _damped(most: int) -> Floats:
    """1 + log(count) for every count up to the most, since looking one up is faster than taking it."""
    return 1 + np.log(np.arange(most + 1).clip(1))
