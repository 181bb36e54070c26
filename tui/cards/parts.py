"""The small pieces that every card is made of."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence

from rich.console import Group, JustifyMethod, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from jinlin import core
from jinlin.data.messages import printable, t

# A card is worded when it is called, so that the chat can show it again in the other language.
Card = Callable[[], RenderableType]

NAMES_SHOWN = 12
CELL_WIDTH = 20
# Mid-tones, which read on light and dark backgrounds.
ACCENT = "#3b93d6"
CAUTION = "#c98214"
_GLYPHS = "■●▲★▼♠♥♣✚✖"
_COLOURS = ("#e0604f", "#3b93d6", "#2fa868", "#c98214", "#a673d9", "#1fa5a5", "#d665a8", "#8a9a2b", "#8a8fa3")


def plain(text: object, style: str = "") -> Text:
    """Text that is never read as markup or as terminal codes."""
    return Text(printable(text), style)


def percent(share: float) -> str:
    """A whole percentage that never rounds to all, or to nothing."""
    return "<1%" if 0 < share < 0.01 else f"{min(share, 0.99) if share < 1 else 1:.0%}"


def score_text(similarity: float) -> str:
    """Never rounded to a 0 or a 1 that it is not."""
    return f"{min(max(similarity, 0.001), 0.999) if 0 < similarity < 1 else similarity:.3f}"


def bar(share: float, width: int) -> str:
    whole, eighths = divmod(round(min(max(share, 0), 1) * width * 8), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths]).ljust(width)[:width]


def class_mark(index: int) -> tuple[str, str]:
    """A class's glyph and colour. The two cycles differ in length, so ninety classes stay distinct."""
    return _GLYPHS[index % len(_GLYPHS)], _COLOURS[index % len(_COLOURS)]


def label_mark(target: core.Target, label: str | None) -> Text:
    if label is None:
        return plain("—")
    glyph, colour = class_mark(target.code_of(label))
    return plain(f"{glyph} {target.title(label)}", colour)


def label_cell(target: core.Target, label: str | None) -> Text:
    return clipped(label_mark(target, label), 22)


def tally(target: core.Target, sizes: dict[str, int]) -> Text:
    """Labels with their numbers."""
    marks = [label_mark(target, label).append(f"\xa0×{size:,}", "dim") for label, size in sizes.items()]
    return Text("  ").join([*marks[:NAMES_SHOWN], *[plain("…")] * (len(marks) > NAMES_SHOWN)])


def clipped(text: Text, width: int = CELL_WIDTH) -> Text:
    text.plain = " ".join(text.plain.splitlines())
    text.truncate(width, overflow="ellipsis")
    return text


def grid(*headers: str, rows: Iterable[Sequence[RenderableType]] = (), right: Container[int] = ()) -> Table:
    """A borderless table, headed when any header is given. Its cells must be `Text`, never `str`."""
    table = Table(box=None, pad_edge=False, show_header=any(headers), header_style="dim")
    for place, header in enumerate(headers):
        justify: JustifyMethod = "right" if place in right else "left"
        table.add_column(plain(header), justify=justify, no_wrap=place in right, overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table


def bar_chart(rows: Iterable[tuple[Text, float, str]], heading: str = "") -> Table:
    """Each row is a name, a share and its figure. A coloured name gives its colour to the bar."""
    chart = grid(heading, "", "")
    for name, share, figure in rows:
        gauge = plain(bar(share, 20), str(name.style) or ACCENT)
        chart.add_row(clipped(name, 2 * CELL_WIDTH), gauge, plain(figure.rjust(4)))
    return chart


def more(count: int) -> list[Text]:
    """The line that ends a list that was cut short, if it was."""
    return [plain(t("word.more", count=count), "dim")] if count > 0 else []


def indented(lines: Iterable[RenderableType], cells: int = 2) -> Padding:
    return Padding(Group(*lines), (0, 0, 0, cells), expand=False)


def notes_card(notes: Iterable[core.Note]) -> Text:
    return Text("\n").join(plain(str(note), CAUTION) for note in notes)
