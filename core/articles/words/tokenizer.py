"""Cuts texts into words."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from jinlin.core.articles.words.folding import Codes, codes_of, fold_codes, text_of
from jinlin.core.articles.words.lists import folded
from jinlin.core.articles.words.streams import SPACE, Places, is_chinese, streams

Span = tuple[int, int]

_AFTER_TEXT = ",\n,"  # no word, wrapped line or dictionary phrase reaches across this
_LONGEST_WORD = 60  # anything longer is a key, a hash or encoded data
# Hyphens and apostrophes hold a word together, but a possessive's "s" comes off.
_SPELLED_WORD = re.compile(r"[^\W_]+(?:(?:-|'(?!s\b))[^\W_]+)*+")
_WORD_OR_GAP = re.compile(_SPELLED_WORD.pattern + r"|[\W_]+")
_LETTER = re.compile(r"[^\W\d_]")
_ENDLESS_RUN = re.compile(r"([\w+#&.%-]{1000})")  # jieba's time grows with the square of one


@dataclass(frozen=True, eq=False)
class Pieces:
    """Words, mixed with spaces, numbers and stop words."""

    pieces: list[str]
    codes: Codes  # their characters, end to end
    places: Places  # where each of those stands in the texts

    @cached_property
    def lengths(self) -> Places:
        try:
            return np.frombuffer(bytearray(map(len, self.pieces)), np.uint8).astype(np.intp)  # twice as fast
        except ValueError:
            return np.fromiter(map(len, self.pieces), np.intp)

    @cached_property
    def starts(self) -> Places:
        """Of each piece, in codes."""
        return self.lengths.cumsum() - self.lengths


@dataclass(frozen=True)
class Tokenizer:
    """Word settings. Cutting and sifting are apart, so that each distinct piece is sifted just once."""

    stop_words: frozenset[str]
    dictionary: tuple[str, ...] = ()
    classic: bool = False
    files: tuple[str | None, ...] = ()  # that the lists came from

    def cut(self, texts: Sequence[str]) -> tuple[list[Pieces], Places]:
        """The pieces of texts laid end to end, and the places where the texts start and the last ends."""
        joined = "".join(text + _AFTER_TEXT for text in texts)
        bounds = np.cumsum([0, *(len(text) + len(_AFTER_TEXT) for text in texts)])
        if self.classic:
            jieba = _jieba(self.dictionary)
            pieces = [piece for part in _ENDLESS_RUN.split(joined) for piece in jieba.cut(part)]
            return [Pieces(pieces, codes_of(joined), np.arange(len(joined)))], bounds
        codes = fold_codes(joined)
        phrases = self._phrases_in(codes)
        codes[phrases.places] = SPACE
        chinese, rest = streams(codes, bounds)
        parts = [phrases, Pieces(_WORD_OR_GAP.findall(text_of(rest[0])), *rest)]
        if (text := text_of(chinese[0])).strip():
            parts.append(Pieces(_rjieba(self._chinese_entries).cut(text), *chinese))
        return parts, bounds

    def are_words(self, pieces: Sequence[str]) -> list[bool]:
        if self.classic:
            return [len(piece.strip()) > 1 and piece not in self.stop_words for piece in pieces]
        stop_words, entries = self._folded_stop_words, self._entries
        return [
            piece not in stop_words and ("\u4e00" <= piece < "\ua000" or piece in entries or _is_word(piece))
            for piece in pieces
        ]

    def placed(self, text: str) -> Iterator[tuple[str, Span]]:
        """Each piece with its place in the text."""
        for part in self.cut([text])[0]:
            starts, ends = part.places[part.starts], part.places[part.starts + part.lengths - 1] + 1
            yield from zip(part.pieces, zip(starts.data, ends.data, strict=True), strict=True)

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
    def _phrase_pattern(self) -> re.Pattern[str] | None:
        """Entries that neither stream would hold whole, such as C++, 5G网络 or machine learning."""
        phrases = [
            entry
            for entry in self._entries - self._chinese_entries
            if any(map(is_chinese, entry)) or not _SPELLED_WORD.fullmatch(entry)
        ]
        if not phrases:
            return None
        # Grouped by their first character, so that a long dictionary is not tried whole at every place.
        phrases.sort(key=lambda phrase: (phrase[0], -len(phrase), phrase))
        groups = {
            re.escape(first): "|".join(re.escape(phrase[1:]) for phrase in group)
            for first, group in groupby(phrases, lambda phrase: phrase[0])
        }
        choices = "|".join(f"{first}(?:{rests})" for first, rests in groups.items())
        edge = "(?!(?<=[a-z0-9])[a-z0-9])"
        return re.compile(f"(?=[{''.join(groups)}]){edge}(?:{choices}){edge}")

    def _phrases_in(self, codes: Codes) -> Pieces:
        found = list(self._phrase_pattern.finditer(text_of(codes))) if self._phrase_pattern else []
        places = np.array([place for phrase in found for place in range(*phrase.span())], np.intp)
        return Pieces([phrase[0] for phrase in found], codes[places], places)


def _is_word(piece: str) -> bool:
    return (1 < len(piece) <= _LONGEST_WORD or is_chinese(piece)) and _LETTER.search(piece) is not None


@lru_cache(maxsize=2)
def _rjieba(entries: frozenset[str]) -> Any:
    import rjieba

    if not entries:
        return rjieba
    tokenizer = rjieba.Jieba()  # its own, so that one library's words never reach another
    for entry in sorted(entries, key=lambda entry: (len(entry), entry)):
        tokenizer.add_word(entry, None, None)
    return tokenizer


@lru_cache(maxsize=1)
def _jieba(entries: tuple[str, ...]) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import jieba

    # Its own start-up prints, and shares a marshal file in the temp folder that loads no faster than this.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    for entry in entries:
        tokenizer.add_word(entry)
    return tokenizer
