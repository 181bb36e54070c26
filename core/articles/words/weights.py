"""Term weights. Each array of weights is (words + 1,), the last being for out-of-vocabulary words."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from jinlin.core.articles.words.counts import Counts, Floats, Indices
from jinlin.core.articles.words.lists import common_english_words
from jinlin.core.articles.words.scripts import is_chinese

_DEFAULT_IDF = 11.95  # the median of jieba's IDF table, which jieba also uses for unlisted words
# The table has no English, so English borrows its IDF of a common word (问题) and of a topic word (足球).
_COMMON_ENGLISH_IDF, _OTHER_ALPHABETIC_IDF = 4.0, 8.0
_MIN_UNEVENNESS = 0.25  # so that a word spread evenly over the categories keeps some weight


def general_idf(words: Sequence[str]) -> Floats:
    """IDF from a general corpus, since two articles are too few to estimate it."""
    listed = _jieba_idf({word.encode() for word in words if is_chinese(word)})

    def weight(word: str) -> float:
        if is_chinese(word):
            return listed.get(word, _DEFAULT_IDF)
        return _COMMON_ENGLISH_IDF if word in common_english_words() else _OTHER_ALPHABETIC_IDF

    return np.array([*map(weight, words), _DEFAULT_IDF])


def library_idf(counts: Counts) -> Floats:
    return 1 + np.log((1 + len(counts)) / (1 + np.append(counts.document_frequency, 0)))


def unevenness(counts: Counts, labels: Indices) -> Floats:
    """About sqrt(1 - normalized entropy) of each word's spread over the categories. labels: (articles,)."""
    sizes = np.bincount(labels)
    categories, words, frequency = _document_frequency_by_category(counts, labels)
    rates = frequency / sizes[categories]
    smoothing = 1 / len(counts)  # added to every rate, so that a word seen once does not get zero entropy
    size, category_count = len(counts.words) + 1, max(int(np.count_nonzero(sizes)), 2)
    totals = np.bincount(words, rates, size) + category_count * smoothing
    absent = category_count - np.bincount(words, minlength=size)
    entropy = np.bincount(words, _entropy_terms((rates + smoothing) / totals[words]), size)
    entropy += absent * _entropy_terms(smoothing / totals)
    return np.sqrt(_MIN_UNEVENNESS**2 + np.maximum(1 - entropy / np.log(category_count), 0))


def telling_words(counts: Counts, labels: Indices, top: int) -> list[list[str]]:
    """For each category, the words that are common inside it and rare outside."""
    sizes = np.bincount(labels)
    categories, words, frequency = _document_frequency_by_category(counts, labels)
    inside = frequency / sizes[categories]
    outside = (counts.document_frequency[words] - frequency + 1) / (len(counts) - sizes[categories] + 2)
    scores = inside * np.log(inside / outside)
    keywords = []
    bounds = np.searchsorted(categories, np.arange(1, len(sizes)))
    for columns, score in zip(np.split(words, bounds), np.split(scores, bounds), strict=True):
        best = (counts.words[column] for column in columns[np.argsort(-score, kind="stable")[: 10 * top]])
        keywords.append([word for word in best if len(word) > 1 and word not in common_english_words()][:top])
    return keywords


def _document_frequency_by_category(counts: Counts, labels: Indices) -> tuple[Indices, Indices, Indices]:
    """(category, word, document frequency) for each pair that occurs, sorted. Each is (pairs,)."""
    pairs, frequency = np.unique(labels.repeat(counts.sizes) << 32 | counts.columns, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, frequency


def _entropy_terms(probabilities: Floats) -> Floats:
    return -probabilities * np.log(probabilities)


def _jieba_idf(words: set[bytes]) -> dict[str, float]:
    """The IDF of those UTF-8 words that jieba lists. Its file has 270,000 lines of "word idf"."""
    spec = find_spec("jieba")  # importing it would take a second
    if not words or not spec or not spec.origin:
        return {}
    found: dict[str, float] = {}
    with (Path(spec.origin).parent / "analyse" / "idf.txt").open("rb") as table:
        # Splitting 32 KB of whole lines at a time is faster than by line, or all at once.
        while fields := (table.read(32_768) + table.readline()).split():
            rows = zip(fields[::2], fields[1::2], strict=True)
            found |= {word.decode(): float(idf) for word, idf in rows if word in words}
    return found
