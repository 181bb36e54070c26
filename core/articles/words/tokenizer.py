"""Splits texts into tokens, and decides which tokens count as words."""

import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Any

import numpy as np

from jinlin.core.articles.words.folding import Codes, codes_of, fold_codes, text_of
from jinlin.core.articles.words.lists import fold_words
from jinlin.core.articles.words.scripts import SPACE, Offsets, is_chinese, split_scripts

Span = tuple[int, int]

_SEPARATOR = ",\n,"  # no word, wrapped line or dictionary phrase can span this
_MAX_WORD_LENGTH = 60  # anything longer is a key, a hash or encoded data
# A word may contain hyphens and apostrophes, but a possessive 's is split off.
_ALPHABETIC_WORD = re.compile(r"[^\W_]+(?:(?:-|'(?!s\b))[^\W_]+)*+")
_WORD_OR_GAP = re.compile(_ALPHABETIC_WORD.pattern + r"|[\W_]+")
_LETTER = re.compile(r"[^\W\d_]")
_LONG_RUN = re.compile(r"([\w+#&.%-]{1000})")  # split up, since jieba is quadratic in a run's length


@dataclass(frozen=True, eq=False)
class Tokens:
    """Unfiltered tokens: words, and also spaces, numbers and stop words."""

    strings: list[str]
    codes: Codes  # (characters,) the strings concatenated
    offsets: Offsets  # (characters,) of each of those in the input

    @cached_property
    def lengths(self) -> Offsets:
        try:
            return np.frombuffer(bytearray(map(len, self.strings)), np.uint8).astype(np.intp)  # twice as fast
        except ValueError:  # a length does not fit in a byte
            return np.fromiter(map(len, self.strings), np.intp)

    @cached_property
    def starts(self) -> Offsets:
        """(tokens,) where each starts in `codes`."""
        return self.lengths.cumsum() - self.lengths


@dataclass(frozen=True)
class Tokenizer:
    """Tokenizing and filtering are separate steps, so that each distinct token is filtered only once."""

    stop_words: frozenset[str]
    dictionary: tuple[str, ...] = ()
    classic: bool = False  # plain jieba, with no normalization

    def tokenize(self, texts: Sequence[str]) -> tuple[list[Tokens], Offsets]:
        """The tokens of the concatenated texts, grouped by how they were found, and the texts' bounds."""
        joined = "".join(text + _SEPARATOR for text in texts)
        bounds = np.cumsum([0, *(len(text) + len(_SEPARATOR) for text in texts)])
        if self.classic:
            jieba = _jieba(self.dictionary)
            tokens = [token for part in _LONG_RUN.split(joined) for token in jieba.cut(part)]
            return [Tokens(tokens, codes_of(joined), np.arange(len(joined)))], bounds
        codes = fold_codes(joined)
        phrases = self._phrases_in(codes)
        codes[phrases.offsets] = SPACE
        chinese, alphabetic = split_scripts(codes, bounds)
        groups = [phrases, Tokens(_WORD_OR_GAP.findall(text_of(alphabetic[0])), *alphabetic)]
        if (text := text_of(chinese[0])).strip():
            groups.append(Tokens(_rjieba(self._chinese_entries).cut(text), *chinese))
        return groups, bounds

    def are_words(self, tokens: Sequence[str]) -> list[bool]:
        if self.classic:
            return [len(token.strip()) > 1 and token not in self.stop_words for token in tokens]
        stop_words, entries = self._folded_stop_words, self._entries
        return [
            token not in stop_words and ("\u4e00" <= token < "\ua000" or token in entries or _is_word(token))
            for token in tokens
        ]

    def token_spans(self, text: str) -> Iterator[tuple[str, Span]]:
        """Each token with its span in the text."""
        for group in self.tokenize([text])[0]:
            starts, ends = group.offsets[group.starts], group.offsets[group.starts + group.lengths - 1] + 1
            yield from zip(group.strings, zip(starts.data, ends.data, strict=True), strict=True)

    @cached_property
    def _folded_stop_words(self) -> frozenset[str]:
        return fold_words(self.stop_words)

    @cached_property
    def _entries(self) -> frozenset[str]:
        return fold_words(self.dictionary)

    @cached_property
    def _chinese_entries(self) -> frozenset[str]:
        return frozenset(entry for entry in self._entries if all(map(is_chinese, entry)))

    @cached_property
    def _phrase_pattern(self) -> re.Pattern[str] | None:
        """Dictionary entries that tokenizing would split, such as C++, 5G网络 or machine learning."""
        others = self._entries - self._chinese_entries
        phrases = [one for one in others if any(map(is_chinese, one)) or not _ALPHABETIC_WORD.fullmatch(one)]
        if not phrases:
            return None
        # Grouped by first character, so that the regex does not try every phrase at every offset.
        phrases.sort(key=lambda phrase: (phrase[0], -len(phrase), phrase))
        suffixes = {
            re.escape(first): "|".join(re.escape(phrase[1:]) for phrase in group)
            for first, group in groupby(phrases, lambda phrase: phrase[0])
        }
        choices = "|".join(f"{first}(?:{rests})" for first, rests in suffixes.items())
        edge = "(?!(?<=[a-z0-9])[a-z0-9])"  # not in the middle of a Latin word or a number
        return re.compile(f"(?=[{''.join(suffixes)}]){edge}(?:{choices}){edge}")

    def _phrases_in(self, codes: Codes) -> Tokens:
        found = list(self._phrase_pattern.finditer(text_of(codes))) if self._phrase_pattern else []
        offsets = np.array([offset for phrase in found for offset in range(*phrase.span())], np.intp)
        return Tokens([phrase[0] for phrase in found], codes[offsets], offsets)


def _is_word(token: str) -> bool:
    return (1 < len(token) <= _MAX_WORD_LENGTH or is_chinese(token)) and _LETTER.search(token) is not None


@lru_cache(maxsize=2)
def _rjieba(entries: frozenset[str]) -> Any:
    import rjieba

    if not entries:
        return rjieba
    tokenizer = rjieba.Jieba()  # a new instance, so that one user dictionary does not leak into another
    for entry in sorted(entries, key=lambda entry: (len(entry), entry)):
        tokenizer.add_word(entry, None, None)
    return tokenizer


@lru_cache(maxsize=1)
def _jieba(entries: tuple[str, ...]) -> Any:
    with warnings.catch_warnings(action="ignore"):
        import jieba

    # Bypasses jieba's initialize(), which prints, and uses a shared temp-folder cache that is no faster.
    tokenizer = jieba.Tokenizer()
    tokenizer.FREQ, tokenizer.total = tokenizer.gen_pfdict(tokenizer.get_dict_file())
    tokenizer.initialized = True
    for entry in entries:
        tokenizer.add_word(entry)
    return tokenizer
