"""Cut a text into words."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jinlin.core.articles.folding import Codes, fold_codes, text_of
from jinlin.core.articles.wordlists import folded

Span = tuple[int, int]
Mask = NDArray[np.bool_]

_SPACE, _NEWLINE = np.uint32(ord(" ")), ord("\n")
_WIDEST_WRAP = 120
_LONGEST_WORD = 60  # anything longer is a key, a hash or encoded data
# Hyphens and apostrophes hold a word together, but a possessive's "s" comes off.
_SPELLED_WORD = re.compile(r"[^\W_]+(?:(?:-|'(?!s\b))[^\W_]+)*")
_LETTER = re.compile(r"[^\W\d_]")

_HAN = np.zeros(0x110000, bool)
_HAN[0x3400:0x4DC0] = _HAN[0x4E00:0xA000] = _HAN[0x20000:0x32400] = True
_SPELLED = np.array([chr(code).isalnum() or chr(code) in "-'" for code in range(0x250)] + [False])


def is_chinese(word: str) -> bool:
    return "\u3400" <= word < "\ua000" or "\U00020000" <= word < "\U00032400"


@dataclass(frozen=True)
class Cutter:
    """Word settings. Counting cuts a text into `pieces` and asks `keeps` once for each distinct piece."""

    stop_words: frozenset[str]
    dictionary: tuple[str, ...] = ()
    classic: bool = False

    def pieces(self, text: str) -> list[str]:
        """Words mixed with spaces, numbers and stop words, in no fixed order."""
        if self.classic:
            return _jieba(self.dictionary).lcut(text)
        codes, phrases = self._without_phrases(fold_codes(text))
        (chinese, _), (spelled, _) = _streams(codes)
        pieces = _rjieba(self._chinese_entries).cut(chinese) if chinese.strip() else []
        return pieces + _SPELLED_WORD.findall(spelled) + [phrase for phrase, _ in phrases]

    def keeps(self, piece: str) -> bool:
        if self.classic:
            return len(piece.strip()) > 1 and piece not in self.stop_words
        if piece in self._folded_stop_words or len(piece) > _LONGEST_WORD:
            return False
        if "\u3400" <= piece < "\ua000" or piece in self._entries:
            return True
        return (len(piece) > 1 or is_chinese(piece)) and _LETTER.search(piece) is not None

    def placed(self, text: str) -> Iterator[tuple[str, Span]]:
        """The same pieces, each with its place in the text."""
        if self.classic:
            yield from ((word, (start, end)) for word, start, end in _jieba(self.dictionary).tokenize(text))
            return
        codes, phrases = self._without_phrases(fold_codes(text))
        yield from phrases
        (chinese, in_chinese), (spelled, in_spelled) = _streams(codes)
        places = np.flatnonzero(in_spelled).data
        for found in _SPELLED_WORD.finditer(spelled):
            yield found[0], (places[found.start()], places[found.end() - 1] + 1)
        places, start = np.flatnonzero(in_chinese).data, 0
        for piece in _rjieba(self._chinese_entries).cut(chinese) if chinese.strip() else []:
            yield piece, (places[start], places[start + len(piece) - 1] + 1)
            start += len(piece)

    @cached_property
    def _folded_stop_words(self) -> frozenset[str]:
        return folded(self.stop_words)

    @cached_property
    def _entries(self) -> frozenset[str]:
        return folded(self.dictionary)

    @cached_property
    def _chinese_entries(self) -> frozenset[str]:
        return frozenset(entry for entry in self._entries if all(map(is_chinese, entry)))

    @cached_property
    def _phrases(self) -> re.Pattern[str] | None:
        """Dictionary entries that neither stream would hold whole, such as C++, 5G网络 or machine learning."""
        phrases = sorted(self._entries - self._chinese_entries, key=lambda phrase: (-len(phrase), phrase))
        inside_word = "(?<=[a-z0-9])[a-z0-9]"
        choices = "|".join(map(re.escape, phrases))
        return re.compile(f"(?!{inside_word})(?:{choices})(?!{inside_word})") if phrases else None

    def _without_phrases(self, codes: Codes) -> tuple[Codes, list[tuple[str, Span]]]:
        if self._phrases is None:
            return codes, []
        phrases = [(found[0], found.span()) for found in self._phrases.finditer(text_of(codes))]
        for _, (start, end) in phrases:
            codes[start:end] = _SPACE
        return codes, phrases


def _streams(codes: Codes) -> tuple[tuple[str, Mask], tuple[str, Mask]]:
    """The Chinese of a text and the rest of it, each with a mask of the characters that it stands for.

    In each stream a run of the other kind shrinks to a space. Line breaks leave the Chinese one,
    which joins hard-wrapped lines.
    """
    han = _HAN.take(codes)
    newline = codes == _NEWLINE
    in_chinese, in_spelled = han.copy(), ~han
    in_chinese[1:] |= (han | newline)[:-1] & ~newline[1:]
    in_spelled[1:] |= ~han[:-1]
    if np.count_nonzero(han) * 3 > len(codes):
        in_spelled[_breaks_inside_words(codes, np.flatnonzero(newline))] = False
    chinese = text_of(np.where(han, codes, _SPACE)[in_chinese])
    spelled = text_of(np.where(han, _SPACE, codes)[in_spelled])
    return (chinese, in_chinese), (spelled, in_spelled)


def _breaks_inside_words(codes: Codes, breaks: NDArray[np.intp]) -> NDArray[np.intp]:
    """Chinese is wrapped by count, so a full line may end in the middle of a Latin word."""
    if not len(breaks) or breaks[0] > _WIDEST_WRAP:
        return breaks[:0]
    widths = np.diff(breaks, prepend=-1)
    if widths.max() > _WIDEST_WRAP:
        return breaks[:0]
    full = breaks[widths == widths.max()]
    before, after = (_SPELLED.take(codes.take(full + step, mode="clip"), mode="clip") for step in (-1, 1))
    return full[before & after]


@lru_cache(maxsize=2)
def _rjieba(entries: frozenset[str]) -> Any:
    import rjieba

    if not entries:
        return rjieba
    cutter = rjieba.Jieba()  # its own, so that one library's words never reach another
    for entry in sorted(entries, key=lambda entry: (len(entry), entry)):
        cutter.add_word(entry, None, None)
    return cutter


@lru_cache(maxsize=1)
def _jieba(entries: tuple[str, ...]) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba

    # Its own start-up prints, and shares a marshal file in the temp folder that loads no faster than this.
    cutter = jieba.Tokenizer()
    cutter.FREQ, cutter.total = cutter.gen_pfdict(cutter.get_dict_file())
    cutter.initialized = True
    for entry in entries:
        cutter.add_word(entry)
    return cutter
