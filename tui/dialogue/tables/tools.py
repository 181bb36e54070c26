"""What can be asked of a whole table: its accuracy, and answers for a file of cases."""

from functools import partial
from pathlib import PurePath

from rich.console import Group

from jinlin.core import Result
from jinlin.tui.cards.parts import Card, plain
from jinlin.tui.cards.tables.answer import accuracy_card, answer_card, batch_card
from jinlin.tui.dialogue.questions import AskPath, export_action
from jinlin.tui.dialogue.review import review_action
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, Request, reply
from jinlin.tui.dialogue.tables.columns import Columns, reading_actions
from jinlin.tui.dialogue.tables.step import TableStep
from jinlin.tui.exports.results import results_export

ROWS_SHOWN = 5


def table_actions(step: TableStep, listed: tuple[str, ...] = ()) -> list[Action]:
    def accuracy(request: Request) -> None:
        opened, session = step.opened.with_options(corrections=False), step.session
        evaluation = opened.evaluate(next(iter(request.paths), None), progress=session.progress)
        model = opened.model(session.progress)
        session.report(partial(accuracy_card, opened, evaluation, model), evaluation.notes)

    cases = AskPath(step, words("ask.cases"), partial(AnsweredFile, step))
    return [
        reply("accuracy", accuracy, "accuracy" in listed),
        reply("batch", cases.answered_by, "batch" in listed),
        reply("columns", lambda _: Columns(step), "columns" in listed),
        *reading_actions(step),
    ]


class AnsweredFile(TableStep):
    hint = "hint.batch"
    holds_case = False

    def __init__(self, origin: TableStep, path: str) -> None:
        super().__init__(origin.subject)
        self.origin, self.path = origin, path

    def work(self) -> None:
        self.batch = self.opened.predict_all(self.path, progress=self.session.progress)
        self.session.report(partial(batch_card, self.batch, ROWS_SHOWN), self.batch.notes)

    def actions(self) -> list[Action]:
        name, correct = f"{PurePath(self.path).stem}-answers.csv", self.opened.correct
        return [
            export_action(self, partial(results_export, self.batch, name)),
            review_action(self, self.batch, self._card, lambda result, label: correct(result.case, label)),
            *table_actions(self, listed=("accuracy",)),
            reply("back", lambda _: self.origin),
        ]

    def _card(self, result: Result) -> Card:
        row = words("chat.row", row=result.index + 1)
        return lambda: Group(plain(row(), "bold"), answer_card(self.opened, result))
