"""Stepping through the least sure results of a batch, one key each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from rich.console import RenderableType

from jinlin.core.messages import t
from jinlin.tui.cards.parts import Card
from jinlin.tui.cards.talk import question_card
from jinlin.tui.dialogue.corrections import undo
from jinlin.tui.dialogue.questions import Choose
from jinlin.tui.dialogue.session import words
from jinlin.tui.dialogue.step import Action, NotUnderstood, Request, Step, reply
from jinlin.tui.dialogue.understanding.names import named

MOST_REVIEWED = 100
_DIGITS = "123456789"
_LETTERS = "abcdefghi"


@dataclass(frozen=True)
class Doubt:
    card: Card
    likeliest: Sequence[str]  # labels, the answered one first
    correct: Callable[[str], object]


@dataclass(frozen=True)
class Pile:
    batch: Step
    size: int
    doubt: Callable[[int], Doubt]  # made when it is reached, with the corrections so far
    names: dict[str, str]


class Review(Step):
    numbered = False
    instant = True
    hint = "hint.review"

    def __init__(self, pile: Pile, stored: tuple[bool, ...] = ()) -> None:
        """`stored` tells, for each case already seen, whether it was given a label."""
        super().__init__(pile.batch.session, pile.batch)
        self.pile, self.stored, self.doubt = pile, stored, pile.doubt(len(stored))
        self.session.show(self.doubt.card)

    def prompt(self) -> RenderableType:
        return question_card(t("ask.review"), "", f"{len(self.stored) + 1}/{self.pile.size}")

    def actions(self) -> list[Action]:
        labels = list(dict.fromkeys(self.pile.names.values()))
        shown = labels if len(labels) <= len(_DIGITS) else self.doubt.likeliest[: len(_DIGITS)]
        options = [
            self._label_action(label, key) for label, key in zip(shown, _keys(labels, shown), strict=False)
        ]
        if len(shown) < len(labels):
            options.append(replace(reply("other", self._other), key="o"))
        options.append(replace(reply("skip", lambda _: self._next(False)), key="s"))
        if self.stored:
            options.append(replace(reply("undo", self._undo), key="u"))
        finish = replace(reply("finish", lambda _: self._finish(self.stored)), key="q")
        return [*options, finish, Action("back", finish.act)]

    def claims(self, text: str) -> bool:
        return len(text) > 1 and named(text, self.pile.names) is not None

    def hear(self, text: str) -> Step | None:
        label = named(text, self.pile.names)
        if label is None:
            raise NotUnderstood
        return self._label(label)

    def _label_action(self, label: str, key: str) -> Action:
        return Action("", lambda _: self._label(label), lambda: self.label_title(label), key)

    def _other(self, request: Request) -> Step:
        return Choose(self, words("ask.review"), self.pile.names, self._label, self.label_title)

    def _label(self, label: str) -> Step:
        self.doubt.correct(label)
        self.session.corrections_made += 1
        return self._next(True)

    def _next(self, stored: bool) -> Step:
        seen = (*self.stored, stored)
        return Review(self.pile, seen) if len(seen) < self.pile.size else self._finish(seen)

    def _undo(self, request: Request) -> Step:
        if self.stored[-1]:
            undo(self)
        return Review(self.pile, self.stored[:-1])

    def _finish(self, seen: tuple[bool, ...]) -> Step:
        self.session.say("chat.reviewed", count=sum(seen))
        return self.pile.batch


def _keys(labels: Sequence[str], shown: Sequence[str]) -> Sequence[str]:
    """A digit never stands for a label other than the one that it spells."""
    if all(len(label) == 1 and label.isdigit() for label in labels):
        return shown
    return _LETTERS if any(map(str.isdigit, labels)) else _DIGITS
