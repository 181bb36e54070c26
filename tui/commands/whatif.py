"""`jinlin whatif`: the smallest change that gives the wanted label."""

from argparse import Namespace
from typing import Any

from rich.console import Group, RenderableType
from rich.text import Text

from jinlin.core.progress import Progress
from jinlin.core.tables.schema import Case
from jinlin.core.tables.whatif.advice import smallest_change
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.tables.reading import case_text
from jinlin.tui.cards.tables.whatif import advice_card, verdict
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.commands.table_options import open_from, settings_from
from jinlin.tui.dialogue.understanding.names import find_column, find_label
from jinlin.tui.dialogue.understanding.values import read_case

SECONDS = 10.0


def run(args: Namespace, progress: Progress) -> Outcome:
    opened, settings = open_from(args, progress), settings_from(args)
    columns = opened.table.columns
    case = read_case(args.case, columns)
    goal = find_label(args.want, opened.table.classes, opened.description)
    locked = frozenset(find_column(name, columns) for name in args.lock)
    model, now = opened.model(settings, progress), opened.answer(case, settings)
    advice = smallest_change(
        model, case, goal, locked, SECONDS, progress, lambda changed: opened.answer(changed, settings)
    )

    def named(values: Case) -> dict[str, Any]:
        return {column.name: value for column, value in zip(columns, values, strict=True)}

    def card() -> RenderableType:
        return Group(
            plain(case_text(opened, case)), verdict(opened, now), Text(), advice_card(opened, advice)
        )

    def as_json() -> dict[str, Any]:
        return {
            "values": named(case),
            "label": now.label,
            "goal": goal,
            "suggestions": [
                {
                    "values": named(way.case),
                    "label": way.label,
                    "cost": way.cost,
                    "changed": [columns[index].name for index in way.changed],
                }
                for way in advice.suggestions
            ],
            "reason": advice.reason,
            "blocking": [columns[index].name for index in advice.blocking],
        }

    return Outcome(card, as_json, (*opened.notes, *model.notes))
