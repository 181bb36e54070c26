"""One answer, and the evidence behind it."""

from collections.abc import Sequence

import numpy as np
from rich.cells import cell_len
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core.messages import t
from jinlin.core.sources.sheets.sheet import UNNAMED
from jinlin.core.tables.model.evidence import Answer, Neighbour
from jinlin.core.tables.model.fitting import Model
from jinlin.core.tables.schema import Column, Value
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.tui.cards.parts import ACCENT, CAUTION, bar, class_mark, grid, percent, plain
from jinlin.tui.cards.tables.reading import column_title, label_mark, value_text

WIDTH = 74
CELL_WIDTH = 20
CLASSES_SHOWN = 4
CLOSEST_SHOWN = 3
EVIDENCE_SHOWN = 8
WEIGHTS_SHOWN = 12


def answer_card(opened: OpenTable, answer: Answer) -> RenderableType:
    parts: list[RenderableType] = [
        _headline(opened, answer),
        _shares(opened, answer),
        _rows(opened, answer, answer.neighbours[:CLOSEST_SHOWN], answer.deciding, voting=False),
    ]
    return Group(*parts, *_remarks(opened, answer))


def why_card(opened: OpenTable, model: Model, answer: Answer) -> RenderableType:
    shown, rest = answer.neighbours[:EVIDENCE_SHOWN], answer.neighbours[EVIDENCE_SHOWN:]
    telling = [*answer.deciding, *model.most_telling]
    parts: list[RenderableType] = [
        plain(t("table.why_classic" if model.settings.classic else "table.why_learned", count=model.k)),
        _rows(opened, answer, shown, telling, voting=True),
    ]
    if rest:
        left = 1 - sum(near.weight for near in shown)
        parts.append(plain(t("table.other_voters", share=percent(max(left, 0))), "dim"))
    return Group(*parts, *_remarks(opened, answer), *weights_chart(model))


def weights_chart(model: Model) -> list[RenderableType]:
    if model.settings.classic or len(model.weights) == 1:
        return []
    order = model.most_telling
    chart = grid(t("table.weights"), "", "")
    for index in order[:WEIGHTS_SHOWN]:
        weight = float(model.weights[index])
        title = clipped(plain(column_title(model.table.columns[index])), 2 * CELL_WIDTH)
        chart.add_row(title, plain(bar(weight / model.weights.max(), 20), ACCENT), plain(f"{weight:4.0%}"))
    if rest := order[WEIGHTS_SHOWN:]:
        share = f"{model.weights[rest].sum():4.0%}"
        chart.add_row(plain(t("table.other_columns", count=len(rest)), "dim"), plain(""), plain(share))
    return [chart]


def clipped(text: Text, width: int = CELL_WIDTH) -> Text:
    text.plain = " ".join(text.plain.splitlines())
    text.truncate(width, overflow="ellipsis")
    return text


def fitted_grid(fixed: list[list[Text]], optional: dict[int, list[Text]]) -> Table:
    """Columns, each with its heading first: the fixed ones, then by key the first optional ones that fit."""

    def width(column: list[Text]) -> int:
        return max(cell.cell_len for cell in column) + 2

    room, kept = WIDTH + 2 - sum(map(width, fixed)), []
    for key, column in optional.items():
        room -= width(column)
        if room < 0:
            break
        kept.append(key)
    headings, *rows = zip(*fixed, *(optional[key] for key in sorted(kept)), strict=True)
    table = grid(*(heading.plain for heading in headings))
    for row in rows:
        table.add_row(*row)
    return table


def values_column(column: Column, values: Sequence[Value]) -> list[Text]:
    """Under the column's title, and rounded so as to be read at a glance."""
    rounded = [_rounded(column, value) if isinstance(value, float) else value for value in values]
    texts = ["·" if value is None else value_text(column, value) for value in rounded]
    if not column.choices:
        longest = max(map(cell_len, texts), default=0)
        texts = [" " * (longest - cell_len(text)) + text for text in texts]
    return [clipped(plain(text)) for text in (column_title(column), *texts)]


def _rounded(column: Column, value: float) -> float:
    span = column.high - column.low
    return round(value, max(0, 3 - int(np.floor(np.log10(span))))) if span else value


def _headline(opened: OpenTable, answer: Answer) -> Text:
    headline = label_mark(opened, answer.label)
    headline.stylize("bold")
    label_name = opened.table.label_name
    if not opened.description.label_title(answer.label) and not label_name.startswith(UNNAMED):
        headline = Text.assemble(plain(t("table.label_of", column=label_name)), headline)  # "1" says little
    if answer.corrected is None:
        word = "table.votes" if answer.classic else "table.sure"
        return Text.assemble(headline, plain(" · " + t(word, share=percent(answer.confidence))))
    voted = Text.assemble(plain(t("table.model_says")), label_mark(opened, answer.voted))
    return Text.assemble(
        headline, plain(f" · {t('table.yours')} · "), voted, f" {percent(answer.confidence)}"
    )


def _shares(opened: OpenTable, answer: Answer) -> Table:
    classes, chart = opened.table.classes, grid("", "", "")
    order = sorted(range(len(classes)), key=lambda at: (classes[at] != answer.voted, -answer.shares[at]))
    for rank, index in enumerate(order[:CLASSES_SHOWN]):
        share = answer.shares[index]
        if rank < 2 or share >= 0.005:
            title = clipped(label_mark(opened, classes[index]), 2 * CELL_WIDTH)
            chart.add_row(title, plain(bar(share, 20), class_mark(index)[1]), plain(percent(share).rjust(4)))
    return chart


def _rows(
    opened: OpenTable, answer: Answer, rows: Sequence[Neighbour], first: Sequence[int], voting: bool
) -> Table:
    """The case above its neighbours, in as many of the answered columns as fit, the `first` ones first."""
    names = [t("table.row", row=near.row) if near.row else t("table.your_row") for near in rows]
    fixed = [
        [plain(t("table.closest")), plain(t("table.this_case"), "bold"), *map(plain, names)],
        [plain(""), plain(""), *(clipped(label_mark(opened, near.label), 22) for near in rows)],
    ]
    if voting:
        fixed.append(
            [plain(t("table.vote")), plain(""), *(plain(percent(near.weight).rjust(4)) for near in rows)]
        )
    columns, cases = opened.table.columns, [answer.case, *(near.case for near in rows)]
    order = [
        index for index in dict.fromkeys([*first, *range(len(columns))]) if answer.case[index] is not None
    ]
    return fitted_grid(
        fixed, {at: values_column(columns[at], [case[at] for case in cases]) for at in order[:12]}
    )


def _remarks(opened: OpenTable, answer: Answer) -> list[Text]:
    columns = opened.table.columns
    facts = []
    if answer.deciding and len(columns) > 1:
        facts.append(t("table.decided_by", columns=[column_title(columns[at]) for at in answer.deciding]))
    if 0 < len(answer.faint) <= 3:
        facts.append(
            t(
                "table.faint",
                count=len(answer.faint),
                columns=[column_title(columns[at]) for at in answer.faint],
            )
        )
    if skipped := answer.case.count(None):
        facts.append(t("table.from_answers", given=len(columns) - skipped, count=len(columns)))
    doubts = ["tied"] if answer.tied else ["close"] if answer.close else []
    doubts += ["unlike"] * answer.unlike
    lines = [plain(t("table.between_sentences").join(facts))] if facts else []
    return lines + [plain(t(f"table.{doubt}"), CAUTION) for doubt in doubts]
