"""Things to pick with the arrow keys: rows, one to a line, and then chips, side by side."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget

from jinlin.data.messages import t
from jinlin.tui.cards.parts import ACCENT, plain

CHIP_LINES = 3


@dataclass(frozen=True)
class Item:
    label: Callable[[], str]
    key: str = ""


class Replies(Widget):
    DEFAULT_CSS = "Replies { height: auto; padding: 0 1 0 2; text-wrap: nowrap; text-overflow: ellipsis; }"

    class Clicked(Message):
        pass

    def __init__(self, room: Callable[[], int]) -> None:
        """`room` gives the most rows that may be shown at once."""
        super().__init__()
        self.auto_links = False
        self.room = room
        self.rows: Sequence[Item] = ()
        self.chips: Sequence[Item] = ()
        self.selected: int | None = None  # counts through the rows, then the chips

    def offer(self, rows: Sequence[Item], chips: Sequence[Item] = (), selected: int | None = None) -> None:
        self.rows, self.chips = rows, chips
        self.selected = selected if rows or chips else None
        self.refresh(layout=True)

    def step(self, by: int) -> None:
        """Moves the selection through rows and chips. A step of one wraps around; a longer one stops."""
        if count := len(self.rows) + len(self.chips):
            target = (-1 if by > 0 else 0) + by if self.selected is None else self.selected + by
            self.selected = target % count if abs(by) == 1 else max(0, min(target, count - 1))
            self.refresh()

    def step_chips(self, by: int) -> None:
        if self.chips and self.selected is not None and self.selected >= len(self.rows):
            self.selected = len(self.rows) + (self.selected - len(self.rows) + by) % len(self.chips)
        elif self.chips:
            self.selected = len(self.rows) + (0 if by > 0 else len(self.chips) - 1)
        self.refresh()

    def action_pick(self, index: int) -> None:
        self.selected = index
        self.post_message(self.Clicked())

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._lines(width))

    def render(self) -> Text:
        return Text("\n").join(self._lines(self.size.width))

    def _lines(self, width: int) -> list[Text]:
        return [*self._row_lines(), *self._chip_lines(width)]

    def _row_lines(self) -> list[Text]:
        count, room = len(self.rows), max(self.room(), 2)
        at = self.selected if self.selected is not None and self.selected < count else 0
        if count <= room:
            return [self._drawn(index, len(self.rows[-1].key)) for index in range(count)]
        first = max(0, min(at - (room - 1) // 2, count - room + 1))
        shown = range(first, first + room - 1)
        lines = [self._drawn(index, len(self.rows[shown[-1]].key)) for index in shown]
        return [*lines, plain(" " + t("chat.place", place=at + 1, count=count), "dim")]

    def _chip_lines(self, width: int) -> list[Text]:
        lines: list[Text] = []
        at = 0
        for index in range(len(self.rows), len(self.rows) + len(self.chips)):
            chip = self._drawn(index)
            if not lines or lines[-1].cell_len + chip.cell_len > width:
                lines.append(Text())
            lines[-1].append_text(chip)
            at = len(lines) - 1 if index == self.selected else at
        if len(lines) <= CHIP_LINES:
            return lines
        first = max(0, min(at, len(lines) - CHIP_LINES + 1))
        more = plain(" " + t("chat.more_replies", count=len(self.chips)), "dim")
        return [*lines[first : first + CHIP_LINES - 1], more]

    def _drawn(self, index: int, key_width: int = 0) -> Text:
        item = self.rows[index] if index < len(self.rows) else self.chips[index - len(self.rows)]
        label = " ".join(item.label().splitlines())
        if item.key:
            drawn = Text.assemble(" ", (item.key.rjust(key_width), f"bold {ACCENT}"), " ", plain(label), " ")
        elif index < len(self.rows):
            drawn = plain(f" {label} ")
        else:
            drawn = Text.assemble((" ›", f"bold {ACCENT}"), " ", plain(label), " ")
        if index == self.selected:
            drawn.stylize(f"reverse bold {ACCENT}")
        drawn.stylize(Style(meta={"@click": f"pick({index})"}))
        return drawn
