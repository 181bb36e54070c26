"""`jinlin evaluate`: how often a table's or a library's answers are right."""

from argparse import Namespace

from rich.console import Group

from jinlin import core
from jinlin.tui.cards.evaluation import evaluation_card, evaluation_json
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.dialogue.understanding.paths import is_folder


def run(args: Namespace, progress: core.Progress) -> Outcome:
    return (_library if args.target and is_folder(args.target) else _table)(args, progress)


def _table(args: Namespace, progress: core.Progress) -> Outcome:
    from jinlin.tui.cards.tables.answer import accuracy_card
    from jinlin.tui.cards.tables.reading import reading_line, table_json
    from jinlin.tui.commands.tables import open_from

    opened = open_from(args.target, args, progress).with_options(corrections=False)
    evaluation, model = opened.evaluate(args.test, progress=progress), opened.model(progress)
    weights = dict(zip(opened.table.names, model.weights.tolist(), strict=True))
    report = evaluation_json(evaluation) | {"k": model.k, "weights": weights, "table": table_json(opened)}
    card = Group(reading_line(opened), accuracy_card(opened, evaluation, model))
    return Outcome(report if args.json else card, (*opened.notes, *model.notes, *evaluation.notes))


def _library(args: Namespace, progress: core.Progress) -> Outcome:
    from jinlin.tui.cards.library import skipped_card, skipped_json

    library = core.open_library(args.target, progress=progress, **args.options)
    evaluation = library.evaluate(args.test, progress=progress)
    report = evaluation_json(evaluation) | {"skipped": skipped_json(library.skipped, library.root)}
    card = Group(evaluation_card(evaluation), skipped_card(library.skipped))
    return Outcome(report if args.json else card, library.notes + evaluation.notes)
