"""A table's measured accuracy, and its answers to a file of cases."""

from functools import partial

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core.evaluation import Evaluation
from jinlin.core.messages import t
from jinlin.core.tables.model.fitting import Model
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.core.workspace.table.results import Batch
from jinlin.tui.cards.evaluation import evaluation_card
from jinlin.tui.cards.parts import CAUTION, percent, plain
from jinlin.tui.cards.tables.answer import clipped, fitted_grid, values_column, weights_chart
from jinlin.tui.cards.tables.reading import NAMES_SHOWN, label_mark, label_title, notices


def accuracy_card(opened: OpenTable, evaluation: Evaluation, model: Model) -> RenderableType:
    """It includes `evaluation.notes`."""
    method = t("table.why_classic" if model.settings.classic else "table.why_learned", count=model.k)
    return Group(
        evaluation_card(evaluation, partial(label_title, opened)),
        *weights_chart(model),
        plain(method, "dim"),
        *notices(opened),
    )


def batch_card(opened: OpenTable, batch: Batch, top: int = 10) -> RenderableType:
    """The totals and the first rows. It leaves out `batch.notes`."""
    table, answered = opened.table, batch.labels >= 0
    facts = [t("table.answered", count=int(answered.sum()))]
    for word, rows in ("unsure_count", answered & batch.unsure), ("unusable_count", ~answered):
        facts += [t(f"table.{word}", count=int(rows.sum()))] if rows.any() else []
    sizes = np.bincount(batch.labels[answered], minlength=len(table.classes))
    commonest = [index for index in np.argsort(-sizes, kind="stable")[:NAMES_SHOWN] if sizes[index]]
    totals = [label_mark(opened, table.classes[at]).append(f" ×{sizes[at]:,}", "dim") for at in commonest]
    shown = range(min(top, len(batch)))
    verdicts = [_verdict(opened, batch, row) for row in shown]
    fixed = [
        [plain(t("table.row_heading")), *(plain(row + 1) for row in shown)],
        [plain(t("table.answer_heading")), *(label for label, _ in verdicts)],
        [plain(t("table.sure_heading")), *(sure for _, sure in verdicts)],
    ]
    cases = [batch.case(row) for row in shown]
    telling = batch.model.most_telling[:12]
    values = {at: values_column(table.columns[at], [case[at] for case in cases]) for at in telling}
    parts: list[RenderableType] = [
        plain(" · ".join(facts), "bold"),
        Text("  ").join(totals),
        fitted_grid(fixed, values),
    ]
    if len(batch) > top:
        parts.append(plain(t("table.more_rows", count=len(batch) - top), "dim"))
    return Group(*parts)


def _verdict(opened: OpenTable, batch: Batch, row: int) -> tuple[Text, Text]:
    if batch.labels[row] < 0:
        return plain(t("table.unusable"), CAUTION), plain("")
    label = clipped(label_mark(opened, opened.table.classes[batch.labels[row]]), 22)
    if batch.corrected[row]:
        return label, plain(t("table.yours"))
    sure = percent(float(batch.confidence[row])).rjust(4)
    return label, plain(f"{sure} {t('table.unsure')}", CAUTION) if batch.unsure[row] else plain(sure)
