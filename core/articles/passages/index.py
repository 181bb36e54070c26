"""An inverted index from windows (shingles) to texts, built by one sort instead of pairwise comparison.

The texts are concatenated, so one number, a *position*, identifies both a text and a letter in it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.passages.windows import Windows
from jinlin.core.progress import Progress, silent

Integers = NDArray[np.int64]

_BLOCK = 1 << 16  # positions handled at a time, which bounds the temporaries


@dataclass(frozen=True)
class WindowIndex:
    """The windows that occur in two or more texts, numbered from 0."""

    bounds: Integers  # (texts + 1,) text t has the positions bounds[t]..bounds[t + 1]
    lengths: NDArray[np.uint8]  # (positions,) letters in the window that starts here
    width_before: NDArray[np.uint32]  # (positions + 1,) running sum of the letters' widths
    window_at: NDArray[np.int32]  # (positions,) the window's number, or -1 if no other text has it
    posting_bounds: Integers  # (windows + 1,) each window's slice of `postings`
    postings: NDArray[np.uint32]  # (postings,) a window's first position in each text that contains it
    signatures: NDArray[np.uint64]  # (windows,) a hash of the set of texts that contain the window

    def text_at(self, positions: np.ndarray) -> Integers:
        return _text_at(self.bounds, positions)

    def letter_count(self, texts: Integers) -> Integers:
        return self.bounds[texts + 1] - self.bounds[texts]

    def width(self, starts: Integers, stops: Integers) -> Integers:
        # The running sum may overflow, but its differences are still right modulo 2**32.
        return (self.width_before[stops] - self.width_before[starts]).view(np.int32).astype(np.int64)

    def document_frequency(self, windows: np.ndarray) -> Integers:
        return self.posting_bounds[windows + 1] - self.posting_bounds[windows]

    def postings_of(self, windows: np.ndarray) -> tuple[Integers, Integers]:
        """The windows' posting lists, concatenated: (index into `windows`, position). Both (postings,)."""
        counts = self.document_frequency(windows)
        rows = np.repeat(np.arange(len(windows)), counts)
        shifts = self.posting_bounds[windows] - (np.cumsum(counts) - counts)
        return rows, self.postings[np.arange(len(rows)) + shifts[rows]].astype(np.int64)

    def shared_positions(self, stage: str, progress: Progress) -> Iterator[Integers]:
        """The positions of shared windows, ascending, a few whole texts at a time."""
        total = int(self.bounds[-1])
        edges = self.bounds[np.searchsorted(self.bounds, np.arange(0, total, _BLOCK))]
        for start, stop in pairwise([*edges.tolist(), total]):
            progress(stage, int(np.searchsorted(self.bounds, start)), len(self.bounds) - 1)
            yield start + np.flatnonzero(self.window_at[start:stop] >= 0)


def index_windows(texts: Sequence[Windows], progress: Progress = silent) -> WindowIndex:
    """Index one or more texts."""
    bounds = np.cumsum([0, *map(len, texts)])
    position_mask = np.uint64((1 << int(bounds[-1]).bit_length()) - 1)
    keys = _sorted_keys(texts, bounds, position_mask)
    # Random numbers, so that their sum over a set of texts identifies the set (Zobrist hashing).
    text_hashes = np.frombuffer(Random(0).randbytes(8 * len(texts)), np.uint64)
    window_at = np.full(bounds[-1], -1, np.int32)
    postings, counts, signatures = [np.empty(0, np.uint32)], [np.zeros(1, np.int64)], [text_hashes[:0]]
    numbered = 0
    for block in _repeated_keys(keys, position_mask, progress):
        positions = (block & position_mask).astype(np.int64)
        text = _text_at(bounds, positions)
        new_window = group_starts(block & ~position_mask)
        new_text = new_window | group_starts(text)
        window = np.cumsum(new_window) - 1
        count = np.bincount(window[new_text])
        is_shared = count > 1
        shared = is_shared[window]
        window_at[positions[shared]] = (numbered + np.cumsum(is_shared) - 1)[window[shared]]
        numbered += int(is_shared.sum())
        posted = shared & new_text
        postings.append(positions[posted].astype(np.uint32))
        counts.append(count[is_shared])
        signatures.append(np.add.reduceat(text_hashes[text[posted]], np.flatnonzero(new_window[posted])))
    del keys
    widths = np.concatenate([[False], *(text.widths for text in texts)], dtype=np.uint32)
    return WindowIndex(
        bounds=bounds,
        lengths=np.concatenate([text.lengths for text in texts]),
        width_before=np.cumsum(widths, out=widths),
        window_at=window_at,
        posting_bounds=np.cumsum(np.concatenate(counts)),
        postings=np.concatenate(postings),
        signatures=np.concatenate(signatures),
    )


def group_starts(values: np.ndarray) -> NDArray[np.bool_]:
    """True where a value differs from the one before it, and for the first."""
    changed = np.ones(len(values), np.bool_)
    changed[1:] = values[1:] != values[:-1]
    return changed


def _text_at(bounds: Integers, positions: np.ndarray) -> Integers:
    return np.searchsorted(bounds, positions, side="right") - 1


def _sorted_keys(texts: Sequence[Windows], bounds: Integers, position_mask: np.uint64) -> np.ndarray:
    """Each window's hash in the high bits and its position in the low, so that sort can replace argsort.

    The truncated hashes sometimes collide, but one false match is too short to be a passage.
    """
    keys = np.empty(bounds[-1], np.uint64)
    filled = 0
    for text, start in zip(texts, bounds.tolist(), strict=False):
        count = np.count_nonzero(text.lengths)
        part = keys[filled : filled + count]
        np.bitwise_and(text.hashes[:count], ~position_mask, out=part)
        part |= np.arange(start, start + count, dtype=np.uint64)
        filled += int(count)
    keys = keys[:filled]
    keys.sort()
    return keys


def _repeated_keys(keys: np.ndarray, position_mask: np.uint64, progress: Progress) -> Iterator[np.ndarray]:
    """The keys whose hash occurs more than once, in blocks that keep equal hashes together."""
    edges = np.searchsorted(keys, keys[::_BLOCK] & ~position_mask)
    for start, stop in pairwise([*edges.tolist(), len(keys)]):
        progress("indexing_passages", start, len(keys))
        block = keys[start:stop]
        first = group_starts(block & ~position_mask)
        yield block[~(first & np.roll(first, -1))]
