"""Suggested changes, and a new answer beside an old one."""

from math import isnan, log10

from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core import Advice, Case, Column, Doubt, OpenTable, Reason, Result, Suggestion, grid_of
from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT, CAUTION, bar, class_mark, grid, label_mark, percent, plain
from jinlin.tui.cards.tables.reading import bare_text, value_text

CLASSES_COMPARED = 5


def advice_card(opened: OpenTable, advice: Advice) -> RenderableType:
    if not advice.suggestions:
        return plain(reason_text(opened, advice))
    ways = grid("", "", "")
    ways.columns[2].no_wrap = True
    for place, way in enumerate(advice.suggestions, 1):
        changes, cost = changes_text(opened, advice.case, way), t("whatif.cost", cost=way.cost)
        ways.add_row(plain(place, f"bold {ACCENT}"), plain(changes), plain(cost, "dim"))
    heading = Text.assemble(t("whatif.to_become"), label_mark(opened.target, advice.goal), style="bold")
    return Group(heading, ways, plain(t("whatif.cost_meaning"), "dim"), plain(t("whatif.association"), "dim"))


def change_card(opened: OpenTable, before: Result, after: Result) -> RenderableType:
    headline = Text.assemble(verdict(before), "  →  ", verdict(after))
    if after.label == before.label:
        headline.append(f" · {t('whatif.same_answer')}", "dim")
    for caution in cautions(after):
        headline.append(f" · {caution}", CAUTION)
    shares, old, new = grid("", "", "", "", ""), before.shares, after.shares
    likeliest = sorted(new, key=lambda label: -max(old[label], new[label]))[:CLASSES_COMPARED]
    for label in filter(likeliest.__contains__, new):
        was, now = plain(f"{percent(old[label]):>4}", "dim"), plain(f"{percent(new[label]):>4}")
        gauge = plain(bar(new[label], 20), class_mark(opened.target.code_of(label))[1])
        shares.add_row(label_mark(opened.target, label), was, plain("→", "dim"), now, gauge)
    changes = [plain(changes_text(opened, before.case, after))] if after.case != before.case else []
    return Group(*changes, headline, shares)


def changes_text(opened: OpenTable, start: Case, end: Suggestion | Result, brief: bool = False) -> str:
    """The values that differ, on one line; `brief` leaves out the old ones."""
    key, changes = "whatif.change_brief" if brief else "whatif.change", []
    for column, old, new in zip(opened.columns, start, end.case, strict=True):
        if old != new:
            before, after = bare_text(column, old), value_text(column, new)
            changes.append(t(key, column=column.title, before=before, after=after))
    return t("whatif.between_changes").join(changes)


def reason_text(opened: OpenTable, advice: Advice) -> str:
    names = [opened.columns[index].title for index in advice.blocking]
    key = "locked_out" if advice.reason is Reason.LOCKED else advice.reason
    return t(f"whatif.{key}", goal=opened.target.title(advice.goal), columns=names, count=len(names))


def verdict(answer: Result) -> Text:
    """The label and its confidence. The user's own correction needs no percentage."""
    label = label_mark(answer.batch.target, answer.label)
    return label if answer.corrected else label.append(f" · {percent(answer.confidence)}")


def cautions(answer: Result) -> list[str]:
    if answer.corrected:
        return [t("whatif.corrected")]
    doubts = {"tied": Doubt.TIED, "unlike": Doubt.UNLIKE}
    return [t(f"whatif.{name}") for name, doubt in doubts.items() if doubt in answer.doubts]


def short_text(column: Column, cell: float) -> str:
    """An encoded value as text, rounded to about a thousandth of its column's range."""
    if isnan(cell):
        return "–"
    return column.write(column.decode(round(cell, round(log10(grid_of(column).scale)))))
