"""Units, scale words and periods, in tidied text."""

import re
from collections.abc import Iterable

from jinlin.data import DATA_FOLDER

PER_YEAR = {"day": 365, "week": 52, "month": 12, "year": 1}
SCALES = {"k": 1e3, "w": 1e4, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
SCALES |= {"百": 100, "千": 1e3, "万": 1e4, "亿": 1e8, "百万": 1e6, "千万": 1e7, "mn": 1e6, "bn": 1e9}
SCALE = re.compile(r"多?(k|w(?![a-z])|hundred|thousand|[mb](?:illio)?n|[百千]?万|[百千亿])s?")
PERCENT = ("%", "percent", "per cent", "pct", "个百分点")

_EACH = r"(?:\b(?:a|per|each|every|last) |/ ?)"
_EACH_HAN = "(?:[每/]|(?<![零二三四五六七八九十百])一)"
PERIOD = re.compile(
    rf"(?P<day>{_EACH}day\b|\bdaily|\bday(?= rate)|{_EACH_HAN}[天日])"
    rf"|(?P<week>{_EACH}(?:week|wk)\b|\bweekly|{_EACH_HAN}个?(?:周|星期|礼拜))"
    rf"|(?P<month>{_EACH}(?:month|mo)\b|\bmonthly|\bpcm\b|{_EACH_HAN}个?月|^月(?=[均薪收供租]))"
    rf"|(?P<year>{_EACH}(?:year|yr)\b|\b(?:yearly|annual(?:ly)?|p\.a\.)|(?:{_EACH_HAN}|[全去])年|^年(?=[均薪收]))"
)

# Each line holds the ways to write one unit. A sign may stand for several currencies, whose names stay apart.
_UNITS = (DATA_FOLDER / "units.txt").read_text("utf-8")
_SYNONYMS = (PERCENT, *(line.split(", ") for line in _UNITS.splitlines()))


def spellings_of(units: Iterable[str]) -> set[str]:
    """The units with their synonyms, each in the singular and the plural."""
    names = {unit.removesuffix("s") if len(unit) > 3 else unit for unit in units if unit}
    names |= {name for group in _SYNONYMS if names.intersection(group) for name in group}
    plurals = {f"{name}s" for name in names if len(name) > 2}
    return names | plurals | {f"个{name}" for name in names & {"月", "小时"}}
