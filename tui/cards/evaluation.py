"""The accuracy report, the same for tables and libraries."""

from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table

from jinlin.core import Evaluation
from jinlin.data.messages import t
from jinlin.tui.cards.parts import bar, class_mark, grid, label_mark, plain

MISTAKES_SHOWN = 10
MATRIX_WIDTH = 54


def evaluation_card(evaluation: Evaluation) -> RenderableType:
    figures = {"accuracy": evaluation.accuracy, "count": evaluation.errors, "tested": evaluation.tested}
    parts: list[RenderableType] = [
        plain(t("accuracy.headline", **figures), "bold"),
        plain(t(f"accuracy.{evaluation.method}")),
        plain(t("accuracy.baseline", baseline=evaluation.baseline)),
        _confusion(evaluation),
    ]
    if 0 < evaluation.errors <= MISTAKES_SHOWN:
        parts.append(plain(t("accuracy.mistakes", names=evaluation.mistakes), "dim"))
    return Group(*parts)


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    fields = ("accuracy", "errors", "tested", "baseline", "method", "recall", "mistakes")
    matrix = {"classes": evaluation.target.classes, "confusion": evaluation.confusion.tolist()}
    return {name: getattr(evaluation, name) for name in fields} | matrix


def _confusion(evaluation: Evaluation) -> Table:
    """The whole matrix where it fits; else what each class is most often taken for."""
    target, classes, recall = evaluation.target, evaluation.target.classes, evaluation.recall
    cell = len(str(evaluation.confusion.max())) + 1
    fits = len(classes) * cell <= MATRIX_WIDTH
    answers = "".join(class_mark(index)[0].rjust(cell) for index in range(len(classes)))
    roomy = len(classes) * cell <= MATRIX_WIDTH / 2
    table = grid(t("accuracy.truth"), answers if fits else t("accuracy.taken_for"), t("accuracy.recall"))
    for index, (name, counts) in enumerate(zip(classes, evaluation.confusion.tolist(), strict=True)):
        if name not in recall:
            continue
        if fits:
            row = plain("".join(str(count or "·").rjust(cell) for count in counts))
            row.stylize("bold", index * cell, (index + 1) * cell)
        else:
            count, other = max((count, other) for other, count in enumerate(counts) if other != index)
            row = label_mark(target, classes[other]).append(f" ×{count}") if count else plain("·")
        found = f"{recall[name]:4.0%}" + (f" {bar(recall[name], 12)}" if roomy else "")
        table.add_row(label_mark(target, name), row, plain(found, class_mark(index)[1]))
    return table
