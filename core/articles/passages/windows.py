"""Shingling: reduces a text to its letters, and hashes the short window that starts at each of them."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.words.folding import fold_codes

# A window holds 10 Chinese characters or 24 Latin letters, which carry about the same information.
_LETTER_WEIGHTS = np.array([5, 12])  # of a narrow letter, and of a wide (CJK) one
_WINDOW_WEIGHT = 120
_LONGEST_WINDOW = _WINDOW_WEIGHT // int(_LETTER_WEIGHTS.min())

_FIRST_WIDE_CODE = 0x2E80  # Chinese, Japanese and Korean start here
_MAX_SPACING = 2  # characters after a letter that count towards its width, such as ", "
_BASE = 0x9E3779B97F4A7C15  # odd, so it has an inverse modulo 2**64
_BLOCK = 1 << 15  # letters hashed at a time; the temporaries then stay in the processor's cache


@dataclass(frozen=True)
class Letters:
    """A text's letters and digits, normalized for width, case and Traditional Chinese."""

    codes: NDArray[np.uint32]  # (letters,)
    places: NDArray[np.intp]  # (letters,) offsets in the original text
    cuts: NDArray[np.intp]  # indices of the letters that directly follow removed template text


@dataclass(frozen=True)
class Windows:
    """One window for each letter. Those that would run past the end of the text have length 0."""

    hashes: NDArray[np.uint64]  # (letters,)
    lengths: NDArray[np.uint8]  # (letters,)
    widths: NDArray[np.uint8]  # (letters,) 1, or 2 for a Chinese character, plus the spacing that follows

    def __len__(self) -> int:
        return len(self.hashes)


def letters_of(text: str, template: NDArray[np.uint64] | None = None) -> Letters:
    """The letters and digits of `text`, less those that a window from `template_hashes` covers."""
    codes = fold_codes(text)
    places = np.flatnonzero(np.strings.isalnum(codes.view("U1")))
    letters = Letters(codes[places], places, places[:0])
    if template is None or not len(template):
        return letters
    kept = np.flatnonzero(~_covered(windows_of(letters), template))
    return Letters(letters.codes[kept], places[kept], np.flatnonzero(np.diff(kept) > 1) + 1)


def template_hashes(text: str) -> NDArray[np.uint64]:
    """The sorted hashes of a template's windows."""
    windows = windows_of(letters_of(text))
    return np.sort(windows.hashes[windows.lengths > 0])


def windows_of(letters: Letters) -> Windows:
    codes, places = letters.codes, letters.places
    wide = codes >= _FIRST_WIDE_CODE
    hashes = np.empty(len(codes), np.uint64)
    lengths = np.empty(len(codes), np.uint8)
    for start in range(0, len(codes), _BLOCK):
        # Blocks overlap, and the next one overwrites the windows truncated at the end of this one.
        block = slice(start, start + _BLOCK + _LONGEST_WINDOW)
        hashes[block], lengths[block] = _hash_block(codes[block], wide[block])
    # Keep the first truncated window, so that the last letters are covered, even in a very short text.
    if (last := np.count_nonzero(lengths)) < len(codes):
        lengths[last] = len(codes) - last
    widths = np.ones(len(codes), np.uint8)
    widths[:-1] = np.minimum(places[1:] - places[:-1], 1 + _MAX_SPACING)
    return Windows(hashes, lengths, widths + wide)


def _hash_block(codes: NDArray[np.uint32], wide: NDArray[np.bool_]) -> tuple[np.ndarray, np.ndarray]:
    """Polynomial hashes from prefix sums: hash(i, j) = sum(codes[k] * BASE ** (k - i + 1) for k in i..j)."""
    count = len(codes)
    powers, inverse_powers = _powers()
    weights = np.zeros(count + 1, np.int64)
    _LETTER_WEIGHTS.take(wide).cumsum(out=weights[1:])
    stops = weights.searchsorted(weights[:-1] + _WINDOW_WEIGHT)
    sums = np.zeros(count + 1, np.uint64)
    (codes * powers[1 : count + 1]).cumsum(out=sums[1:])
    hashes = (sums.take(stops, mode="clip") - sums[:-1]) * inverse_powers[:count]
    return hashes, np.where(stops <= count, stops - np.arange(count), 0)


@cache
def _powers() -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    exponents = np.arange(_BLOCK + _LONGEST_WINDOW + 1, dtype=np.uint64)
    return np.uint64(_BASE) ** exponents, np.uint64(pow(_BASE, -1, 1 << 64)) ** exponents


def _covered(windows: Windows, template: NDArray[np.uint64]) -> NDArray[np.bool_]:
    """Which letters lie in a window that the template has too."""
    nearest = template.take(np.searchsorted(template, windows.hashes), mode="clip")
    index = np.arange(len(windows))
    stops = np.where(nearest == windows.hashes, index + windows.lengths, 0)
    return np.maximum.accumulate(stops) > index
