"""What the panels of the what-if screen share: cheap repainting."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from jinlin.tui.screens.whatif.palette import Cell, Palette, palette_on
from jinlin.tui.screens.whatif.text import BLANKS

Line = list[Segment]


def joined(cells: Iterable[Cell]) -> Line:
    runs = groupby(cells, key=itemgetter(1))
    return [Segment("".join(map(itemgetter(0), run)), style) for style, run in runs]


class Panel(Widget):
    """Lines handed over ready-made. Only those that changed are repainted, and nothing is laid out again."""

    class Resized(Message):
        """The panel needs new lines."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self._base, self._width = Style(), 0
        self._heading = Text()

    @property
    def palette(self) -> Palette:
        return palette_on(self.background_colors[1])

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def head(self, heading: Text) -> None:
        heading.plain = heading.plain.translate(BLANKS)
        heading.pad(0 if self.styles.border_left[0] else 1)  # Textual pads a title only inside a box
        if heading != self._heading:
            self._heading, self.border_title = heading, Content.from_rich_text(heading)

    def paint(self, lines: Iterable[Text | Line]) -> None:
        """Segments cost a fraction of what `Text` does, which counts in the tall panels."""
        width, height = self.size
        old, self._lines = self._lines, [self._segments(line, width) for line in lines]
        changed = [y for y in range(height) if old[y : y + 1] != self._lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def _segments(self, line: Text | Line, width: int) -> Line:
        if not isinstance(line, Text):
            return line
        line.plain = line.plain.translate(BLANKS)
        line.truncate(max(width, 1), overflow="ellipsis")
        return list(Segment.apply_style(line.render(self.app.console), Style.parse(str(line.style))))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base, self._width = self.rich_style, self.size.width  # slow to look up for every line
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        line = Segment.apply_style(self._lines[y] if y < len(self._lines) else [], self._base)
        return Strip(line).adjust_cell_length(self._width, self._base)
