"""Parts a text into its Chinese and the rest, which are cut in different ways. Wrapped lines are joined."""

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.words.folding import Codes

Places = NDArray[np.intp]
Stream = tuple[Codes, Places]  # characters, and where each stands in the text

SPACE, _NEWLINE = np.uint32(ord(" ")), ord("\n")
_WIDEST_WRAP, _WIDEST_INDENT = 120, 4

_HAN = np.zeros(0x110000, bool)
_HAN[0x3400:0x4DC0] = _HAN[0x4E00:0xA000] = _HAN[0x20000:0x32400] = True
# Neither Chinese nor everyday punctuation. Rarer marks stay in, and are dropped with the words' gaps.
_SPELLED = ~_HAN
_SPELLED[:0x80] = [chr(code).isalnum() or chr(code) in "-'" for code in range(0x80)]
_SPELLED[0x2000:0x2070] = _SPELLED[0x3000:0x3005] = _SPELLED[0x3008:0x3020] = False
_LATIN = np.array([chr(code).isalnum() or chr(code) in "-'" for code in range(0x250)] + [False])


def is_chinese(word: str) -> bool:
    return "\u3400" <= word < "\u4dc0" or "\u4e00" <= word < "\ua000" or "\U00020000" <= word < "\U00032400"


def streams(codes: Codes, bounds: Places) -> tuple[Stream, Stream]:
    """The Chinese and the rest of some texts that stand end to end, text i from bounds[i] to bounds[i + 1].

    In each stream a run of anything else shrinks to a space. Line breaks leave the Chinese one.
    """
    han, spelled, newline = _HAN.take(codes), _SPELLED.take(codes), codes == _NEWLINE
    in_chinese, in_rest = han.copy(), spelled.copy()
    joined = _with_padding(newline, codes)
    in_chinese[1:] |= (han | joined)[:-1] & ~joined[1:]
    in_rest[1:] |= spelled[:-1]
    in_rest[_breaks_inside_words(codes, han, np.flatnonzero(newline), bounds)] = False
    return _stream(codes, han, np.flatnonzero(in_chinese)), _stream(codes, spelled, np.flatnonzero(in_rest))


def _with_padding(newline: NDArray[np.bool_], codes: Codes) -> NDArray[np.bool_]:
    """Line breaks, with the few spaces that may trail a wrapped line or indent the next."""
    joined, spaces = newline.copy(), (codes == SPACE) | (codes == ord("\t"))
    for _ in range(_WIDEST_INDENT):
        joined[1:] |= joined[:-1] & spaces[1:]
        joined[:-1] |= joined[1:] & spaces[:-1]
    return joined


def _stream(codes: Codes, own: NDArray[np.bool_], places: Places) -> Stream:
    return np.where(own.take(places), codes.take(places), SPACE), places


def _breaks_inside_words(codes: Codes, han: NDArray[np.bool_], breaks: Places, bounds: Places) -> list[int]:
    """Chinese is wrapped by count, so a full line of it may end in the middle of a Latin word."""
    before, after = (_LATIN.take(codes.take(breaks + step, mode="clip"), mode="clip") for step in (-1, 1))
    between_letters = before & after
    inside: list[int] = []
    for text in set(bounds.searchsorted(breaks[between_letters], "right").tolist()):
        start, end = bounds[text - 1 : text + 1]
        own = slice(*breaks.searchsorted([start, end]))
        widths = np.diff(breaks[own], prepend=start - 1)
        widest = widths[:-1].max()  # the last break is the one that parts two texts
        if widths[-1] - 1 <= widest <= _WIDEST_WRAP and 3 * np.count_nonzero(han[start:end]) > end - start:
            inside += breaks[own][(widths == widest) & between_letters[own]].tolist()
    return inside
