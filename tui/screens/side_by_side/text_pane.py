"""A pane that shows a text of any length, with marked spans.

Its place is an offset into the text and not a line number, so only the paragraphs on screen are ever wrapped.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from rich.cells import cell_len, chop_cells
from rich.style import Style
from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from jinlin.core import Span
from jinlin.tui.cards.parts import ACCENT, CAUTION, plain

Spans = Sequence[Span] | np.ndarray

_GUTTER = 1
_LINES_ABOVE = 2  # kept above a span that is jumped to
_LONGEST_PARAGRAPH = 2048  # characters; a much longer one is broken at multiples of this
# A Latin word or one Chinese character, with the punctuation that must stay on its line.
_UNBROKEN = re.compile(r"[“‘（《【「]*(?:[^\s\u2e80-\U0010ffff]+|.)[，。、；：？！”’）》】」…,.;:?!)]* *")
_BLANKS = re.compile(r"[\0-\x1f\x7f-\x9f]")
_MARKED = Style(color=ACCENT, underline=True)
_CURRENT = Style(color=CAUTION, reverse=True, underline=False)


@lru_cache(maxsize=256)
def line_starts(paragraph: str, width: int) -> list[int]:
    """Where each line starts when a paragraph is wrapped to `width` cells."""
    starts, used = [0], 0
    for word in _UNBROKEN.finditer(_BLANKS.sub(" ", paragraph)):
        offset = word.start()
        for piece in chop_cells(word[0], width) if cell_len(word[0].rstrip(" ")) > width else [word[0]]:
            if used and used + cell_len(piece.rstrip(" ")) > width:
                starts.append(offset)
                used = 0
            used += cell_len(piece)
            offset += len(piece)
    return starts


class TextPane(Widget):
    DEFAULT_CSS = """
    TextPane {
        width: 1fr;
        height: 1fr;
        border: round $foreground 40%;
        border-title-color: $foreground;
        border-title-style: bold;
        border-subtitle-color: $foreground;
    }
    TextPane.picked { border: double $accent; }
    """

    def __init__(self, title: str, text: str) -> None:
        super().__init__()
        self.text = text.rstrip()
        self.border_title = plain(title)
        self.top = 0  # an offset within the first line on screen
        self._spans: Spans = ()
        self._current: Sequence[Span] = ()
        self._place = 0  # which of the current spans has the arrow
        self._lines: list[Span] = []

    def mark(self, spans: Spans, current: Sequence[Span]) -> None:
        """Underlines `spans`, and brings the first of `current` into view. Both ascend and do not overlap."""
        self._spans, self._current = spans, current
        self._place = 0
        self._reveal()

    def next_place(self) -> None:
        """Goes on to the next of the current spans, and from the last to the first."""
        self._place = (self._place + 1) % max(len(self._current), 1)
        self._reveal()

    def scroll_lines(self, count: int) -> None:
        self.scroll_to_offset(self._moved(self.top, count))

    def on_resize(self) -> None:
        if self._lines:
            self.scroll_to_offset(self.top)
        else:
            self._reveal()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(3)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-3)

    def render_line(self, y: int) -> Strip:
        if y >= len(self._lines):
            return Strip.blank(self.size.width, self.rich_style)
        start, stop = self._lines[y]
        line = Text(_BLANKS.sub(" ", self.text[start:stop]))
        for spans, style in ((self._spans, _MARKED), (self._current, _CURRENT)):
            for first, last in _overlapping(spans, start, stop):
                line.stylize(style, max(first - start, 0), last - start)
        arrowed = _overlapping(self._current[self._place : self._place + 1], start, stop)
        gutter = Text("▶" if len(arrowed) else " ", CAUTION)
        strip = Strip(Text.assemble(gutter, line).render(self.app.console)).apply_style(self.rich_style)
        return strip.adjust_cell_length(self.size.width, self.rich_style)

    def _reveal(self) -> None:
        """The text stays still if the span with the arrow is wholly in view already."""
        self.scroll_to_offset(self.top)
        if self._current and self._lines:
            start, stop = self._current[self._place]
            if start < self._lines[0][0] or stop > self._lines[-1][1]:
                self.scroll_to_offset(self._moved(start, -min(_LINES_ABOVE, self.size.height // 3)))

    def scroll_to_offset(self, top: int) -> None:
        if not (height := self.size.height):  # not laid out yet
            return
        self.top = min(top, self._moved(len(self.text), 1 - height))
        self._lines = [self._line_at(self.top)]
        while len(self._lines) < height and self._lines[-1][1] < len(self.text):
            self._lines.append(self._line_at(self._lines[-1][1]))
        first, last = self._lines[0][0], self._lines[-1][1]
        more = "↑" * (first > 0) + "↓" * (last < len(self.text))
        self.border_subtitle = f"{more} {last * 100 // len(self.text)}%" if more else ""
        self.refresh()

    def _moved(self, offset: int, lines: int) -> int:
        """The start of the line that is `lines` below the one at `offset`, or above when negative."""
        start, stop = self._line_at(offset)
        for _ in range(abs(lines)):
            start, stop = self._line_at(stop if lines > 0 else max(start - 1, 0))
        return start

    def _line_at(self, offset: int) -> Span:
        offset = max(min(offset, len(self.text) - 1), 0)
        start, stop = self._paragraph_at(offset)
        starts = line_starts(self.text[start:stop], max(self.size.width - _GUTTER, 2))
        lines = pairwise([*(start + one for one in starts), stop])
        return next((line for line in lines if offset < line[1]), (start, stop))

    def _paragraph_at(self, offset: int) -> Span:
        """Includes the line end. A very long paragraph is cut at multiples of `_LONGEST_PARAGRAPH`."""
        size = _LONGEST_PARAGRAPH
        floor = offset - offset % size
        start = self.text.rfind("\n", max(floor - size, 0), offset) + 1 or floor
        ceiling = floor + size if start <= floor else floor + 2 * size
        return start, self.text.find("\n", offset, ceiling) + 1 or min(ceiling, len(self.text))


def _overlapping(spans: Spans, start: int, stop: int) -> Spans:
    first = bisect_right(spans, start, key=lambda span: span[1])
    return spans[first : bisect_right(spans, stop - 1, key=lambda span: span[0])]
