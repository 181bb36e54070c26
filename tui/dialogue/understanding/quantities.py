"""Finds the quantities in a sentence. Their columns then read them, as they read cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from jinlin.core import CURRENCY, NUMERAL, PERCENT, PERIOD, SCALE, Column
from jinlin.tui.dialogue.understanding.names import any_of, column_names

_MINUS = r"(?<![\d.a-z])-\s*|\bminus |\bnegative |负|零下"
_LEAD = re.compile(rf"({_MINUS})?((?P<currency>(?<![a-z])(?:{CURRENCY})|[$€£¥]) ?-?)?$")
_LOSS = re.compile(
    r"(\b(loss|deficit|debt) of|\blos[et]|\b(overdrawn|down|fell)( by)?|[亏赔欠跌降][损本]?了?) ?$"
)
_HALF_MORE = re.compile(" and a half|半")
_ANY_UNIT = re.compile(r"[$€£¥]|°?[a-z]+|[^\W\d][^\W\d的吧呢啊呀了吗左会就是]?")
# Words that may follow a number without being its unit.
_FILLER = re.compile(
    r"(?:of|or so|on|in|at|for|is|and|but|with|then|instead|i|ish|maybe|roughly|please|probably|approx\w*"
    r"|more|less|fewer|higher|lower|frequent|exactly|by|he|she|they|his|her|their|my|the)\b|[的左上吧呢啊呀了多会时吗和跟就是在用都怎结他她]"
)


@dataclass(frozen=True)
class Quantity:
    typed: str  # with its sign, unit and period
    numeral: str
    unit: str
    start: int
    end: int
    is_fraction: bool
    is_debit: bool  # in brackets, with a minus after it, or called a loss
    has_period: bool = False


def quantities_in(text: str, columns: Sequence[Column]) -> list[Quantity]:
    """In a tidied clause. An unknown word after a number is taken for its unit, for the column to refuse."""
    known_unit = any_of([*PERCENT, *(unit for column in columns for unit in column.notation.stated)])
    name = any_of(name for column in columns for name in column_names(column))
    nameless = name.sub(_blanked, text)  # "annual income" states no period, and 盈亏 no loss
    periods = [period for period in PERIOD.finditer(text) if nameless[slice(*period.span())].strip("\0")]
    bare = PERIOD.sub(_blanked, text)
    if not NUMERAL.search(bare) and any(known_unit.search(period[0]) for period in periods):
        bare, periods = text, []  # 一年 is then the quantity itself
    # A numeral inside a name, as in "column 2" or 三围, is no quantity.
    bare = name.sub(lambda word: _blanked(word) if NUMERAL.search(word[0]) else word[0], bare)
    # "a litre" is one litre; "half a litre" is left to the numerals.
    bare = re.sub(rf"(?<!half )(?<!of )\ban? (?={known_unit.pattern})", lambda a: "1".ljust(len(a[0])), bare)

    def unit_at(place: int) -> re.Match[str] | None:
        place = len(bare) - len(bare[place:].lstrip(" 多"))
        if unit := known_unit.match(bare, place):
            return None if _heads_next_value(bare, place, name) else unit
        return None if name.match(bare, place) or _FILLER.match(bare, place) else _ANY_UNIT.match(bare, place)

    found: list[Quantity] = []
    for numeral in NUMERAL.finditer(bare):
        if found and numeral.start() < found[-1].end:
            continue
        lead = next(_LEAD.finditer(bare, max(numeral.start() - 12, 0), numeral.start()))
        start, end = lead.start(), _past_half(bare, numeral.end())
        unit = None if numeral["percentage"] else unit_at(end)
        scale = unit and not known_unit.fullmatch(unit[0]) and SCALE.match(bare, unit.start())
        if scale and not re.match("[a-z]", bare[scale.end() :]):
            end, unit = scale.end(), unit_at(scale.end())
        end = _past_half(bare, unit.end()) if unit else end
        sign = "%" if numeral["percentage"] else unit[0] if unit else lead["currency"] or ""
        in_brackets = text[:start].rstrip().endswith("(") and text[end:].startswith(")")
        is_debit = in_brackets or bool(_LOSS.search(nameless, 0, start) or re.match(r"-(?! ?\w)", text[end:]))
        is_fraction = bool(numeral["fraction"])
        found.append(Quantity(text[start:end], numeral[0], sign, start, end, is_fraction, is_debit))
    for period in periods if found else ():
        _attach(period, found)
    return found


def _blanked(match: re.Match[str]) -> str:
    return "\0" * len(match[0])


def _past_half(text: str, place: int) -> int:
    half = _HALF_MORE.match(text, place)
    return half.end() if half else place


def _heads_next_value(text: str, at: int, name: re.Pattern[str]) -> bool:
    """In "games 5 miles 1200", miles is the next column's name, and not the unit of 5."""
    word = name.match(text, at)
    return bool(word and name.search(text, 0, at) and re.match(r"[ =:]*\d", text[word.end() :]))


def _attach(period: re.Match[str], found: list[Quantity]) -> None:
    """English puts the period after its quantity, and Chinese before it."""
    before = [index for index, quantity in enumerate(found) if quantity.start < period.start()]
    follows = period[0].isascii() or period[0].startswith("/") or len(before) == len(found)
    index = before[-1] if before and follows else len(before)
    own = found[index].typed
    typed = f"{own} {period[0]}" if index in before else f"{period[0]}{' ' * follows}{own}"
    found[index] = replace(found[index], has_period=True, typed=typed)
