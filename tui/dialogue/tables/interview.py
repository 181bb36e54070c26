"""Asking for a case, the most telling columns first."""

from dataclasses import replace

from rich.console import Group, RenderableType

from jinlin.core import PERIOD, InputError, tidy
from jinlin.data.messages import t
from jinlin.tui.cards.tables.interview import column_question, heard_card, so_far_card
from jinlin.tui.dialogue.questions import Confirm
from jinlin.tui.dialogue.step import Action, Request, Step, choice, reply
from jinlin.tui.dialogue.tables.answered import Answered
from jinlin.tui.dialogue.tables.step import Given, Subject, TableStep
from jinlin.tui.dialogue.tables.tools import table_actions
from jinlin.tui.dialogue.understanding.names import named
from jinlin.tui.dialogue.understanding.sentences import read_answers
from jinlin.tui.dialogue.understanding.values import Heard, as_yearly

FEW_COLUMNS = 4  # so few that all are simply asked


class Interview(TableStep):
    numbered = False
    hint = "hint.value"

    def __init__(self, subject: Subject, given: Given) -> None:
        super().__init__(subject)
        self.given, self.case = given, tuple(map(given.get, range(len(self.columns))))

    def work(self) -> Step | None:
        if len(self.given) == len(self.columns):
            return self._finish()
        weights = self.opened.model(self.session.progress).weights
        order = sorted(range(len(weights)), key=lambda at: (self.columns[at].about.ask or 1e9, -weights[at]))
        self.pending = [index for index in order if index not in self.given]
        self.column = self.columns[self.pending[0]]
        known = [index for index, value in self.given.items() if value is not None]
        self.weight_known = float(weights[known].sum())
        self.so_far = self.opened.predict(self.case) if known and len(self.columns) > FEW_COLUMNS else None
        return None

    def prompt(self) -> RenderableType:
        question = column_question(self.column, len(self.given) + 1, len(self.columns))
        return Group(question, so_far_card(self.so_far, self.weight_known)) if self.so_far else question

    def actions(self) -> list[Action]:
        at_start = not self.given and not self.opened.is_sample
        return [
            *(choice(name, self._give) for name in self.column.choices),
            reply("now", lambda _: self._finish(), listed=bool(self.so_far)),
            reply("skip", lambda _: self._give(None)),
            Action("again", lambda _: Interview(self.subject, {})),
            *table_actions(self, listed=("accuracy", "batch", "columns") if at_start else ()),
        ]

    def claims(self, text: str) -> bool:
        return named(text, {name: name for name in self.column.choices}) is not None

    def hear(self, text: str) -> Step | None:
        return self.take(read_answers(text, self.columns, self.pending))

    def take(self, answers: dict[int, Heard]) -> Step:
        for index, each in answers.items():
            if yearly := as_yearly(each, self.columns[index]):
                return PerYear(self, answers, index, yearly)
        if heard := [(self.columns[at], each.value, each.typed) for at, each in answers.items()]:
            self.session.show(lambda: heard_card(heard))
        return Interview(self.subject, {**self.given, **{at: each.value for at, each in answers.items()}})

    def _give(self, value: str | None) -> Step:
        return self.take({self.pending[0]: Heard(value)})

    def _finish(self) -> Step:
        if all(value is None for value in self.case):
            raise InputError("case_blank")
        return Answered(self.subject, self.case)


class PerYear(Confirm):
    """Asks whether a rate far above the table's, such as 50 litres a week, was meant for a whole year."""

    def __init__(self, interview: Interview, answers: dict[int, Heard], index: int, yearly: Heard) -> None:
        column, typed = interview.columns[index], replace(answers[index], has_period=True)
        details = {"value": typed.value, "low": column.low, "high": column.high}
        super().__init__(
            interview,
            lambda: t(f"ask.per_year_{column.notation.per}", column=column.title, **details),
            lambda _: interview.take(answers | {index: yearly}),
            lambda _: interview.take(answers | {index: typed}),
        )
        self.interview, self.answers, self.index = interview, answers, index

    def hear(self, text: str) -> Step | None:
        if (period := PERIOD.search(tidy(text))) and not any(map(str.isdigit, text)):
            return (self.yes if period.lastgroup == "year" else self.no)(Request())
        return self.interview.take(self.answers | read_answers(text, self.interview.columns, [self.index]))
