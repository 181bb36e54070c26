"""F1: what the screen underneath is for, and its real keys."""

from typing import Any

from rich.console import Group
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT, grid, plain
from jinlin.tui.cards.talk import title_card
from jinlin.tui.widgets.keyed import LANGUAGE, Key, KeyBar, KeyedScreen


class HelpScreen(KeyedScreen[None]):
    DEFAULT_CSS = "HelpScreen VerticalScroll { padding: 1 2 0 2; scrollbar-size-vertical: 1; }"
    KEYS = (
        Key("up", "scroll_up", "key.help_scroll", "↑↓"),
        LANGUAGE,
        Key("escape,q", "dismiss", "key.help_close"),
    )

    def __init__(self, subject: KeyedScreen[Any]) -> None:
        super().__init__()
        self.subject = subject
        self.title_bar, self.body = Static(classes="title"), Static()

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, VerticalScroll(self.body), KeyBar())

    def on_mount(self) -> None:
        self.reword()

    def reword(self) -> None:
        rows = [(plain(label, f"bold {ACCENT}"), plain(t(text))) for label, text in self.subject.help_keys()]
        about = [plain(t(self.subject.HELP_TEXT) + "\n")] if self.subject.HELP_TEXT else []
        self.title_bar.update(title_card([t("key.help")]))
        self.body.update(Group(*about, grid("", "", rows=rows), plain(""), *self.subject.help_cards()))
