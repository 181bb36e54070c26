"""A state of the conversation: what it asks, what it offers, and how it reads a reply."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from rich.console import RenderableType

from jinlin.core import Options, Source
from jinlin.data.messages import t
from jinlin.tui.cards.parts import plain
from jinlin.tui.dialogue.session import Session, Words, words
from jinlin.tui.dialogue.understanding.paths import as_path, find_paths, read_paths


class NotUnderstood(Exception):
    """The text means nothing at this step."""


@dataclass(frozen=True)
class Request:
    """The sentence that asked for an action, or the argument of its slash command."""

    text: str = ""
    is_argument: bool = False

    @property
    def argument(self) -> str:
        return self.text.strip() if self.is_argument else ""

    @property
    def paths(self) -> list[str]:
        return read_paths(self.text) or [as_path(self.text)] if self.argument else find_paths(self.text)


# Returns the next step, or None to stay.
Act = Callable[[Request], "Step | None"]
# What a conversation does first, in place of showing the menu.
Opening = Callable[["Step"], "Step"]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Action:
    intent: str  # the name of its slash command and of its sentences; empty if it has neither
    act: Act
    label: Words | None = None  # makes it a quick reply
    key: str = ""  # what to type for it


def reply(intent: str, act: Act, listed: bool = True, key: str = "") -> Action:
    return Action(intent, act, words(f"reply.{intent}") if listed else None, key)


def choice(item: Item, then: Callable[[Item], "Step | None"], title: Callable[[Item], str] = str) -> Action:
    """One item of a list. It has no slash command."""
    return Action("", lambda _: then(item), lambda: title(item))


class Step:
    """Making a step does no work, so one can be offered and never taken. `enter` does the work."""

    numbered = True  # False while a value or a label is awaited, since a number is then the answer
    instant = False  # a key press is a whole reply
    wants_path = False
    takes_text = False  # pasted paragraphs are an article here
    hint = "hint.anywhere"

    def __init__(self, session: Session, parent: "Step | None" = None) -> None:
        self.session, self.parent = session, parent
        self.state: tuple[Options, int] | None = None  # the session's, when it was entered

    def enter(self) -> "Step | None":
        """Works out the result and shows it. It may hand over to another step."""

    def entered(self) -> "Step":
        """The step to show: this one, or a freshly entered copy if options or corrections have changed."""
        if self.state == self.session.state:
            return self
        step = copy(self) if self.state else self
        for offered in ("rows", "replies"):
            vars(step).pop(offered, None)
        successor = step.enter()
        step.state = self.session.state
        return successor.entered() if successor else step

    def prompt(self) -> RenderableType:
        return plain(t("ask.next"), "bold")

    def title(self) -> str:
        return self.parent.title() if self.parent else ""

    def source(self) -> Source | None:
        """What corrections made here are filed under."""
        return self.parent.source() if self.parent else None

    def label_title(self, label: str) -> str:
        return self.parent.label_title(label) if self.parent else label

    def actions(self) -> list[Action]:
        return []

    def row_actions(self) -> list[Action]:
        """Actions that are listed one to a line."""
        return []

    def claims(self, text: str) -> bool:
        """Whether the text is an answer here, even if it also reads as a request, like a label "back"."""
        return False

    def hear(self, text: str) -> "Step | None":
        raise NotUnderstood

    def take_paths(self, paths: list[str]) -> "Step | None":
        raise NotUnderstood

    @cached_property
    def rows(self) -> list[Action]:
        return _numbered(self.row_actions())

    @cached_property
    def replies(self) -> list[Action]:
        listed = [action for action in self.actions() if action.label]
        return _numbered(listed) if self.numbered and not self.rows else listed


def _numbered(actions: list[Action]) -> list[Action]:
    return [replace(action, key=str(place)) for place, action in enumerate(actions, 1)]
