"""Normalizes width, case and Traditional Chinese, one character to one, so that offsets stay valid."""

import unicodedata
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint32]

# Variants that NFKC and lower() do not merge. NUL becomes a space, because 0 marks a miss in `_folded`.
_EXTRA_FOLDS = {"’": "'", "‐": "-", "ς": "σ", "\0": " "}
_FIRST_HAN = "\u2e80"

# A cache of code point -> folded code point, filled as characters are met.
_folded = np.zeros(0x110000, np.uint32)


def codes_of(text: str) -> Codes:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def text_of(codes: Codes) -> str:
    return codes.tobytes().decode("utf-32-le", "surrogatepass")


def fold_codes(text: str) -> Codes:
    """The folded code point of each character: (len(text),)."""
    codes = codes_of(text)
    folded = _folded.take(codes)
    if folded.all():
        return folded
    for code in set(codes[folded == 0].tolist()):
        _folded[code] = ord(_fold_character(chr(code)))
    return _folded.take(codes)


def fold(text: str) -> str:
    return text_of(fold_codes(text))


def _fold_character(character: str) -> str:
    normal = unicodedata.normalize("NFKC", character)
    character = (normal if len(normal) == 1 else character).lower()[0]
    if character >= _FIRST_HAN and character.isalpha():
        character = _to_simplified().convert(character)[0]
    return _EXTRA_FOLDS.get(character, character)


@cache
def _to_simplified() -> Any:
    import opencc

    return opencc.OpenCC("t2s")
