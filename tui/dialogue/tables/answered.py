"""After a table's answer: why, what if, the smallest change, and putting it right."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rich.console import RenderableType

from jinlin.core import Case, InputError, Suggestion, tidy
from jinlin.data.messages import t, worded
from jinlin.tui.cards.parts import NAMES_SHOWN
from jinlin.tui.cards.tables.answer import answer_card, why_card
from jinlin.tui.cards.tables.interview import heard_card
from jinlin.tui.cards.tables.whatif import advice_card, change_card
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.questions import export_action
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, choice, reply
from jinlin.tui.dialogue.tables.step import Subject, TableStep
from jinlin.tui.dialogue.tables.tools import table_actions
from jinlin.tui.dialogue.understanding.names import mentioned
from jinlin.tui.dialogue.understanding.sentences import read_answers, read_changes, read_locks
from jinlin.tui.exports.results import results_export

SEARCH_SECONDS = 5.0
_FURTHER = re.compile(r"^and\b|\b(also|too|as well)\b|再|而且|同时|也")
_NO_CHANGE = re.compile(r"\W*((what.?if|explore|如果|试一?试)\W*)?|.*(\bmap|sliders?|滑块|地图)\W*")


class Answered(TableStep):
    hint = "hint.answered"

    def __init__(self, subject: Subject, case: Case, original: Case | None = None) -> None:
        """With an `original`, the case is a what-if, and is shown beside it."""
        super().__init__(subject)
        self.case, self.original, self.given = case, original, dict(enumerate(original or case))

    def work(self) -> None:
        opened = self.opened
        self.answer = opened.predict(self.case, progress=self.session.progress)
        if self.original:
            self.session.show(partial(change_card, opened, opened.predict(self.original), self.answer))
        else:
            self.session.show(partial(answer_card, opened, self.answer))

    def prompt(self) -> RenderableType:
        return question_card(t("ask.next"), t("ask.from_original") if self.original else "")

    def actions(self) -> list[Action]:
        truth = self.ask_label(words("ask.truth"), self._correct)
        again = self.opened.description.again
        return [
            reply("whatif", self._what_if),
            reply("why", self._why),
            reply("correct", lambda request: self._value_put_right(request) or truth.corrected_by(request)),
            Action("again", self._again, lambda: worded(again, t("reply.again"))),
            reply("goal", self._goal),
            export_action(self, partial(results_export, self.answer.batch, "answer.csv"), listed=False),
            *table_actions(self, listed=("accuracy",)),
        ]

    def hear(self, text: str) -> Step | None:
        """A whole new case, or changes to this one."""
        with suppress(InputError):
            answers = read_answers(text, self.columns, range(len(self.columns)))
            if len(answers) == len(self.columns):
                return self.subject.interview(self.subject, {}).take(answers)
        if changed := self._changed(text):
            return changed
        raise NotUnderstood

    def _again(self, request: Request) -> Step:
        return self.subject.interview(self.subject, {}).take(read_answers(request.text, self.columns, ()))

    def _why(self, request: Request) -> None:
        self.session.show(partial(why_card, self.opened, self.opened.model(), self.answer))

    def _what_if(self, request: Request) -> Step | None:
        session = self.session
        if changed := self._changed(request.text):
            return changed
        if not _NO_CHANGE.fullmatch(tidy(request.text)) or not session.screens:
            raise InputError("change_unclear", columns=[each.title for each in self.columns[:NAMES_SHOWN]])
        if not (explored := session.screens.explore(self.opened, self.case)):
            return None
        case, options = explored
        session.options = replace(session.options, classic=options.classic, k=options.k)
        return Answered(self.subject, case)

    def _changed(self, text: str) -> Step | None:
        original = self.original or self.case
        start = self.case if _FURTHER.search(tidy(text)) else original
        if not (changes := read_changes(text, self.columns, start)):
            return None
        heard = [(self.columns[at], each.value, each.typed) for at, each in changes.items()]
        if any(each.typed for each in changes.values()):
            self.session.show(lambda: heard_card(heard))
        case = tuple(changes[at].value if at in changes else value for at, value in enumerate(start))
        return Answered(self.subject, case, original)

    def _goal(self, request: Request) -> Step | None:
        def advise(goal: str) -> Step | None:
            locked, progress = read_locks(request.text, self.columns), self.session.progress
            advice = self.opened.advise(self.case, goal, locked, SEARCH_SECONDS, progress)
            self.session.show(partial(advice_card, self.opened, advice))
            return Advised(self, advice.suggestions) if advice.suggestions else self

        others = [label for label in self.opened.target.classes if label != self.answer.label]
        goal = mentioned(request.text, self.opened.target.names)
        question = self.ask_label(words("ask.goal"), advise)
        if goal is None and (request.argument or len(others) > 1):
            return question.answered_by(request)
        return advise(others[0] if goal is None else goal)

    def _value_put_right(self, request: Request) -> Step | None:
        """Takes "no, games should be 3" as a change of value, although 3 is also a label."""
        with suppress(InputError):
            return self._changed(request.text) if len(self.columns) > 1 else None
        return None

    def _correct(self, label: str) -> Step:
        """After a what-if, the label is stored for the original case, since only that one really happened."""
        self.opened.correct(self.original or self.case, label)
        self.session.corrected(lambda: self.label_title(label))
        return Answered(self.subject, self.original) if self.original else self


class Advised(TableStep):
    """One key tries a suggestion. Anything else is heard as it was before them."""

    hint = Answered.hint

    def __init__(self, answered: Answered, suggestions: tuple[Suggestion, ...]) -> None:
        super().__init__(answered.subject)
        self.answered, self.suggestions = answered, suggestions

    def enter(self) -> Step | None:
        """Under other options or corrections, the suggestions no longer hold."""
        return self.answered if self.state else None

    def prompt(self) -> RenderableType:
        return question_card(t("ask.apply"))

    def actions(self) -> list[Action]:
        places = range(1, len(self.suggestions) + 1)
        return [
            *(choice(place, self._try, lambda place: t("reply.try", place=place)) for place in places),
            reply("back", lambda _: self.answered),
            *(replace(action, label=None) for action in self.answered.actions()),
        ]

    def hear(self, text: str) -> Step | None:
        return self.answered.hear(text)

    def _try(self, place: int) -> Step:
        return Answered(self.subject, self.suggestions[place - 1].case, self.answered.case)
