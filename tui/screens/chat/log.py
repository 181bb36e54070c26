"""The messages so far. Only those in view are drawn, so a long chat costs no more than a short one."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from jinlin.data.messages import language, t
from jinlin.tui.cards.parts import ACCENT, Card

MESSAGES_KEPT = 400
WIDEST = 110  # longer lines are hard to read
_MARKS = {"welcome": "  ", "question": "● ", "answer": "● ", "user": " ○"}  # by speaker
_MARGIN = 2
_WHEEL_LINES = 3


@dataclass
class _Message:
    card: Card
    speaker: str
    starts_turn: bool
    drawn_for: tuple[int, str] = (0, "")
    lines: list[Strip] = field(default_factory=list)


class Log(Widget):
    DEFAULT_CSS = "Log { height: 1fr; padding: 0 1; }"

    def __init__(self) -> None:
        super().__init__()
        self.messages: deque[_Message] = deque(maxlen=MESSAGES_KEPT)
        self._unread = 0  # messages since the user last spoke
        self._lines_below: int | None = None  # None keeps the first unread message in view
        self._window: list[Strip] = []

    def add(self, card: Card, speaker: str = "answer") -> None:
        answers_question = bool(self.messages) and self.messages[-1].speaker == "question"
        self.messages.append(_Message(card, speaker, speaker != "answer" and not answers_question))
        self._unread = self._unread + 1 if speaker == "answer" else 0
        self._lines_below = None
        self.refresh()

    def move(self, lines: int) -> None:
        """Towards older messages when positive."""
        wanted = max(0, self._below() + lines)
        available = sum(1 for _ in islice(self._newest_first(), wanted + self.size.height))
        self._lines_below = max(0, min(wanted, available - self.size.height))
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        below, height = self._below(), self.size.height
        lines = list(islice(self._newest_first(), below, below + height))
        if below and lines:
            lines[0] = Strip([Segment(" " * _MARGIN + t("chat.more_below"), Style(color=ACCENT))])
        self._window = [Strip([])] * (height - len(lines)) + lines[::-1]
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return self._window[y].adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def on_mouse_scroll_up(self) -> None:
        self.move(_WHEEL_LINES)

    def on_mouse_scroll_down(self) -> None:
        self.move(-_WHEEL_LINES)

    def _below(self) -> int:
        if self._lines_below is not None:
            return self._lines_below
        unread = sum(len(self._lines(message)) for message in islice(reversed(self.messages), self._unread))
        return max(0, unread - self.size.height)

    def _newest_first(self) -> Iterator[Strip]:
        return (line for message in reversed(self.messages) for line in reversed(self._lines(message)))

    def _lines(self, message: _Message) -> list[Strip]:
        width = max(min(self.size.width, WIDEST) - _MARGIN, 4)
        if message.drawn_for != (width, language()):
            message.drawn_for, message.lines = (width, language()), self._draw(message, width)
        return message.lines

    def _draw(self, message: _Message, width: int) -> list[Strip]:
        console, is_user = self.app.console, message.speaker == "user"
        options = console.options.update(width=width, height=None, justify="right" if is_user else None)
        strips = [Strip([])] if message.starts_turn else []
        margin = Segment(_MARKS[message.speaker], Style(color=ACCENT))
        for line in console.render_lines(message.card(), options):
            strips.append(Strip([*line, margin] if is_user else [margin, *line]))
            margin = Segment(" " * _MARGIN)  # only the first line has the speaker's mark
        return strips
