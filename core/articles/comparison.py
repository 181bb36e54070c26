"""Two articles: the cosine of their words, and the passages that they share."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from jinlin.core.articles.passages.pair import Passages, copied_passages
from jinlin.core.articles.words.counting import count_words
from jinlin.core.articles.words.counts import Counts
from jinlin.core.articles.words.folding import fold
from jinlin.core.articles.words.scripts import is_chinese
from jinlin.core.articles.words.tokenizer import Span, Tokenizer
from jinlin.core.articles.words.vectors import VectorSpace
from jinlin.core.articles.words.weights import general_idf
from jinlin.core.errors import InputError, Note, note
from jinlin.core.sources.article import Article

_WRITTEN_OUT = 100  # finding how a word is written scans the text, so only those that get shown are sought
_LEAST_OVERLAP = 1 / 3  # of two texts' scripts, for them to be in one language


@dataclass(frozen=True)
class SharedWord:
    word: str  # folded
    share: float  # of the similarity
    counts: tuple[int, int]
    forms: tuple[str, str]  # in each text's own script


@dataclass(frozen=True, eq=False)
class Comparison:
    a: Article = field(repr=False)
    b: Article = field(repr=False)
    similarity: float
    shared: tuple[SharedWord, ...] = field(repr=False)  # largest share first
    different_languages: bool
    template: Article | None = field(repr=False)
    tokenizer: Tokenizer = field(repr=False)

    @property
    def classic(self) -> bool:
        return self.tokenizer.classic

    @property
    def notes(self) -> tuple[Note, ...]:
        return (note("different_languages", a=self.a.name, b=self.b.name),) * self.different_languages

    @property
    def copied(self) -> tuple[float, float]:
        """The share of each text that lies in passages of the other."""
        return self.passages.shares

    @cached_property
    def passages(self) -> Passages:
        return copied_passages(self.a.text, self.b.text, self.template.text if self.template else None)

    @cached_property
    def word_spans(self) -> tuple[dict[str, list[Span]], dict[str, list[Span]]]:
        """For each text, the places of every shared word."""
        return self._spans_in(self.a.text), self._spans_in(self.b.text)

    def _spans_in(self, text: str) -> dict[str, list[Span]]:
        spans: dict[str, list[Span]] = {shared.word: [] for shared in self.shared}
        for token, span in self.tokenizer.token_spans(text):
            if token in spans:
                spans[token].append(span)
        return spans


def usable_counts(articles: list[Article], tokenizer: Tokenizer) -> Counts:
    counts = count_words((article.text for article in articles), tokenizer)
    for article, size in zip(articles, counts.sizes, strict=True):
        if not size:
            raise InputError("no_words", name=article.source or article.name)
    return counts


def comparison_of(a: Article, b: Article, tokenizer: Tokenizer, template: Article | None) -> Comparison:
    both = usable_counts([a, b], tokenizer)
    known, query = both.rows([0]), both.rows([1])
    weights = np.ones(len(both.words) + 1) if tokenizer.classic else general_idf(both.words)
    terms = VectorSpace(known, weights, tokenizer.classic).terms(query)

    words = [both.words[column] for column in terms.columns.tolist()]
    shares = (terms.values / terms.values.sum()).tolist()
    ranked = sorted(zip(words, shares, strict=True), key=lambda pair: (-round(pair[1], 12), pair[0]))
    in_a, in_b = known.by_word(), query.by_word()
    sought = [] if tokenizer.classic else [word for word, _ in ranked[:_WRITTEN_OUT] if is_chinese(word)]
    as_a, as_b = _as_written(sought, a.text), _as_written(sought, b.text)
    written = {word: (as_a.get(word, word), as_b.get(word, word)) for word in words}
    shared = tuple(SharedWord(word, share, (in_a[word], in_b[word]), written[word]) for word, share in ranked)
    return Comparison(a, b, float(terms.cosines[0]), shared, _scripts_differ(in_a, in_b), template, tokenizer)


def _as_written(words: list[str], text: str) -> dict[str, str]:
    joined = text.replace("\n", "")
    folded = fold(joined)
    return {word: joined[place : place + len(word)] for word in words if (place := folded.find(word)) >= 0}


def _scripts_differ(a: dict[str, int], b: dict[str, int]) -> bool:
    of_a, of_b = _script_shares(a), _script_shares(b)
    return sum(min(share, of_b.get(script, 0)) for script, share in of_a.items()) < _LEAST_OVERLAP


def _script_shares(counts: dict[str, int]) -> dict[str, float]:
    """The share of the words in each script: CJK, LATIN, CYRILLIC and so on."""
    scripts: Counter[str] = Counter()
    for word, times in counts.items():
        scripts[unicodedata.name(word[0], "").partition(" ")[0]] += times
    return {script: times / scripts.total() for script, times in scripts.items()}
