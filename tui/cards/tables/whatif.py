"""Suggested changes, and a new answer beside an old one."""

from math import isnan, log10

from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core.messages import t
from jinlin.core.tables.model.evidence import Answer
from jinlin.core.tables.schema import Case, Column, Value
from jinlin.core.tables.whatif.advice import Advice, Reason, Suggestion
from jinlin.core.tables.whatif.grid import grid_of
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.tui.cards.parts import ACCENT, CAUTION, bar, class_mark, grid, percent, plain
from jinlin.tui.cards.tables.reading import column_title, figure, label_mark, label_title, value_text

CLASSES_COMPARED = 5


def advice_card(opened: OpenTable, advice: Advice) -> RenderableType:
    if not advice.suggestions:
        return plain(reason_text(opened, advice))
    ways = grid("", "", "")
    ways.columns[2].no_wrap = True
    for place, way in enumerate(advice.suggestions, 1):
        ways.add_row(
            plain(place, f"bold {ACCENT}"),
            plain(suggestion_text(opened, advice.case, way)),
            plain(t("whatif.cost", cost=way.cost), "dim"),
        )
    heading = Text.assemble(t("whatif.to_become"), label_mark(opened, advice.goal), style="bold")
    return Group(heading, ways, plain(t("whatif.cost_meaning"), "dim"), plain(t("whatif.association"), "dim"))


def change_card(opened: OpenTable, before: Answer, after: Answer) -> RenderableType:
    changed = [index for index, value in enumerate(after.case) if value != before.case[index]]
    headline = Text.assemble(verdict(opened, before), "  →  ", verdict(opened, after))
    remarks = [(t("whatif.same_answer"), "dim")] if after.label == before.label else []
    for remark, style in remarks + [(caution, CAUTION) for caution in cautions(after)]:
        headline.append(f" · {remark}", style)
    shares, classes = grid("", "", "", "", ""), opened.table.classes
    ranked = sorted(range(len(classes)), key=lambda index: -max(before.shares[index], after.shares[index]))
    for index in sorted(ranked[:CLASSES_COMPARED], key=lambda index: -after.shares[index]):
        shares.add_row(
            label_mark(opened, classes[index]),
            plain(f"{percent(before.shares[index]):>4}", "dim"),
            plain("→", "dim"),
            plain(f"{percent(after.shares[index]):>4}"),
            plain(bar(after.shares[index], 20), class_mark(index)[1]),
        )
    changes = [plain(_changes_text(opened, before.case, after.case, changed))] if changed else []
    return Group(*changes, headline, shares)


def suggestion_text(opened: OpenTable, case: Case, suggestion: Suggestion, brief: bool = False) -> str:
    """The changes on one line; `brief` leaves out the old values."""
    return _changes_text(opened, case, suggestion.case, list(suggestion.changed), brief)


def _changes_text(opened: OpenTable, old: Case, new: Case, changed: list[int], brief: bool = False) -> str:
    columns = opened.table.columns
    return t("whatif.between_changes").join(
        t(
            "whatif.change_brief" if brief else "whatif.change",
            column=column_title(columns[index]),
            before=bare_text(columns[index], old[index]),
            after=value_text(columns[index], new[index]),
        )
        for index in changed
    )


def reason_text(opened: OpenTable, advice: Advice) -> str:
    names = [column_title(opened.table.columns[index]) for index in advice.blocking]
    key = "locked_out" if advice.reason is Reason.LOCKED else advice.reason
    return t(f"whatif.{key}", goal=label_title(opened, advice.goal), columns=names, count=len(names))


def verdict(opened: OpenTable, answer: Answer) -> Text:
    """The label and its confidence. The user's own correction needs no percentage."""
    label = label_mark(opened, answer.label)
    return label if answer.corrected else label.append(f" · {percent(answer.confidence)}")


def cautions(answer: Answer) -> list[str]:
    if answer.corrected:
        return [t("whatif.corrected")]
    return [
        t(f"whatif.{name}") for name, holds in (("tied", answer.tied), ("unlike", answer.unlike)) if holds
    ]


def bare_text(column: Column, value: Value) -> str:
    """Every digit, but no unit."""
    return figure(column, value) if isinstance(value, int | float) else value_text(column, value)


def short_text(column: Column, cell: float) -> str:
    """A cell to about a thousandth of its column's range."""
    if isnan(cell):
        return "–"
    if column.choices:
        return column.choices[int(cell)]
    return figure(column, round(cell, round(log10(grid_of(column).scale))))
