"""Stepping through the least sure results of a batch, one key each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rich.console import RenderableType

from jinlin.core import InputError, Result, Results
from jinlin.data.messages import t
from jinlin.tui.cards.parts import Card
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.corrections import undo
from jinlin.tui.dialogue.questions import Choose
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, choice, reply
from jinlin.tui.dialogue.understanding.names import named

MOST_REVIEWED = 100
_DIGITS = "123456789"
_LETTERS = "abcdefghi"


@dataclass(frozen=True)
class ReviewQueue:
    batch: Step
    results: Sequence[Result]
    card: Callable[[Result], Card]
    correct: Callable[[Result, str], object]


def review_action(
    batch: Step, results: Results, card: Callable[[Result], Card], correct: Callable[[Result, str], object]
) -> Action:
    def review(request: Request) -> Step:
        if not (doubtful := results.least_sure(MOST_REVIEWED)):
            raise InputError("nothing_to_review")
        return Review(ReviewQueue(batch, doubtful, card, correct))

    return reply("review", review)


class Review(Step):
    numbered = False
    instant = True
    hint = "hint.review"

    def __init__(self, queue: ReviewQueue, stored: tuple[bool, ...] = ()) -> None:
        """`stored` tells, for each case already seen, whether it was given a label."""
        super().__init__(queue.batch.session, queue.batch)
        self.queue, self.stored, self.result = queue, stored, queue.results[len(stored)]
        self.names = self.result.batch.target.names

    def enter(self) -> None:
        if not self.state:  # the queue keeps its answers, which other options would not give
            self.session.show(self.queue.card(self.result))

    def prompt(self) -> RenderableType:
        return question_card(t("ask.review"), "", f"{len(self.stored) + 1}/{len(self.queue.results)}")

    def actions(self) -> list[Action]:
        labels = list(dict.fromkeys(self.names.values()))
        shown = labels if len(labels) <= len(_DIGITS) else list(self.result.shares)[: len(_DIGITS)]
        choices = (choice(label, self._label, self.label_title) for label in shown)
        actions = [replace(each, key=key) for each, key in zip(choices, _keys(labels, shown), strict=False)]
        if len(shown) < len(labels):
            other = Choose(self, words("ask.review"), self.names, self._label, self.label_title)
            actions.append(reply("other", lambda _: other, key="o"))
        actions.append(reply("skip", lambda _: self._next(False), key="s"))
        if self.stored:
            actions.append(reply("undo", self._undo, key="u"))
        finish = reply("finish", lambda _: self._finish(self.stored), key="q")
        return [*actions, finish, Action("back", finish.act)]

    def claims(self, text: str) -> bool:
        return len(text) > 1 and named(text, self.names) is not None

    def hear(self, text: str) -> Step | None:
        if (label := named(text, self.names)) is None:
            raise NotUnderstood
        return self._label(label)

    def _label(self, label: str) -> Step:
        self.queue.correct(self.result, label)
        self.session.corrections_made += 1
        return self._next(True)

    def _next(self, stored: bool) -> Step:
        seen = (*self.stored, stored)
        return Review(self.queue, seen) if len(seen) < len(self.queue.results) else self._finish(seen)

    def _undo(self, request: Request) -> Step:
        if self.stored[-1]:
            undo(self)
        return Review(self.queue, self.stored[:-1])

    def _finish(self, seen: tuple[bool, ...]) -> Step:
        self.session.say("chat.reviewed", count=sum(seen))
        return self.queue.batch


def _keys(labels: Sequence[str], shown: Sequence[str]) -> Sequence[str]:
    """Letters where labels are numbers, so that the key 1 never means the label 2."""
    if all(len(label) == 1 and label.isdigit() for label in labels):
        return shown
    return _LETTERS if any(map(str.isdigit, labels)) else _DIGITS
