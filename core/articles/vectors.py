"""Articles as weighted vectors, and the cosines between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from jinlin.core.articles.counts import Counts, Floats, Indices, runs, starts_of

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
class Space:
    """Known articles, in which a word counts for (1 + log count) × its weight. Classic takes bare counts."""

    known: Counts
    weights: Floats  # (words + 1,); the last, at column -1, is that of any other word
    classic: bool = False

    def terms(self, query: Counts) -> Terms:
        """The query has one row."""
        query = query.trimmed()
        columns, values = self.unit_entries(query)
        columns, values = columns[columns >= 0], values[columns >= 0]
        starts, by_word = self._entries_by_word
        holders = starts[columns + 1] - starts[columns]
        entries = by_word[runs(starts[columns], holders)]
        rows, columns, values = (
            self.known.entry_rows[entries],
            columns.repeat(holders),
            values.repeat(holders),
        )
        if self.classic:  # each known article sees only its own words in the query
            values /= np.sqrt(np.bincount(rows, values**2))[rows]
        return Terms(rows, columns, values * self._known_values[entries], len(self.known))

    def unit_entries(self, articles: Counts) -> tuple[Indices, Floats]:
        """The articles' unit vectors: each entry's column here, or -1, and its value. Both (entries,)."""
        columns = articles.columns
        if articles.words is not self.known.words:
            columns = self.known.columns_of(articles.words)[columns]
        values = articles.times.astype(float)
        if not self.classic:
            values = (1 + np.log(values)) * self.weights[columns]
        return columns, values / np.sqrt(articles.row_sums(values**2)).repeat(articles.sizes)

    @cached_property
    def _known_values(self) -> Floats:
        return self.unit_entries(self.known)[1]

    @cached_property
    def _entries_by_word(self) -> tuple[Indices, Indices]:
        """An inverted index, so that a query touches only the articles that hold its words."""
        columns = self.known.columns
        keys = columns << 32 | np.arange(len(columns))
        keys.sort()  # several times faster than argsort
        return starts_of(self.known.holders), keys & 0xFFFFFFFF
