"""One column's value, from a reply or from a part of a sentence."""

import re
from dataclasses import dataclass

from jinlin.core import PER_YEAR, PERIOD, Column, InputError, Value, tidy
from jinlin.data.messages import t
from jinlin.tui.dialogue.understanding.names import mentioned
from jinlin.tui.dialogue.understanding.quantities import Quantity, quantities_in

# A bare "none" is not among them: cells use it for a missing value.
NOTHING = re.compile(
    r"\b(no|never|nothing|nil|no(ne|t) at all|(does|do)n'?t|does not)\b"
    r"|不[吃玩打飞坐喝]|从来?不|没有|没[吃玩打飞坐]"
)
VAGUE = re.compile(r"\b(not|no|n't) ?(\w+ )?(much|many|often|lot|sure|idea|know|more)\b|不[太怎大]|不[知清]")


@dataclass(frozen=True)
class Heard:
    value: Value
    typed: str = ""  # where the value does not plainly follow from it, as after a conversion
    has_period: bool = False


def as_cell(text: str, column: Column) -> Heard:
    """The whole text, as the column would read it in a file."""
    value = column.read(text)
    converted = isinstance(value, float) and column.notation.read(text.strip(), column.title)[1]
    may_mean_zero = value is None and tidy(text) in ("none", "无")
    return Heard(value, text if converted or may_mean_zero else "", bool(PERIOD.search(tidy(text))))


def read_value(said: Quantity | str, column: Column) -> Heard:
    """A text that is no cell may be a phrase that holds one."""
    if isinstance(said, Quantity):
        # In a sentence, brackets or a loss mean a negative number only where the column has any.
        said = f"({said.typed})" if said.is_debit and column.low < 0 else said.typed
        if column.is_number:
            return as_cell(said, column)
    try:
        return as_cell(said, column)
    except InputError:
        text = tidy(said)
        if not column.is_number:
            choice = mentioned(said, {choice: choice for choice in column.unambiguous_choices})
            if choice is None or re.fullmatch(r"[\d.]+", text):
                raise
            return Heard(choice)
        quantities = quantities_in(text, [column])
        if len(quantities) > 1:
            raise InputError("value_several", column=column.title, text=said) from None
        if quantities:
            return read_value(quantities[0], column)
        if NOTHING.search(text) and not VAGUE.search(text):
            return Heard(column.read(0))
        raise


def as_yearly(heard: Heard, column: Column) -> Heard | None:
    """For a rate far above the column's range: what it comes to if it was meant as a year's worth."""
    value, own = heard.value if isinstance(heard.value, float) else 0, column.notation.per
    if own in ("", "year") or heard.has_period or not 0 < 3 * column.high < value:
        return None
    return Heard(float(f"{value / PER_YEAR[own]:.4g}"), t("chat.a_year", value=value), True)
