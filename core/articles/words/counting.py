"""Counts the words of texts.

Each piece becomes one integer, its key followed by its text's row, so that one sort counts them all.
Nine pieces in ten have one or two characters, which are their own key; only the rest need a dict.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count

import numpy as np

from jinlin.core.articles.words.counts import Counts, Indices, starts_of
from jinlin.core.articles.words.tokenizer import Pieces, Tokenizer

_BATCH_CHARACTERS = 30_000  # enough to spread the cost of NumPy's calls, and few enough for the CPU's cache
_CODE_BITS, _ROW_BITS = 21, 20
_FIRST_NUMBERED = 1 << 2 * _CODE_BITS


def count_words(texts: Iterable[str], tokenizer: Tokenizer) -> Counts:
    """One row for each text; a text with no usable words has an empty row."""
    numbers: dict[str, int] = defaultdict(count(_FIRST_NUMBERED).__next__)
    found: list[Indices] = [np.empty(0, np.int64)]
    size = 0
    for batch in _batches(texts):
        parts, bounds = tokenizer.cut(batch)
        for part in parts:
            per_text = np.diff(part.starts.searchsorted(part.places.searchsorted(bounds)))
            found.append(
                _keys(part, numbers) << _ROW_BITS | np.arange(size, size + len(batch)).repeat(per_text)
            )
        size += len(batch)

    entries, times = np.unique(np.concatenate(found), return_counts=True)
    keys, holders = np.unique(entries >> _ROW_BITS, return_counts=True)
    pieces = _spelled_out(keys[keys < _FIRST_NUMBERED]) + list(numbers)
    is_word = np.array(tokenizer.are_words(pieces), bool)
    kept = is_word.repeat(holders)
    columns = np.arange(is_word.sum()).repeat(holders[is_word])
    rows = (entries[kept] & (1 << _ROW_BITS) - 1).astype(np.min_scalar_type(size))  # small, for a radix sort
    by_row = rows.argsort(kind="stable")
    starts = starts_of(np.bincount(rows, minlength=size))
    return Counts(
        list(compress(pieces, is_word.data)), starts, columns[by_row], times[kept][by_row].astype(np.int32)
    )


def _batches(texts: Iterable[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    characters = 0
    for text in texts:
        batch.append(text)
        characters += len(text)
        if characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _keys(part: Pieces, numbers: dict[str, int]) -> Indices:
    first, second = part.codes.take(part.starts), part.codes.take(part.starts + 1, mode="clip")
    keys = first.astype(np.int64) << _CODE_BITS | second * (part.lengths == 2)
    longer = np.flatnonzero(part.lengths > 2)
    keys[longer] = np.fromiter(map(numbers.__getitem__, map(part.pieces.__getitem__, longer.data)), np.int64)
    return keys


def _spelled_out(keys: Indices) -> list[str]:
    pairs = np.stack(np.divmod(keys, 1 << _CODE_BITS), axis=1).astype(np.uint32)
    return pairs.view("U2").ravel().tolist()
