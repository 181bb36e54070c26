"""A column's question, what was understood, and the answer so far."""

from collections.abc import Sequence

from rich.text import Text

from jinlin.core.messages import t, worded
from jinlin.core.tables.model.evidence import Answer
from jinlin.core.tables.schema import Column, Value
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.tui.cards.parts import number, percent, plain
from jinlin.tui.cards.tables.reading import column_title, value_text
from jinlin.tui.cards.tables.whatif import verdict
from jinlin.tui.cards.talk import question_card


def column_question(column: Column, place: int, count: int) -> Text:
    question = worded(column.about.question, t("ask.column", column=column_title(column)))
    low, high = (number(_brief(limit)) for limit in (column.low, column.high))
    unit = worded(column.about.unit, "")
    detail = t("ask.range_unit" if unit else "ask.range", unit=unit, low=low, high=high)
    return question_card(question, "" if column.choices else detail, f"{place}/{count}")


def heard_card(heard: Sequence[tuple[Column, Value, str]]) -> Text:
    """Each column with its value, and with what was typed where that had to be converted."""
    parts = [
        t(
            "chat.left_out" if value is None else "chat.converted" if typed else "chat.value",
            column=column_title(column),
            value="" if value is None else value_text(column, value),
            typed=typed,
        )
        for column, value, typed in heard
    ]
    return plain(t("chat.heard", values=parts))


def so_far_card(opened: OpenTable, answer: Answer, weight: float) -> Text:
    carried = plain(t("chat.weight_known", share=percent(round(weight, 6))), "dim")
    return Text.assemble(plain(t("chat.so_far"), "dim"), verdict(opened, answer), carried)


def _brief(limit: float) -> float:
    """A usual range needs few digits."""
    return round(limit) if abs(limit) >= 100 else float(f"{limit:.3g}")
