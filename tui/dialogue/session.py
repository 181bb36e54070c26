"""What lasts through a conversation: where it is shown, and the settings in force."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from jinlin.core.messages import t
from jinlin.tui.cards.parts import Card, plain

if TYPE_CHECKING:  # these load NumPy, which the first question does not wait for
    from jinlin.core.tables.model.fitting import Settings
    from jinlin.core.tables.schema import Case
    from jinlin.core.workspace.articles import Comparison
    from jinlin.core.workspace.table.opened import OpenTable

Words = Callable[[], str]


def words(key: str, /, **details: Any) -> Words:
    """A sentence that is worded when it is shown, so that it follows a change of language."""
    return lambda: t(key, **details)


class Screens(Protocol):
    """The full-screen views. Each call returns when the user leaves the view."""

    def pick(self, question: Words, folders: bool) -> str | None: ...

    def explore(
        self, opened: "OpenTable", case: "Case", settings: "Settings"
    ) -> "tuple[Case, Settings] | None": ...

    def side_by_side(self, comparison: "Comparison") -> None: ...

    def switch_theme(self) -> None: ...


@dataclass(frozen=True)
class Choices:
    """The settings that the user can change, named as the command line names them."""

    classic: bool = False
    k: int | None = None
    stop_words: str | None = None
    dictionary: str | None = None
    encoding: str | None = None
    template: str | None = None


@dataclass
class Session:
    show: Callable[[Card], None]
    progress: Callable[[str, int, int], None]
    screens: Screens | None = None  # None on plain lines
    choices: Choices = Choices()
    corrections_made: int = 0  # counts undoing too

    @property
    def state(self) -> tuple[Choices, int]:
        """An answer given in another state is out of date."""
        return self.choices, self.corrections_made

    def say(self, key: str, /, style: str = "", **details: Any) -> None:
        self.show(lambda: plain(t(key, **details), style))

    def corrected(self, label: Words) -> None:
        self.corrections_made += 1
        key = "chat.corrected_classic" if self.choices.classic else "chat.corrected"
        self.show(lambda: plain(t(key, label=label())))
