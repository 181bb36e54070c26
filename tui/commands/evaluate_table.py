"""`jinlin evaluate TABLE`: how often the answers are right."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from rich.console import Group, RenderableType

from jinlin.core.progress import Progress
from jinlin.tui.cards.evaluation import evaluation_json
from jinlin.tui.cards.tables.reading import reading_line
from jinlin.tui.cards.tables.results import accuracy_card
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.commands.table_options import open_from, settings_from, table_json


def run(args: Namespace, progress: Progress) -> Outcome:
    opened = open_from(args, progress)
    evaluation, model = opened.evaluate(settings_from(args), args.test, progress)

    def card() -> RenderableType:
        return Group(reading_line(opened), accuracy_card(opened, replace(evaluation, notes=()), model))

    def as_json() -> dict[str, Any]:
        names = (column.name for column in opened.table.columns)
        weights = dict(zip(names, model.weights.tolist(), strict=True))
        return evaluation_json(evaluation) | {"k": model.k, "weights": weights, "table": table_json(opened)}

    return Outcome(card, as_json, (*opened.notes, *model.notes, *evaluation.notes))
