"""A column's question, what was understood, and the answer so far."""

from collections.abc import Sequence

from rich.text import Text

from jinlin.core import Column, Result, Value
from jinlin.data.messages import t, worded
from jinlin.tui.cards.parts import percent, plain
from jinlin.tui.cards.tables.reading import value_text
from jinlin.tui.cards.tables.whatif import verdict
from jinlin.tui.cards.talk import question_card


def column_question(column: Column, place: int, count: int) -> Text:
    question = worded(column.about.question, t("ask.column", column=column.title))
    low, high = (column.write(_brief(limit)) for limit in (column.low, column.high))
    detail = t("ask.range_unit" if column.unit else "ask.range", unit=column.unit, low=low, high=high)
    return question_card(question, detail if column.is_number else "", f"{place}/{count}")


def heard_card(heard: Sequence[tuple[Column, Value, str]]) -> Text:
    """Each column with its value, and with what was typed where that had to be converted."""
    parts = []
    for column, value, typed in heard:
        key = ("chat.left_out" if value is None else "chat.value") + "_from" * bool(typed)
        parts.append(t(key, column=column.title, value=value_text(column, value), typed=typed))
    return plain(t("chat.heard", values=parts))


def so_far_card(answer: Result, weight: float) -> Text:
    carried = plain(t("chat.weight_known", share=percent(round(weight, 6))), "dim")
    return Text.assemble(plain(t("chat.so_far"), "dim"), verdict(answer), carried)


def _brief(limit: float) -> float:
    """One end of a column's usual range, as a whole number or to three significant digits."""
    return round(limit) if abs(limit) >= 100 else float(f"{limit:.3g}")
