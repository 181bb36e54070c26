"""Word counts of many articles, as one sparse table."""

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
    """Compressed rows: article i holds words[columns[j]], times[j] times, for starts[i] <= j < starts[i + 1].

    SciPy is slower to import than a search is to run, so only fitting uses it.
    """

    words: list[str]
    starts: Indices  # (articles + 1,)
    columns: Indices  # (entries,)
    times: Indices  # (entries,)

    def __reduce__(self) -> tuple[Any, ...]:
        return unpacked, self.packed()

    def packed(self) -> tuple[NDArray[Any], ...]:
        """Four small arrays, for the cache and for the way back from a worker."""
        words = np.frombuffer("\0".join([*self.words, ""]).encode(), np.uint8)
        return words, self.starts, _narrowed(self.columns), _narrowed(self.times)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Indices:
        """Distinct words in each article."""
        return np.diff(self.starts)

    @cached_property
    def document_frequency(self) -> Indices:
        """Articles that hold each word."""
        return np.bincount(self.columns, minlength=len(self.words))

    def by_word(self) -> dict[str, int]:
        """The counts of a table of one article."""
        return dict(zip(map(self.words.__getitem__, self.columns.tolist()), self.times.tolist(), strict=True))

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return dict(zip(self.words, count()))

    def columns_of(self, words: Sequence[str]) -> Indices:
        """The column of each word, or -1."""
        return np.fromiter(map(self._column_of.get, words, repeat(-1)), np.intp, len(words))

    def row_sums(self, values: NDArray[Any]) -> NDArray[Any]:
        """(entries,) -> (articles,). No article may be empty."""
        return np.add.reduceat(values, self.starts[:-1])

    def rows(self, chosen: Sequence[int] | Indices) -> "Counts":
        """Those articles, over the same words."""
        chosen = np.asarray(chosen, np.intp)
        sizes = self.sizes[chosen]
        starts = starts_of(sizes)
        entries = np.arange(starts[-1]) + np.repeat(self.starts[chosen] - starts[:-1], sizes)
        return Counts(self.words, starts, self.columns[entries], self.times[entries])

    def trimmed(self) -> "Counts":
        """Without the words that no article holds."""
        used = np.flatnonzero(self.document_frequency)
        renumbered = np.empty(len(self.words), np.intp)
        renumbered[used] = np.arange(len(used))
        words = list(map(self.words.__getitem__, used.tolist()))
        return Counts(words, self.starts, renumbered[self.columns], self.times)

    def word_hashes(self) -> NDArray[np.uint64]:
        """(entries,), the same in every process and whatever the order of the words."""
        digests = b"".join([blake2b(word.encode(), digest_size=8).digest() for word in self.words])
        return np.frombuffer(digests, np.uint64)[self.columns]

    @cached_property
    def fingerprints(self) -> NDArray[np.uint64]:
        """(articles,), equal for articles with the same words and counts."""
        return self.row_sums(self.word_hashes() * self.times.astype(np.uint64))


def unpacked(words: NDArray[np.uint8], starts: Indices, columns: Indices, times: Indices) -> Counts:
    return Counts(
        words.tobytes().decode().split("\0")[:-1], starts, columns.astype(np.intp), times.astype(np.int32)
    )


def stacked(parts: Iterable[Counts]) -> Counts:
    """The rows of all parts, over their joint words."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    sizes: list[Indices] = [np.empty(0, np.intp)]
    columns: list[Indices] = [np.empty(0, np.intp)]
    times: list[Indices] = [np.empty(0, np.int32)]
    for part in parts:
        renumbered = np.fromiter(map(numbers.__getitem__, part.words), np.intp, len(part.words))
        sizes.append(part.sizes)
        columns.append(renumbered.take(part.columns))
        times.append(part.times)
    return Counts(
        list(numbers), starts_of(np.concatenate(sizes)), np.concatenate(columns), np.concatenate(times)
    )


def _narrowed(numbers: Indices) -> NDArray[Any]:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def starts_of(sizes: Indices) -> Indices:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.intp)
