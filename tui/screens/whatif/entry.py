"""The box in which a column's value is typed."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, Static

from jinlin.core import Column, Note
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION, plain
from jinlin.tui.cards.tables.whatif import short_text
from jinlin.tui.screens.whatif.text import elided


class Entry(Vertical):
    DEFAULT_CSS = "Entry { display: none; }"

    def compose(self) -> ComposeResult:
        yield Input(compact=True)
        yield Static()

    def word(self, column: Column, problem: Note | None) -> None:
        self.border_title = Content(t("whatif.new_value", column=elided(column.title, 40)))
        if problem:
            hint = plain(str(problem), CAUTION)
        elif not column.is_number:
            hint = plain(t("whatif.type_choice", choices=column.choices), "dim")
        else:
            low, high = short_text(column, column.low), short_text(column, column.high)
            hint = plain(t("whatif.type_number", low=low, high=high), "dim")
        self.query_one(Static).update(hint)
