"""What can be asked of a whole table: its accuracy, and answers for a file of cases."""

from functools import partial
from pathlib import Path, PurePath

from jinlin.core.errors import InputError
from jinlin.tui.cards.parts import notes_card
from jinlin.tui.cards.tables.answer import answer_card
from jinlin.tui.cards.tables.results import accuracy_card, batch_card
from jinlin.tui.cards.talk import headed
from jinlin.tui.dialogue.questions import AskPath, export_action
from jinlin.tui.dialogue.review import MOST_REVIEWED, Doubt, Pile, Review
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, Request, Step, reply
from jinlin.tui.dialogue.tables.opening import Columns, reading_actions
from jinlin.tui.dialogue.tables.step import TableStep

ROWS_SHOWN = 5


def table_actions(step: TableStep, listed: tuple[str, ...] = ()) -> list[Action]:
    opened, session = step.opened, step.session

    def accuracy(request: Request) -> None:
        test = next(iter(request.paths), None)
        evaluation, model = opened.evaluate(step.settings, test, session.progress)
        session.show(lambda: accuracy_card(opened, evaluation, model))

    cases = AskPath(step, words("ask.cases"), lambda source: Batch(step, source))
    return [
        reply("accuracy", accuracy, "accuracy" in listed),
        reply("batch", cases.answered_by, "batch" in listed),
        reply("columns", lambda _: Columns(step), "columns" in listed),
        *reading_actions(step),
    ]


class Batch(TableStep):
    hint = "hint.batch"

    def __init__(self, origin: TableStep, source: str) -> None:
        super().__init__(origin.session, origin.opened)
        self.origin, self.source = origin, source
        self.batch = batch = self.opened.predict_file(source, self.settings, self.session.progress)
        self.session.show(lambda: batch_card(self.opened, batch, ROWS_SHOWN))
        if batch.notes:
            self.session.show(lambda: notes_card(batch.notes))

    def actions(self) -> list[Action]:
        name = f"{PurePath(self.source).stem}-answers.csv"
        return [
            export_action(self, name, self._export),
            reply("review", self._review),
            *table_actions(self, listed=("accuracy",)),
            reply("back", lambda _: self.origin),
        ]

    def refreshed(self) -> Step:
        return Batch(self.origin, self.source)

    def _export(self, path: Path, replace: bool) -> None:
        from jinlin.tui.exports.table import export_batch  # loads Polars

        export_batch(self.batch, path, replace)

    def _review(self, request: Request) -> Step | None:
        opened, doubtful = self.opened, self.batch.least_sure(MOST_REVIEWED)

        def doubt(place: int) -> Doubt:
            row, answer = doubtful[place]
            ranked = sorted(zip(answer.shares, opened.table.classes, strict=True), reverse=True)
            return Doubt(
                lambda: headed(words("chat.row", row=row)(), answer_card(opened, answer)),
                [label for _, label in ranked],
                partial(opened.correct, answer.case),
            )

        if not doubtful:
            raise InputError("nothing_to_review")
        return Review(Pile(self, len(doubtful), doubt, self.label_names))
