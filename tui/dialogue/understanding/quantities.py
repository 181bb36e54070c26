"""Amounts with their units and periods, converted to what a column holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isfinite

from jinlin.core.errors import InputError
from jinlin.core.messages import t, worded
from jinlin.core.tables.schema import Column, Value
from jinlin.core.values.numerals import Numeral, has_numeral, numerals, tidy
from jinlin.tui.dialogue.understanding.names import any_of, column_names

PER_YEAR = {"day": 365, "week": 52, "month": 12, "year": 1}
LARGEST = 1e15
_PERCENT = dict.fromkeys(("%", "percent", "per cent", "pct", "个百分点"), 1.0)
_EACH = r"(?:\b(?:a|per|each|every|last) |/ ?)"
_PERIOD = re.compile(
    rf"(?P<day>{_EACH}day\b|\bdaily|[每一/][天日])"
    rf"|(?P<week>{_EACH}(?:week|wk)\b|\bweekly|[每一/]个?(?:周|星期|礼拜))"
    rf"|(?P<month>{_EACH}(?:month|mo)\b|\bmonthly|[每一/]个?月)"
    rf"|(?P<year>{_EACH}(?:year|yr)\b|\byearly|\bannually|[每一全去/]年)"
)
# Words that may follow a number without being its unit.
_FILLER = re.compile(
    r"(?:of|or so|on|in|at|for|is|and|but|with|then|instead|i|ish|maybe|roughly|please|probably|approx\w*"
    r"|more|less|fewer|higher|lower|frequent|exactly|by|he|she|they|his|her|their|my|the)\b|[的左上吧呢啊呀了多会时吗和跟就是在用都怎结他她]"
)


@dataclass(frozen=True)
class Reading:
    value: Value
    converted_from: str = ""  # what was typed, when it was in another unit or period
    period_given: bool = False


@dataclass(frozen=True)
class Amount:
    number: float
    unit: str
    start: int
    end: int
    typed: str
    fraction: bool
    period: str = ""


def units_of(column: Column) -> dict[str, float]:
    own = dict.fromkeys(map(tidy, column.about.unit.values()), 1.0)
    return own | column.about.units | (_PERCENT if "%" in own else {})


def amounts_in(text: str, columns: Sequence[Column]) -> list[Amount]:
    """The amounts in a tidied clause. Any other word after a number is taken for a unit, to be refused."""
    periods = list(_PERIOD.finditer(text))
    known_unit = any_of([*_PERCENT, *(unit for column in columns for unit in units_of(column))])
    name = any_of(name for column in columns for name in column_names(column))
    bare = _PERIOD.sub(lambda period: "\0" * len(period[0]), text)
    # A numeral inside a name, as in "column 2" or 三围, is no amount.
    bare = name.sub(lambda word: re.sub(r"\w", "\0", word[0]) if has_numeral(word[0]) else word[0], bare)
    # "a litre" is one litre; "half a litre" is left to the numerals.
    bare = re.sub(rf"(?<!half )(?<!of )\ban? (?={known_unit.pattern})", lambda a: "1".ljust(len(a[0])), bare)
    amounts: list[Amount] = []
    for numeral in _numerals(bare):
        if amounts and numeral.start < amounts[-1].end:
            continue
        after = len(bare) - len(bare[numeral.end :].lstrip(" 多"))
        unit = known_unit.match(bare, after)
        if unit and _heads_next_value(bare, after, name):
            unit = None
        elif not (unit or name.match(bare, after) or _FILLER.match(bare, after) or numeral.percent):
            unit = re.compile(r"°?[a-z]+|[^\W\d]{1,2}").match(bare, after)
        end = unit.end() if unit else numeral.end
        half = re.compile("半| and a half").match(bare, end) if unit else None
        end = half.end() if half else end
        amounts.append(
            Amount(
                numeral.value + (0.5 if half else 0),
                "%" if numeral.percent else unit[0] if unit else "",
                numeral.start,
                end,
                text[numeral.start : end],
                numeral.fraction,
            )
        )
    for period in periods if amounts else ():
        _attach(period, amounts)
    return amounts


def converted(amount: Amount, column: Column) -> Reading:
    """In the column's own unit and period; not yet checked against its limits."""
    units, title = units_of(column), worded(column.about.title, column.name)
    undescribed = not units and (amount.unit in _PERCENT or amount.unit in tidy(column.name))
    if amount.unit and amount.unit not in units and not undescribed:
        unit = worded(column.about.unit, "")
        raise InputError(
            "unit_unknown" if unit else "unit_unexpected", column=title, typed=amount.unit, unit=unit
        )
    factor = units.get(amount.unit, column.percent if amount.unit in _PERCENT else 1.0)
    if amount.fraction and not amount.unit and "%" in units:
        factor = 100
    if amount.period and column.about.per:
        factor *= PER_YEAR[amount.period] / PER_YEAR[column.about.per]
    value = amount.number * factor
    if factor != 1:  # a converted value is no more exact than the column
        value = (
            round(value) if column.decimals == 0 and 100 <= abs(value) < LARGEST else float(f"{value:.4g}")
        )
    return Reading(float(f"{value:.15g}"), amount.typed if factor != 1 else "", bool(amount.period))


def checked(reading: Reading, column: Column) -> Reading:
    about, value = column.about, reading.value
    if isinstance(value, float):
        title = worded(about.title, column.name)
        if not isfinite(value) or abs(value) > max(LARGEST, 10 * abs(column.high), 10 * abs(column.low)):
            raise InputError("value_not_finite", column=title)
        if value < about.min:
            raise InputError("value_too_low", column=title, value=value, limit=about.min)
        if value > about.max:
            raise InputError("value_too_high", column=title, value=value, limit=about.max)
    return reading


def yearly_reading(reading: Reading, column: Column) -> Reading | None:
    """For a rate far above the column's range: what it comes to if it was meant as a year's worth."""
    value, own = reading.value, column.about.per
    if (
        own in ("", "year")
        or reading.period_given
        or not isinstance(value, float)
        or value <= 3 * column.high
    ):
        return None
    return Reading(float(f"{value / PER_YEAR[own]:.4g}"), t("chat.a_year", value=value), True)


def periods_in(text: str) -> list[str]:
    return [str(period.lastgroup) for period in _PERIOD.finditer(tidy(text))]


def _heads_next_value(text: str, at: int, name: re.Pattern[str]) -> bool:
    """In "games 5 miles 1200", miles is the next column's name, and not the unit of 5."""
    word = name.match(text, at)
    return bool(word and name.search(text, 0, at) and re.match(r"[ =:]*\d", text[word.end() :]))


def _attach(period: re.Match[str], amounts: list[Amount]) -> None:
    """English puts the period after its amount, and Chinese before it."""
    before = [index for index, amount in enumerate(amounts) if amount.start < period.start()]
    follows = period[0].isascii() or period[0].startswith("/") or len(before) == len(amounts)
    index = before[-1] if before and follows else len(before)
    amount = amounts[index]
    typed = f"{amount.typed} {period[0]}" if index in before else f"{period[0]}{' ' * follows}{amount.typed}"
    amounts[index] = replace(amount, period=str(period.lastgroup), typed=typed)


def _numerals(text: str) -> list[Numeral]:
    try:
        return list(numerals(text))
    except ValueError:
        return []
