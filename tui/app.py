"""The Textual application: the chat, and what every screen shares."""

from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from jinlin.core import Options, preference, save_preference
from jinlin.tui.dialogue.session import CHAT_OPTIONS
from jinlin.tui.dialogue.settings import switch_language
from jinlin.tui.dialogue.step import Opening
from jinlin.tui.screens.chat.screen import ChatScreen
from jinlin.tui.widgets.keyed import KeyBar, KeyedScreen

_DARK, _LIGHT = "textual-dark", "textual-light"


class JinlinApp(App[None]):
    TITLE = "Jinlin"
    ENABLE_COMMAND_PALETTE = False
    CSS = ".title { height: 1; padding: 0 1; background: $panel; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "help"),
        Binding("f3", "language"),
        Binding("f4", "theme"),
        Binding("ctrl+c", "quit"),
    ]

    def __init__(self, options: Options = CHAT_OPTIONS, opening: Opening | None = None) -> None:
        super().__init__()
        self.options, self.opening = options, opening
        self.theme = _LIGHT if preference("theme", "") == "light" else _DARK

    def get_default_screen(self) -> Screen[None]:
        return ChatScreen(self.options, self.opening)

    def action_help(self) -> None:
        from jinlin.tui.screens.help import HelpScreen

        if isinstance(self.screen, HelpScreen):
            self.pop_screen()
        elif isinstance(self.screen, KeyedScreen):
            self.push_screen(HelpScreen(self.screen))

    def action_language(self) -> None:
        switch_language()
        for screen in self.screen_stack:
            if isinstance(screen, KeyedScreen):
                screen.reword()
                screen.query(KeyBar).refresh()

    def action_theme(self) -> None:
        self.theme = _LIGHT if self.theme == _DARK else _DARK
        save_preference("theme", "light" if self.theme == _LIGHT else "dark")
