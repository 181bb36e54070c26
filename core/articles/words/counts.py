"""Word counts of many articles, as a sparse document-term matrix."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.signedinteger[Any]]
Floats = NDArray[Any]  # NumPy types a weighted bincount as integers


@dataclass(frozen=True, eq=False)
class Counts:
    """CSR layout: words[columns[j]] occurs times[j] times in article i, for starts[i] <= j < starts[i + 1].

    Not a SciPy matrix, because importing SciPy takes longer than a search.
    """

    words: list[str]
    starts: Indices  # (articles + 1,)
    columns: Indices  # (entries,)
    times: Indices  # (entries,)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacked, self.packed()

    def packed(self) -> tuple[NDArray[Any], ...]:
        """Four compact arrays, for the cache and for pickling between processes."""
        words = np.frombuffer("\0".join([*self.words, ""]).encode(), np.uint8)
        return words, self.starts, _downcast(self.columns), _downcast(self.times)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Indices:
        """(articles,) the number of distinct words in each."""
        return np.diff(self.starts)

    @cached_property
    def document_frequency(self) -> Indices:
        """(words,) the number of articles that contain each."""
        return np.bincount(self.columns, minlength=len(self.words))

    def by_word(self) -> dict[str, int]:
        """Word -> count. The matrix must have one row."""
        return dict(zip(map(self.words.__getitem__, self.columns.tolist()), self.times.tolist(), strict=True))

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def columns_of(self, words: Sequence[str]) -> Indices:
        """The column of each word, or -1."""
        return np.fromiter(map(self._column_of.get, words, repeat(-1)), np.intp, len(words))

    def row_sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """Sums by article: (entries,) -> (articles,). No article may be empty."""
        return np.add.reduceat(values, self.starts[:-1])

    def rows(self, chosen: Sequence[int] | Indices) -> "Counts":
        """The chosen articles, with the vocabulary unchanged."""
        chosen = np.asarray(chosen, np.intp)
        sizes = self.sizes[chosen]
        starts = starts_of(sizes)
        entries = np.arange(starts[-1]) + np.repeat(self.starts[chosen] - starts[:-1], sizes)
        return Counts(self.words, starts, self.columns[entries], self.times[entries])

    def trimmed(self) -> "Counts":
        """The same counts, with unused words dropped from the vocabulary."""
        used = np.flatnonzero(self.document_frequency)
        renumbered = np.empty(len(self.words), np.intp)
        renumbered[used] = np.arange(len(used))
        words = list(map(self.words.__getitem__, used.tolist()))
        return Counts(words, self.starts, renumbered[self.columns], self.times)

    def word_hashes(self) -> NDArray[np.uint64]:
        """(entries,) a hash of each entry's word, independent of the process and the vocabulary's order."""
        digests = b"".join([blake2b(word.encode(), digest_size=8).digest() for word in self.words])
        return np.frombuffer(digests, np.uint64)[self.columns]

    @cached_property
    def fingerprints(self) -> NDArray[np.uint64]:
        """(articles,) hashes that are equal for articles with the same words and counts."""
        return self.row_sums(self.word_hashes() * self.times.astype(np.uint64))


def unpacked(words: NDArray[np.uint8], starts: Indices, columns: Indices, times: Indices) -> Counts:
    vocabulary = words.tobytes().decode().split("\0")[:-1]
    return Counts(vocabulary, starts, columns.astype(np.intp), times.astype(np.int32))


def stacked(parts: Iterable[Counts]) -> Counts:
    """The rows of all parts, over the union of their vocabularies."""
    vocabulary: dict[str, int] = defaultdict(count().__next__)
    sizes: list[Indices] = [np.empty(0, np.intp)]
    columns: list[Indices] = [np.empty(0, np.intp)]
    times: list[Indices] = [np.empty(0, np.int32)]
    for part in parts:
        renumbered = np.fromiter(map(vocabulary.__getitem__, part.words), np.intp, len(part.words))
        sizes.append(part.sizes)
        columns.append(renumbered.take(part.columns))
        times.append(part.times)
    starts = starts_of(np.concatenate(sizes))
    return Counts(list(vocabulary), starts, np.concatenate(columns), np.concatenate(times))


def _downcast(numbers: Indices) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def starts_of(sizes: Indices) -> Indices:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)
