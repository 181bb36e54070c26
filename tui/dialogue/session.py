"""What lasts through a conversation: where it is shown, and the options in force."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from jinlin import core
from jinlin.core import Note, Options
from jinlin.data.messages import t
from jinlin.tui.cards.parts import Card, notes_card, plain

Words = Callable[[], str]
CHAT_OPTIONS = Options(corrections=True)


def words(key: str, /, **details: Any) -> Words:
    """A sentence that is worded when it is shown, so that it follows a change of language."""
    return lambda: t(key, **details)


class Screens(Protocol):
    """The full-screen views. Each call returns when the user leaves the view."""

    def pick(self, question: Words, folders: bool) -> str | None: ...

    def explore(self, opened: "core.OpenTable", case: "core.Case") -> "tuple[core.Case, Options] | None": ...

    def side_by_side(self, comparison: "core.Comparison") -> None: ...

    def switch_theme(self) -> None: ...


@dataclass
class Session:
    show: Callable[[Card], None]
    progress: Callable[[str, int, int], None]
    screens: Screens | None = None  # None on plain lines
    options: Options = CHAT_OPTIONS  # those that outlast a table; each table keeps how it is read
    corrections_made: int = 0  # counts undoing too

    @property
    def state(self) -> tuple[Options, int]:
        """An answer given in another state is out of date."""
        return self.options, self.corrections_made

    def say(self, key: str, /, style: str = "", **details: Any) -> None:
        self.show(lambda: plain(t(key, **details), style))

    def warn(self, notes: Sequence[Note]) -> None:
        if notes:
            self.show(lambda: notes_card(notes))

    def report(self, card: Card, notes: Sequence[Note]) -> None:
        self.show(card)
        self.warn(notes)

    def corrected(self, label: Words) -> None:
        self.corrections_made += 1
        key = "chat.corrected_classic" if self.options.classic else "chat.corrected"
        self.show(lambda: plain(t(key, label=label())))
