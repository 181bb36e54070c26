"""One typed value, or a whole case given in order or by name."""

import csv
import re
from collections.abc import Sequence

from jinlin.core.errors import InputError
from jinlin.core.messages import worded
from jinlin.core.tables.schema import Case, Column, Value
from jinlin.core.values.numerals import tidy
from jinlin.tui.dialogue.understanding.names import choice_named, find_column, mentioned
from jinlin.tui.dialogue.understanding.quantities import Reading, amounts_in, checked, converted

NOTHING = re.compile(
    r"\b(no|none|never|nothing|nil|not at all|(does|do)n'?t|does not)\b"
    r"|不[吃玩打飞坐喝]|从来?不|没有|没[吃玩打飞坐]"
)
VAGUE = re.compile(r"\b(not|no|n't) ?(\w+ )?(much|many|often|lot|sure|idea|know|more)\b|不[太怎大]|不[知清]")
_NOT_GIVEN = ("", "?", "-", "na", "n/a", "skip", "跳过", "不知道")


def read_value(text: str, column: Column) -> Reading:
    title = worded(column.about.title, column.name)
    if column.choices:
        choice = mentioned(text, {choice: choice for choice in column.choices})
        if choice is None:
            raise InputError("choice_unseen", column=title, text=text, choices=column.choices[:40])
        return Reading(choice)
    tidied = with_decimal_point(tidy(text))
    amounts = amounts_in(tidied, [column])
    if len(amounts) == 1:
        return checked(converted(amounts[0], column), column)
    if not amounts and NOTHING.search(tidied) and not VAGUE.search(tidied):
        return checked(Reading(0.0), column)
    raise InputError("value_several" if amounts else "value_not_number", column=title, text=text)


def with_decimal_point(text: str) -> str:
    """`3,5` and `0,125` alone can only be decimals."""
    return re.sub(r"^(\D*\d+),(\d{1,2}\D*)$|^(\D*0),(\d+\D*)$", r"\1\3.\2\4", text)


def read_case(text: str, columns: Sequence[Column]) -> Case:
    """Values in the columns' order, or name=value pairs. Those left out or blank are not given."""
    order = [column.name for column in columns]
    cells = next(csv.reader([" ".join(text.replace("，", ",").splitlines())], skipinitialspace=True), [])
    try:
        if cells and "=" in cells[0] and cells[0].strip() not in columns[0].choices:
            given = _by_name(cells, columns)
        elif len(cells) == len(columns):
            given = dict(enumerate(cells))
        else:
            raise InputError("case_length", given=len(cells), count=len(columns))
        case = tuple(_cell(given.get(index, ""), column) for index, column in enumerate(columns))
        if all(value is None for value in case):
            raise InputError("case_blank")
    except InputError as error:
        raise InputError("case_unusable", cause=error.note, columns=order) from error
    return case


def _by_name(cells: list[str], columns: Sequence[Column]) -> dict[int, str]:
    given: dict[int, str] = {}
    for cell in cells:
        name, equals, value = cell.partition("=")
        if not equals:  # the rest of a value with a comma in it, as in miles=40,000
            given[next(reversed(given))] += f",{cell}"
        elif (index := find_column(name, columns)) in given:
            raise InputError("value_twice", column=columns[index].name)
        else:
            given[index] = value
    return given


def _cell(text: str, column: Column) -> Value:
    choice = choice_named(text, column)
    if choice is not None or tidy(text) in _NOT_GIVEN:
        return choice
    if column.choices:
        raise InputError("choice_unseen", column=column.name, text=text, choices=column.choices[:40])
    return read_value(text, column).value
