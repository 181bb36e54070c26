"""Text fitted to terminal cells. Labels and headers can be wide, and can hold line breaks and tabs."""

from collections.abc import Iterable, Sequence

from rich.cells import cell_len, set_cell_size

from jinlin.data.messages import printable

BLANKS = str.maketrans("\n\t", "  ")


def elided(text: str, width: int) -> str:
    """On one line and at most that many cells wide."""
    text = printable(text).translate(BLANKS)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fitted(text: str, width: int, right: bool = False) -> str:
    """On one line and exactly that many cells wide."""
    text = elided(text, width)
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def widest(texts: Iterable[str], limit: int) -> int:
    return min(max(map(cell_len, texts), default=0), limit)


def ruler(labels: Sequence[tuple[int, str]], width: int, fill: str = " ") -> str:
    """Labels centred on their places. One that would touch an earlier one is left out."""
    placed: list[tuple[int, int, str]] = []
    for place, label in labels:
        size = cell_len(label)
        left = max(min(place - size // 2, width - size), 0)
        if size <= width and all(left > end or left + size < begin for begin, end, _ in placed):
            placed.append((left, left + size, label))
    line = ""
    for left, _, label in [*sorted(placed), (width, width, "")]:
        line += fill * (left - cell_len(line)) + label
    return line
