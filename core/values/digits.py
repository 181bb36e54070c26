"""Numbers in digits, with what stands around them: 1,234.5, 1.234,5, 12%, $3, (4), 5 kg, 2万."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

CURRENCY_SIGNS = "$€£¥"
CURRENCY = r"[€£¥]|(?i:[a-z]{0,2}\$|usd|eur|gbp|cny|rmb|jpy)"  # what may stand before a number
_WRITTEN = re.compile(
    rf"(?P<sign>[-+(]?) ?(?P<currency>{CURRENCY}|) ?(?P<inner_sign>[-(]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?[.,]?)(?P<power>[eE][-+]?\d+)? ?(?P<unit>\D*?(?:(?<=[mt])[23])?)"
    r"(?P<end>[-)]?)"
)
_UNIT = re.compile(rf"([%‰]|°[CF]?|[^\W\d_]{{1,10}}[23]?)?[{CURRENCY_SIGNS}]?(/[^\W\d_]{{1,10}}[23]?)?")
_SHAPES = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}' ]\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})([{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_PLAIN = str.maketrans({"−": "-", "–": "-", "’": "'"} | {each: f" {each}" for each in "¼½¾"})
_NO_CENTS = re.compile(r"(?<=\d[.,])(--?|—)(?!-| ?[\d.])")  # 450,- is 450,00, and no debit
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1, "(-)": -1, "-()": -1}
_UNGROUPED = {".": str.maketrans("", "", ",' "), ",": str.maketrans(",", ".", ".' ")}


class Written(NamedTuple):
    number: float
    unit: str  # all that follows the number
    currency: str = ""  # the sign before it


def in_digits(text: str, mark: str = ".") -> Written | None:
    """The decimal `mark` settles only what could be either, such as 1,234 and 1.234."""
    parts = _parts(text)
    if not parts or (signs := parts["sign"] + parts["inner_sign"] + parts["end"]) not in _SIGNS:
        return None
    for each in (mark, "." if mark == "," else ","):
        if _SHAPES[each].fullmatch(parts["digits"]):
            number = float(parts["digits"].translate(_UNGROUPED[each]) + (parts["power"] or ""))
            return Written(_SIGNS[signs] * number, parts["unit"].strip(), parts["currency"])
    return None


def measurement(text: str, mark: str = ".") -> Written | None:
    """A cell that holds a number and at most a short unit, and not a phrase that begins with a number."""
    written = in_digits(text, mark)
    return written if written and _UNIT.fullmatch(written.unit) else None


def is_number(text: str) -> bool:
    written = in_digits(text)
    return written is not None and written.unit.strip(CURRENCY_SIGNS) in ("", "%", "k", "K", "千", "万", "亿")


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that these cells prove, if any: 1,5 proves a comma, while 1,500 proves nothing."""
    lead = 0
    for parts in filter(None, map(_parts, texts)):
        point, comma = (bool(_SHAPES[mark].fullmatch(parts["digits"])) for mark in ".,")
        lead += point - comma if _UNIT.fullmatch(parts["unit"]) else 0
    return None if not lead else "." if lead > 0 else ","


def _parts(text: str) -> re.Match[str] | None:
    if len(text) > 60:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN))
    return _WRITTEN.fullmatch(_NO_CENTS.sub("00", text.lstrip("'=").strip('"')))
