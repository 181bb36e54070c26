"""Separates Chinese from alphabetic text, since each has its own tokenizer, and joins hard-wrapped lines."""

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.words.folding import Codes

Offsets = NDArray[np.intp]
Subtext = tuple[Codes, Offsets]  # the characters of one script, and their offsets in the whole text

SPACE, _NEWLINE = np.uint32(ord(" ")), ord("\n")
_MAX_WRAP_WIDTH, _MAX_INDENT = 120, 4

_HAN = np.zeros(0x110000, bool)
_HAN[0x3400:0x4DC0] = _HAN[0x4E00:0xA000] = _HAN[0x20000:0x32400] = True
# Everything but Chinese and common punctuation. The tokenizer's word pattern drops the rarer marks.
_ALPHABETIC = ~_HAN
_ALPHABETIC[:0x80] = [chr(code).isalnum() or chr(code) in "-'" for code in range(0x80)]
_ALPHABETIC[0x2000:0x2070] = _ALPHABETIC[0x3000:0x3005] = _ALPHABETIC[0x3008:0x3020] = False
_LATIN = np.array([chr(code).isalnum() or chr(code) in "-'" for code in range(0x250)] + [False])


def is_chinese(word: str) -> bool:
    return "\u3400" <= word < "\u4dc0" or "\u4e00" <= word < "\ua000" or "\U00020000" <= word < "\U00032400"


def split_scripts(codes: Codes, bounds: Offsets) -> tuple[Subtext, Subtext]:
    """The Chinese and the alphabetic parts of concatenated texts; text i is codes[bounds[i] : bounds[i + 1]].

    In each part, a run of other characters becomes one space. Line breaks within Chinese are removed.
    """
    han, alphabetic, newline = _HAN.take(codes), _ALPHABETIC.take(codes), codes == _NEWLINE
    in_chinese, in_alphabetic = han.copy(), alphabetic.copy()
    line_break = _with_padding(newline, codes)
    in_chinese[1:] |= (han | line_break)[:-1] & ~line_break[1:]
    in_alphabetic[1:] |= alphabetic[:-1]
    in_alphabetic[_breaks_inside_words(codes, han, np.flatnonzero(newline), bounds)] = False
    return _subtext(codes, han, in_chinese), _subtext(codes, alphabetic, in_alphabetic)


def _with_padding(newline: NDArray[np.bool_], codes: Codes) -> NDArray[np.bool_]:
    """Extends the mask of line breaks over the few spaces that may trail a line or indent the next."""
    padded, spaces = newline.copy(), (codes == SPACE) | (codes == ord("\t"))
    for _ in range(_MAX_INDENT):
        padded[1:] |= padded[:-1] & spaces[1:]
        padded[:-1] |= padded[1:] & spaces[:-1]
    return padded


def _subtext(codes: Codes, in_script: NDArray[np.bool_], kept: NDArray[np.bool_]) -> Subtext:
    offsets = np.flatnonzero(kept)
    return np.where(in_script.take(offsets), codes.take(offsets), SPACE), offsets


def _breaks_inside_words(codes: Codes, han: NDArray[np.bool_], breaks: Offsets, bounds: Offsets) -> list[int]:
    """Line breaks that split a Latin word: Chinese text wraps at a fixed length, even in mid-word."""
    before, after = (_LATIN.take(codes.take(breaks + step, mode="clip"), mode="clip") for step in (-1, 1))
    between_letters = before & after
    inside: list[int] = []
    for text in set(bounds.searchsorted(breaks[between_letters], "right").tolist()):
        start, end = bounds[text - 1 : text + 1]
        in_text = slice(*breaks.searchsorted([start, end]))
        widths = np.diff(breaks[in_text], prepend=start - 1)
        widest = widths[:-1].max()  # the last break is the separator between texts
        if widths[-1] - 1 <= widest <= _MAX_WRAP_WIDTH and 3 * np.count_nonzero(han[start:end]) > end - start:
            inside += breaks[in_text][(widths == widest) & between_letters[in_text]].tolist()
    return inside
