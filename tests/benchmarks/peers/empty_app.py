"""The least that a Textual app can be: one line of text."""

from textual.app import App
from textual.widgets import Static


class Empty(App):
    def compose(self):
        yield Static("What shall we do?")


Empty().run()
