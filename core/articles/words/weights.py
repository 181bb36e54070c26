"""How much each word counts. Every result is (words + 1,), the last being the weight of any other word."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.words.counts import Counts, Floats, Indices
from jinlin.core.articles.words.lists import common_english_words
from jinlin.core.articles.words.streams import is_chinese

_RARE_CHINESE = 11.95  # the median of jieba's table, which jieba too gives to words outside it
# The table has no Latin words. These are its weights for everyday words (问题) and for topics (足球).
_EVERYDAY_ENGLISH, _OTHER_SPELLED = 4.0, 8.0
_SPREAD_FLOOR = 0.25  # a word that is spread evenly still counts for something


def general_idf(words: Sequence[str]) -> Floats:
    """IDF in the language at large, since two articles cannot supply their own."""
    listed = _jieba_idf([word for word in words if is_chinese(word)])

    def weight(word: str) -> float:
        if is_chinese(word):
            return listed.get(word, _RARE_CHINESE)
        return _EVERYDAY_ENGLISH if word in common_english_words() else _OTHER_SPELLED

    return np.array([*map(weight, words), _RARE_CHINESE])


def library_idf(counts: Counts) -> Floats:
    return 1 + np.log((1 + len(counts)) / (1 + np.append(counts.document_frequency, 0)))


def unevenness(counts: Counts, labels: Indices) -> Floats:
    """Near 1 for a word that keeps to one category, and low for one that is in all. labels: (articles,)."""
    sizes = np.bincount(labels)
    held_in, words, holders = _holders_by_category(counts, labels)
    rates = holders / sizes[held_in]
    pinch = 1 / len(counts)  # of every word for every category, so that one sighting is no proof
    size, categories = len(counts.words) + 1, max(int(np.count_nonzero(sizes)), 2)
    totals = np.bincount(words, rates, size) + categories * pinch
    absent = categories - np.bincount(words, minlength=size)
    entropy = np.bincount(words, _surprise((rates + pinch) / totals[words]), size)
    entropy += absent * _surprise(pinch / totals)
    return np.sqrt(_SPREAD_FLOOR**2 + np.maximum(1 - entropy / np.log(categories), 0))


def telling_words(counts: Counts, labels: Indices, top: int) -> list[list[str]]:
    """For each category, the words that are common inside it and rare outside."""
    sizes = np.bincount(labels)
    categories, words, holders = _holders_by_category(counts, labels)
    inside = holders / sizes[categories]
    outside = (counts.document_frequency[words] - holders + 1) / (len(counts) - sizes[categories] + 2)
    scores = inside * np.log(inside / outside)
    telling = []
    bounds = np.searchsorted(categories, np.arange(1, len(sizes)))
    for own, score in zip(np.split(words, bounds), np.split(scores, bounds), strict=True):
        best = (counts.words[column] for column in own[np.argsort(-score, kind="stable")[: 10 * top]])
        telling.append([word for word in best if len(word) > 1 and word not in common_english_words()][:top])
    return telling


def _holders_by_category(counts: Counts, labels: Indices) -> tuple[Indices, Indices, Indices]:
    """Each category and word that occur together, in that order, and in how many articles: (pairs,) each."""
    pairs, holders = np.unique(labels.repeat(counts.sizes) << 32 | counts.columns, return_counts=True)
    return pairs >> 32, pairs & 0xFFFFFFFF, holders


def _surprise(shares: Floats) -> Floats:
    return -shares * np.log(shares)


def _jieba_idf(words: list[str]) -> dict[str, float]:
    """The table's lines that begin like one of the words. Parsing all 270,000 takes longer than comparing."""
    spec = find_spec("jieba")  # importing it would take a second
    if not words or not spec or not spec.origin:
        return {}
    table = (Path(spec.origin).parent / "analyse" / "idf.txt").read_bytes()
    starts = np.append(0, np.flatnonzero(np.frombuffer(table, np.uint8)[:-8] == ord("\n")) + 1)
    openings = _two_characters(np.ndarray(len(table) - 7, "<u8", table, strides=1)[starts])
    wanted = np.sort(_two_characters(np.array([f"{word} ".encode() for word in words], "S8").view("<u8")))
    chosen = starts[wanted.take(wanted.searchsorted(openings), mode="clip") == openings]
    lines = (table[start : start + 200].split(maxsplit=2) for start in chosen.tolist())
    return {word.decode(): float(idf) for word, idf, *_ in lines}


def _two_characters(openings: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """From the first eight bytes of lines: two Chinese characters, or one and the space after it."""
    return np.where(openings >> 24 & 0xFF == ord(" "), openings & 2**32 - 1, openings & 2**48 - 1)
