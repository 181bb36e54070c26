"""Builds the document-term matrix of some texts.

Each token becomes one integer, its id followed by its text's row, so that one sort counts them all.
Nine tokens in ten have one or two characters, whose code points serve as the id; only the rest need a dict.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, count

import numpy as np

from jinlin.core.articles.words.counts import Counts, Indices, starts_of
from jinlin.core.articles.words.tokenizer import Tokenizer, Tokens

_BATCH_CHARACTERS = 30_000  # enough to spread the cost of NumPy's calls, and few enough for the CPU's cache
_CODE_BITS, _ROW_BITS = 21, 20  # bits of a code point, and of a row number
_FIRST_LONG_ID = 1 << 2 * _CODE_BITS  # above the id of every token of one or two characters


def count_words(texts: Iterable[str], tokenizer: Tokenizer) -> Counts:
    """One row for each text; a text with no usable words has an empty row."""
    long_ids: dict[str, int] = defaultdict(count(_FIRST_LONG_ID).__next__)
    keys: list[Indices] = [np.empty(0, np.int64)]
    size = 0
    for batch in _batches(texts):
        groups, bounds = tokenizer.tokenize(batch)
        for group in groups:
            per_text = np.diff(group.starts.searchsorted(group.offsets.searchsorted(bounds)))
            rows = np.arange(size, size + len(batch)).repeat(per_text)
            keys.append(_token_ids(group, long_ids) << _ROW_BITS | rows)
        size += len(batch)

    entries, times = np.unique(np.concatenate(keys), return_counts=True)
    ids, document_frequency = np.unique(entries >> _ROW_BITS, return_counts=True)
    tokens = _short_tokens(ids[ids < _FIRST_LONG_ID]) + list(long_ids)
    is_word = np.array(tokenizer.are_words(tokens), bool)
    words = list(compress(tokens, is_word.data))
    kept = is_word.repeat(document_frequency)
    columns = np.arange(len(words)).repeat(document_frequency[is_word])
    rows = (entries[kept] & (1 << _ROW_BITS) - 1).astype(np.min_scalar_type(size))  # small, for a radix sort
    by_row = rows.argsort(kind="stable")
    starts = starts_of(np.bincount(rows, minlength=size))
    return Counts(words, starts, columns[by_row], times[kept][by_row].astype(np.int32))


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


def _token_ids(group: Tokens, long_ids: dict[str, int]) -> Indices:
    first, second = group.codes.take(group.starts), group.codes.take(group.starts + 1, mode="clip")
    ids = first.astype(np.int64) << _CODE_BITS | second * (group.lengths == 2)
    long = np.flatnonzero(group.lengths > 2)
    ids[long] = np.fromiter(map(long_ids.__getitem__, map(group.strings.__getitem__, long.data)), np.int64)
    return ids


def _short_tokens(ids: Indices) -> list[str]:
    """Decodes the ids of tokens of one or two characters."""
    pairs = np.stack(np.divmod(ids, 1 << _CODE_BITS), axis=1).astype(np.uint32)
    return pairs.view("U2").ravel().tolist()
