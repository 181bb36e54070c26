"""Asking for a case, the most telling columns first."""

from collections.abc import Mapping
from dataclasses import replace

from rich.console import Group, RenderableType

from jinlin.core.errors import InputError
from jinlin.core.tables.schema import Case, Value
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.tui.cards.tables.interview import column_question, heard_card, so_far_card
from jinlin.tui.cards.tables.reading import column_title
from jinlin.tui.dialogue.questions import Confirm
from jinlin.tui.dialogue.session import Session, words
from jinlin.tui.dialogue.step import Action, Request, Step, reply
from jinlin.tui.dialogue.tables.step import TableStep
from jinlin.tui.dialogue.tables.tools import table_actions
from jinlin.tui.dialogue.understanding.names import choice_named
from jinlin.tui.dialogue.understanding.quantities import Reading, periods_in, yearly_reading
from jinlin.tui.dialogue.understanding.sentences import read_answers

FEW_COLUMNS = 4  # so few that all are simply asked


class Interview(TableStep):
    numbered = False
    hint = "hint.value"

    def __init__(self, session: Session, opened: OpenTable, given: Mapping[int, Value] = {}) -> None:
        """`given` holds the answers so far by column, with None for a skipped one."""
        super().__init__(session, opened)
        self.given = given
        weights = self.model().weights
        order = sorted(range(len(weights)), key=lambda at: (self.columns[at].about.ask or 1e9, -weights[at]))
        self.pending = [index for index in order if index not in given]
        self.column = self.columns[self.pending[0]]
        self.known = [index for index, value in given.items() if value is not None]
        self.weight_known = float(weights[self.known].sum())
        worth_offering = self.known and len(self.columns) > FEW_COLUMNS
        self.so_far = self.answer_to(self._case(given)) if worth_offering else None

    def prompt(self) -> RenderableType:
        question = column_question(self.column, len(self.given) + 1, len(self.columns))
        if self.so_far:
            return Group(question, so_far_card(self.opened, self.so_far, self.weight_known))
        return question

    def actions(self) -> list[Action]:
        at_start = not self.given and not self.opened.is_sample
        return [
            *map(self._choice_action, self.column.choices),
            reply("now", lambda _: self._finish(self.given), listed=bool(self.so_far)),
            reply("skip", self._skip),
            Action("again", lambda _: Interview(self.session, self.opened)),
            *table_actions(self, listed=("accuracy", "batch", "columns") if at_start else ()),
        ]

    def claims(self, text: str) -> bool:
        return choice_named(text, self.column) is not None

    def hear(self, text: str) -> Step | None:
        return self.take(read_answers(text, self.columns, self.pending))

    def take(self, readings: dict[int, Reading]) -> Step:
        for index, reading in readings.items():
            if yearly := yearly_reading(reading, self.columns[index]):
                return PerYear(self, readings, index, yearly)
        given = {**self.given, **{index: reading.value for index, reading in readings.items()}}
        heard = [(self.columns[at], each.value, each.converted_from) for at, each in readings.items()]
        self.session.show(lambda: heard_card(heard))
        if len(given) < len(self.columns):
            return Interview(self.session, self.opened, given)
        return self._finish(given)

    def refreshed(self) -> Step:
        return Interview(self.session, self.opened, self.given)

    def _choice_action(self, choice: str) -> Action:
        return Action("", lambda _: self.take({self.pending[0]: Reading(choice)}), lambda: choice)

    def _skip(self, request: Request) -> Step:
        return self.take({self.pending[0]: Reading(None)})

    def _finish(self, given: Mapping[int, Value]) -> Step:
        from jinlin.tui.dialogue.tables.answered import Answered  # which starts the next interview

        if all(value is None for value in given.values()):
            raise InputError("case_blank")
        return Answered(self.session, self.opened, self._case(given))

    def _case(self, given: Mapping[int, Value]) -> Case:
        return tuple(map(given.get, range(len(self.columns))))


class PerYear(Confirm):
    """A rate far above the table's is likelier to be a year's worth."""

    def __init__(
        self, interview: Interview, readings: dict[int, Reading], index: int, yearly: Reading
    ) -> None:
        column, typed = interview.columns[index], replace(readings[index], period_given=True)
        details = {"value": typed.value, "low": column.low, "high": column.high}
        super().__init__(
            interview,
            lambda: words(f"ask.per_year_{column.about.per}", column=column_title(column), **details)(),
            lambda _: interview.take(readings | {index: yearly}),
            lambda _: interview.take(readings | {index: typed}),
        )
        self.interview, self.readings, self.index = interview, readings, index

    def hear(self, text: str) -> Step | None:
        if (periods := periods_in(text)) and not any(map(str.isdigit, text)):
            return (self.yes if periods == ["year"] else self.no)(Request())
        return self.interview.take(self.readings | read_answers(text, self.interview.columns, [self.index]))
