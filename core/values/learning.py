"""Learns a column's notation from its cells, its heading and its description."""

import re
from collections import Counter
from collections.abc import Mapping

from jinlin.core.values.digits import CURRENCY_SIGNS
from jinlin.core.values.notation import Notation
from jinlin.core.values.numerals import tidy
from jinlin.core.values.units import PERCENT, PERIOD, SCALES, spellings_of

_HEAT = re.compile("(?i)temp|kelvin|温")
_AMOUNTS = re.compile("(?i)salar|income|pay|wage|price|cost|revenue|sales|views|follow|[薪资价额费]|收入")


def shared_unit(cells: Counter[tuple[str, str]], heading: str) -> str:
    """The unit of a column, from the number of its cells that have each (currency sign, unit)."""
    units: Counter[str] = Counter()
    for (currency, unit), count in cells.items():
        units[currency + re.sub(f"^([万亿]|[kK千](?=$|[{CURRENCY_SIGNS}]))", "", unit)] += count
    share_in_k = cells["", "K"] / (cells.total() or 1)
    if share_in_k and (_HEAT.search(heading) or (share_in_k >= 0.9 and not _AMOUNTS.search(heading))):
        return "K"  # kelvin, and not thousands
    signs = [unit for unit, _ in units.most_common() if unit[:1] in tuple(f"%{CURRENCY_SIGNS}")]
    return next(iter(signs), max(units, key=units.__getitem__, default=""))  # a sign needs no majority


def notation_for(heading: str, units: list[str], others: Mapping[str, float], per: str) -> Notation:
    """`units` spell the column's own unit, and `others` convert to it. The heading may name one too."""
    heading = tidy(re.sub("_|(?<=[a-z])(?=[A-Z][a-z])|(?<![百千])(?=[百千]?[万亿][元人吨]?$)", " ", heading))
    own = [part for unit in map(tidy, units) for part in (unit, PERIOD.sub("", unit).strip())]
    own += [part for unit in own if unit[:1] in tuple(CURRENCY_SIGNS) for part in (unit[0], unit[1:])]
    stated = frozenset([*spellings_of(own), *others])
    # A column that is headed pct may hold fractions.
    own += [word for word in re.findall(rf"[^\W\d_]+|[{CURRENCY_SIGNS}]", heading) if word not in PERCENT]
    sizes, scale = dict.fromkeys(["", *units, *spellings_of(own)], 1.0), 1.0
    for unit in own:  # such as 万元, 千元 or "thousands", but neither 千克 nor the k of kelvin
        if found := re.fullmatch(r"([百千]?万|亿|千(?=元?$)|thousand|million)s?(\w?)", unit):
            scale = SCALES[found[1]]
            sizes = dict.fromkeys(spellings_of([found[2]]), 1 / scale) | sizes
    if sizes.keys().isdisjoint(CURRENCY_SIGNS):  # with no currency of its own, any may be the right one
        sizes |= dict.fromkeys(CURRENCY_SIGNS, 1.0)
    period = PERIOD.search(tidy(" ".join(units))) or PERIOD.search(heading)
    per = per or (str(period.lastgroup) if period else "")
    return Notation(".", next(iter(units), ""), sizes | dict(others), stated, scale, per)
