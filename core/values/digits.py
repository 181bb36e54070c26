"""Numbers as sheets write them: 1,234.5, 1.234,5, 12%, $3, (4), 5 kg, 2万."""

import re
import unicodedata
from collections.abc import Iterable

# The squares of larger numbers would overflow.
LARGEST = 1e100
# A category may well be called "None" or "-"; a number may not.
MISSING = frozenset(("", "?", "？", "na", "n/a", "#n/a", "nan", "null", "<na>", "\\n", "缺失"))
NO_NUMBER = MISSING | {"none", "-", "--", "–", "—", "——", "/", ".", "无", "未知"}

_CURRENCY = "[$€£¥]"
_AMOUNT = re.compile(
    rf"(?P<sign>[-+(]?) ?{_CURRENCY}? ?(?P<inner_sign>-?)(?P<digits>[.,]?\d[\d.,' ]*?)"
    rf"(?P<power>[eE][-+]?\d+)? ?{_CURRENCY}?(?P<unit>%|[^\W\d_]{{1,10}}|°[CF]?)?(?P<end>[-)]?)"
)
_SHAPES = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}' ]\d{{3}})+|[1-9]\d?(,\d\d)+,\d{{3}})([{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_SCALES = {"k": 1e3, "千": 1e3, "万": 1e4, "亿": 1e8}
_SCALE = re.compile("[万亿]|[kK千]$")  # as when they are typed; 千克 and kg are units
_OTHER_MARK = {".": ",", ",": "."}


def amount(text: str, mark: str = ".") -> tuple[float, str] | None:
    """A cell's number and unit. The decimal `mark` settles what 1,234 and 1.234 mean."""
    parts = _parts(text)
    if not parts:
        return None
    digits = parts["digits"].strip()
    mark = next((each for each in (mark, _OTHER_MARK[mark]) if _SHAPES[each].fullmatch(digits)), "")
    if not mark or (parts["sign"] == "(") != (parts["end"] == ")"):
        return None
    size = float(re.sub(rf"[^\d{mark}]", "", digits).replace(",", ".") + (parts["power"] or ""))
    negative = parts["sign"] in ("-", "(") or "-" in (parts["inner_sign"], parts["end"])
    unit = parts["unit"] or ""
    if scale := _SCALE.match(unit):
        size, unit = float(f"{size * _SCALES[scale[0].lower()]:.15g}"), unit[scale.end() :]
    return (-size if negative else size, unit) if size <= LARGEST else None


def is_number(text: str) -> bool:
    found = amount(text)
    return found is not None and found[1] in ("", "%")


def decimal_mark(texts: Iterable[str]) -> str | None:
    """The mark that these cells prove, if any: 1,5 proves a comma, while 1,500 proves nothing."""
    lead = 0
    for parts in filter(None, map(_parts, texts)):
        point, comma = (bool(_SHAPES[mark].fullmatch(parts["digits"].strip())) for mark in ".,")
        lead += point - comma
    return None if not lead else "." if lead > 0 else ","


def _parts(text: str) -> re.Match[str] | None:
    if len(text) > 60:
        return None
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate({0x2212: "-", 0x2013: "-", 0x2019: "'"})
    return _AMOUNT.fullmatch(text.lstrip("'=").strip('"'))
