"""What the panels of the what-if screen share: cheap repainting, class tints, and text fitted to cells."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from jinlin.tui.cards.language import printable
from jinlin.tui.cards.parts import ACCENT, class_mark

NOW, START = "◆", "◇"
KEY = f"bold {ACCENT}"
# A region is hatched as well as tinted, so that it reads without colour.
_TEXTURES = "·/\\-+:|~=^"


class Panel(Widget):
    """Lines handed over ready-made. Only those that changed are repainted, and nothing is laid out again."""

    class Resized(Message):
        """The panel needs new lines."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self._lines: list[list[Segment]] = []
        self._heading = Text()

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def head(self, heading: Text) -> None:
        if heading != self._heading:
            self._heading, self.border_title = heading, Content.from_rich_text(heading)

    def paint(self, lines: Iterable[Text | list[Segment]]) -> None:
        old, self._lines = self._lines, [self._segments(line) for line in lines]
        changed = [y for y in range(self.size.height) if old[y : y + 1] != self._lines[y : y + 1]]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def _segments(self, line: Text | list[Segment]) -> list[Segment]:
        if not isinstance(line, Text):
            return line
        line.truncate(max(self.size.width, 1), overflow="ellipsis")
        return list(Segment.apply_style(line.render(self.app.console), Style.parse(str(line.style))))

    def render_line(self, y: int) -> Strip:
        base = self.rich_style
        line = Strip(self._lines[y] if y < len(self._lines) else [])
        return line.adjust_cell_length(self.size.width, base).apply_style(base)

    @property
    def ground(self) -> Color:
        return self.background_colors[1]


@lru_cache(maxsize=4096)
def tinted(ground: Color, index: int, ink: float, wash: float, ink_index: int | None = None) -> Style:
    """A class's colour mixed into the theme's background, at one strength for ink and one for the wash."""
    colour = Color.parse(class_mark(index)[1])
    ink_colour = colour if ink_index is None else Color.parse(class_mark(ink_index)[1])
    return Style.from_color(ground.blend(ink_colour, ink).rich_color, ground.blend(colour, wash).rich_color)


def texture(index: int) -> str:
    return _TEXTURES[index % len(_TEXTURES)]


def fitted(text: str, width: int, right: bool = False) -> str:
    """On one line and exactly that many cells wide."""
    text = " ".join(printable(text).split())
    if cell_len(text) > width:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def widest(texts: Iterable[str], limit: int) -> int:
    return min(max(map(cell_len, texts), default=0), limit)


def ruler(labels: Sequence[tuple[int, str]], width: int) -> str:
    """Labels centred on their places. One that would touch an earlier one is left out."""
    placed: list[tuple[int, int, str]] = []
    for place, label in labels:
        size = cell_len(label)
        left = max(min(place - size // 2, width - size), 0)
        if size <= width and all(left > end or left + size < begin for begin, end, _ in placed):
            placed.append((left, left + size, label))
    line = ""
    for left, _, label in sorted(placed):
        line += " " * (left - cell_len(line)) + label
    return set_cell_size(line, width)


def window(count: int, chosen: int, room: int) -> range:
    """The entries in view, with the chosen one near the middle."""
    first = max(min(chosen - room // 2, count - room), 0)
    return range(first, min(first + room, count))
