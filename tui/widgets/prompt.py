"""The box that people type in."""

from collections.abc import Callable

from textual import events
from textual.widgets import Input

from jinlin.data.messages import printable

LONGEST_INSERTED = 400


class Prompt(Input):
    """Its owner sees each key first and in order, which bindings do not ensure when typing is fast."""

    DEFAULT_CSS = """
    Prompt, Prompt:focus {
        border: round $primary;
        padding: 0 1;
        background: $background;
        background-tint: transparent;
    }
    """

    def __init__(self, take_key: Callable[[events.Key], bool], take_paste: Callable[[str], None]) -> None:
        super().__init__(select_on_focus=False)
        self.cursor_blink = False
        self.take_key, self.take_paste = take_key, take_paste

    def fill(self, text: str) -> None:
        self.value, self.cursor_position = text, len(text)

    def on_key(self, event: events.Key) -> None:
        if self.take_key(event):
            event.prevent_default().stop()

    def on_paste(self, event: events.Paste) -> None:
        """Input alone would keep only the first line."""
        event.prevent_default().stop()
        text = event.text.replace("\r\n", "\n").replace("\r", "\n").strip("\n")
        if "\n" in text or len(text) > LONGEST_INSERTED:
            whole, self.value = self.value + text, ""
            self.take_paste(whole)
        else:
            self.replace(printable(text).replace("\t", "; "), *self.selection)
