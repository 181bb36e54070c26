"""Screens whose bindings, footer and help all come from one table of keys."""

from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from rich.cells import cell_len
from rich.console import RenderableType
from rich.text import Text
from textual.binding import Binding
from textual.screen import Screen
from textual.widget import Widget

from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT

Output = TypeVar("Output")


@dataclass(frozen=True)
class Key:
    keys: str  # Textual's names, with commas between
    action: str
    text: str  # a catalogue key; empty for a key that another entry describes
    display: str | None = None
    shown: bool = True  # in the footer; help lists every key
    priority: bool = False

    @property
    def label(self) -> str:
        name = self.keys.split(",")[0]
        return self.display or name.replace("escape", "esc").replace("ctrl+", "^").title()


HELP = Key("f1", "app.help", "key.help")
LANGUAGE = Key("f3", "app.language", "key.language")


class KeyedScreen(Screen[Output]):
    KEYS: ClassVar[tuple[Key, ...]] = ()
    HELP_TEXT: ClassVar[str] = ""  # a catalogue key for what help says above the keys

    def __init_subclass__(cls, **keywords: Any) -> None:
        cls.BINDINGS = [Binding(key.keys, key.action, show=False, priority=key.priority) for key in cls.KEYS]
        super().__init_subclass__(**keywords)

    def footer_keys(self) -> list[Key]:
        return [key for key in self.KEYS if key.shown and key.text and self.check_action(key.action, ())]

    def help_keys(self) -> list[tuple[str, str]]:
        """Each key's label, with the catalogue entry that explains it."""
        return [(key.label, key.text) for key in self.KEYS if key.text]

    def help_cards(self) -> list[RenderableType]:
        """What help says below the keys."""
        return []

    def reword(self) -> None:
        """Redraws whatever holds words, after the language has changed."""


class KeyBar(Widget):
    """The footer. When it is too narrow, keys drop out from before the last; help still lists them."""

    DEFAULT_CSS = "KeyBar { dock: bottom; height: 1; padding: 0 1; background: $panel; }"

    def render(self) -> Text:
        assert isinstance(self.screen, KeyedScreen)
        keys = self.screen.footer_keys()
        if HELP not in keys:
            keys.insert(0, HELP)
        room = self.size.width + 2  # the last key needs no gap after it
        while len(keys) > 2 and sum(cell_len(key.label + t(key.text)) + 3 for key in keys) > room:
            del keys[-2]
        line = Text("  ", no_wrap=True, overflow="crop")
        return line.join(Text.assemble((key.label, f"bold {ACCENT}"), " ", t(key.text)) for key in keys)
