"""`jinlin evaluate FOLDER`: a library's measured accuracy."""

from argparse import Namespace
from dataclasses import replace
from typing import Any

from rich.console import Group, RenderableType

from jinlin.core.progress import Progress
from jinlin.core.workspace.library.opened import open_library
from jinlin.tui.cards.evaluation import evaluation_card, evaluation_json
from jinlin.tui.cards.library import skipped_card, skipped_json
from jinlin.tui.commands.article_options import options_from
from jinlin.tui.commands.outcome import Outcome


def run(args: Namespace, progress: Progress) -> Outcome:
    library = open_library(args.target, options_from(args), progress)
    evaluation = library.evaluate(args.test, progress)

    def card() -> RenderableType:
        report = evaluation_card(replace(evaluation, notes=()))  # a command prints them as warnings
        return Group(report, *([skipped_card(library.skipped)] if library.skipped else []))

    def as_json() -> dict[str, Any]:
        return evaluation_json(evaluation) | {"skipped": skipped_json(library.skipped, library.root)}

    return Outcome(card, as_json, library.notes + evaluation.notes)
