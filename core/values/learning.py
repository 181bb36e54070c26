"""Learns a column's notation from its cells, its heading and its description."""

import re
from collections import Counter
from collections.abc import Mapping

from jinlin.core.values.digits import CURRENCY_SIGNS
from jinlin.core.values.notation import Notation
from jinlin.core.values.numerals import tidy
from jinlin.core.values.units import PERCENT, PERIOD, spellings_of

_HEAT = re.compile(r"(?i)temp|kelvin|温")
_AMOUNTS = re.compile(
    r"(?i)salar|income|pay|wage|price|cost|profit|revenue|sales|budget|amount|views|follow|[薪资价额费]|收入|粉丝|销量"
)
_RATIOS = re.compile(r"%|pct|per ?cent|rate|ratio|share|change|growth|margin|[率比幅]")
_CURRENCIES = spellings_of(CURRENCY_SIGNS) - {"pound", "pounds"}  # which may be a weight
_CONVERSIONS = ("kg", "g", 0.001), ("kw", "w", 0.001), ("‰", "%", 10), ("bps", "%", 100)
_SIGN = f"[{CURRENCY_SIGNS}]"
_MONEY = rf"({_SIGN}|(usd|eur|gbp|chf)(?=[mb]n?\b|\b))"
# How headings say what a column counts in, such as ($m), £000 or 万元. 千克 and the K of kelvin do not.
_HEADING_SCALES = {
    rf"{_SIGN} ?(k|'?000s?)\b|\b[kt]{_MONEY}|'000|\b000s|\bthousand|\((k km|千[人吨件元公])|千元?(?!\w)": 1e3,
    rf"{_MONEY} ?m[nm]?\b|\bm{_MONEY}|\bmio\b|\bmillion|(?<=\()百万\w*|百万\w?(?!\w)": 1e6,
    rf"{_MONEY} ?bn?\b|\bbillion": 1e9,
    r"(?<=\()千万\w*|千万\w?(?!\w)": 1e7,
    r"(?<=\()万\w*|万\w?(?!\w)|(?<=[额价薪资入])\(w\)": 1e4,
    r"(?<=\()亿\w*|亿\w?(?!\w)": 1e8,
}


def shared_unit(cells: Counter[tuple[str, str]], heading: str) -> str:
    """The unit of a column, from the number of its cells that have each (currency sign, unit)."""
    counts_things = _AMOUNTS.search(heading)
    is_kelvin = cells["", "K"] >= 0.9 * cells.total() and not counts_things
    if is_kelvin or (_HEAT.search(heading) and cells["", "K"] + cells["", "k"]):
        return "K"
    scale = f"^([万亿]|[kK千{'wW' if counts_things else ''}](?=$|{_SIGN}))"
    units: Counter[str] = Counter()
    for (currency, unit), count in cells.items():
        units[currency + re.sub(scale, "", unit)] += count
    signs = [unit for unit, _ in units.most_common() if unit[:1] in tuple(f"%元{CURRENCY_SIGNS}")]
    return next(iter(signs), max(units, key=units.__getitem__, default=""))  # a sign needs no majority


def notation_for(heading: str, units: list[str], others: Mapping[str, float], per: str) -> Notation:
    """`units` spell the column's own unit, and `others` convert to it. The heading may name one too."""
    heading = tidy(re.sub("_|(?<=[a-z])(?=[A-Z][a-z])|(?<![百千])(?=[百千]?[万亿][元人吨]?$)", " ", heading))
    own = [part for unit in map(tidy, units) for part in (unit, PERIOD.sub("", unit).strip())]
    own += [part for unit in own if unit[:1] in tuple(CURRENCY_SIGNS) for part in (unit[0], unit[1:])]
    stated = frozenset([*spellings_of(own), *others])
    # A column that is headed pct may hold fractions.
    own += [word for word in re.findall(rf"[^\W\d_]+[23]?|{_SIGN}|‰", heading) if word not in PERCENT]
    own += re.findall(r".(?=[数龄]$)|[^ (]+/[^ )]+", heading)  # 次 of 次数, and 元/㎡ as a whole
    sizes, unit = dict.fromkeys(["", *units, *spellings_of(own)], 1.0), next(iter(units), "")
    wording = tidy(" ".join([*units, heading]))
    found = next(filter(None, (re.search(form, wording) for form in _HEADING_SCALES)), None)
    scale = _HEADING_SCALES[found.re.pattern] if found else 1.0
    if found:  # the 元 of 万元, or a dollar, is then a part of the column's unit
        scaled = wording[found.start() :]
        base = re.findall(r"(?:[千万亿]|(?:sand|llion|000|\bk)s? (?:of )?)([^\W千万亿]+)", scaled)
        sizes |= dict.fromkeys(spellings_of([*base, *sizes.keys() & set(CURRENCY_SIGNS)]), 1 / scale)
        unit = unit if sizes[unit] == 1 else ""
    may_be_money = _AMOUNTS.search(heading) if found else not (units or "(" in heading)
    if may_be_money and sizes.keys().isdisjoint(CURRENCY_SIGNS):
        sizes |= dict.fromkeys(_CURRENCIES, 1 / scale)  # with no unit, any currency may be right
    for ours, other, size in (each for each in _CONVERSIONS if each[0] in sizes):
        sizes = dict.fromkeys(spellings_of([other]), sizes[ours] * size) | sizes
    period = PERIOD.search(wording) or PERIOD.search(heading)
    per = per or (str(period.lastgroup) if period else "")
    is_amount = (found or "(" in heading or _AMOUNTS.search(heading)) and not _RATIOS.search(heading)
    return Notation(".", unit, sizes | dict(others), stated, scale, per, percent=0 if is_amount else 1)
