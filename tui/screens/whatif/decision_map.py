"""Two columns as a map: the class of every point, the rows, the neighbours, the case and its start."""

from functools import lru_cache

import numpy as np
from rich.segment import Segment
from rich.text import Text

from jinlin.core import Case, Column, Kind, Plane, Result, Scale, Table, grid_of, sampled_rows
from jinlin.data.messages import t
from jinlin.tui.cards.tables.whatif import short_text
from jinlin.tui.screens.whatif.palette import BOLD, DIM, KEY, NOW, START, THUMB, WASHES, Cell, Palette
from jinlin.tui.screens.whatif.panel import Line, Panel, joined
from jinlin.tui.screens.whatif.text import elided, fitted, ruler, widest

LABEL_WIDTH = 9  # the most for the labels of the vertical axis
TALL = 18  # from this height the horizontal axis has a line of its own for its labels
CELLS_PER_ROW = 6  # more rows than this allows would hide the regions
CONFIDENCES = (0.6, 0.75, 0.9)  # from each of these, a region's colour is a step stronger
# Multiples of these spread evenly over a square, which keeps the rows of one category apart.
SCATTER = np.array([[0.7549], [0.5698]])

Mark = tuple[int, int, Cell]  # x, y and what is drawn there


class DecisionMap(Panel):
    """Each line of text shows two rows of the plane, as half blocks where their classes differ."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table, self._sample = table, sampled_rows(table)
        # Kept between frames: moving the case along an axis leaves all but the marks as they were.
        self._backdrop = lru_cache(1)(self._regions_and_rows)
        self._y_ticks = lru_cache(2)(self._vertical_ticks)

    def plane_size(self, y: int) -> tuple[int, int]:
        """Slots across and up, with column y on the vertical axis."""
        return max(self.size.width - self._margin(y) - 2, 2), 2 * self._height

    @property
    def _height(self) -> int:
        return max(self.size.height - (3 if self.size.height >= TALL else 2), 1)

    def _vertical_ticks(self, y: int, height: int) -> dict[int, str]:
        if len(self._table.columns) == 1:
            return {}
        ticks = _ticks(Scale(self._table.columns[y], 2 * height), height // 7, LABEL_WIDTH)
        return {slot // 2: label for slot, label in ticks}

    def _margin(self, y: int) -> int:
        return widest(self._y_ticks(y, self._height).values(), LABEL_WIDTH)

    def show(self, plane: Plane, answer: Result, start: Case, suggestions: list[Case]) -> None:
        if plane.winners.shape[::-1] != self.plane_size(plane.y):
            return  # computed before a resize; one of the new size is on the way
        columns = self._table.columns
        room = self.size.width // 2 - 7
        heading = Text.assemble(("X", KEY), f" {elided(columns[plane.x].title, room)} →")
        if plane.x != plane.y:
            heading += Text.assemble(("  Y", KEY), f" {elided(columns[plane.y].title, room)} ↑")
        self.head(heading)

        cells, plain_lines = self._backdrop(plane, self.palette)
        marked: dict[int, list[Cell]] = {}
        for x, y, (glyph, style) in self._marks(plane, answer, start, suggestions):
            marked.setdefault(y, list(cells[y]))[x] = (glyph, cells[y][x][1].background_style + style)
        ticks, margin = self._y_ticks(plane.y, len(cells)), self._margin(plane.y)
        lines: list[Text | Line] = []
        for y in reversed(range(len(cells))):
            edge = fitted(ticks.get(y, ""), margin, right=True) + (" ┤" if y in ticks else " │")
            lines.append([Segment(edge, DIM), *(joined(marked[y]) if y in marked else plain_lines[y])])
        lines += (Text(" " * (margin + 1) + line, "dim") for line in self._horizontal_axis(plane))
        self.paint([*lines, self._legend(answer, plane, margin + 2)])

    def _horizontal_axis(self, plane: Plane) -> list[str]:
        column, width = self._table.columns[plane.x], plane.winners.shape[1]
        limit = 12 if column.is_number else max(width // len(column.choices) - 3, 6)
        ticks = _ticks(Scale(column, width), width // 18, limit)
        if self.size.height < TALL:
            return ["└" + ruler([(slot, f" {label} ") for slot, label in ticks], width, "─")]
        return ["└" + ruler([(slot, "┬") for slot, _ in ticks], width, "─"), " " + ruler(ticks, width)]

    def _rows(self, plane: Plane) -> np.ndarray:
        return self._sample[: plane.winners.size // 2 // CELLS_PER_ROW]

    def _regions_and_rows(self, plane: Plane, palette: Palette) -> tuple[list[list[Cell]], list[Line]]:
        washes = np.take(WASHES, np.digitize(plane.confidence[::2], CONFIDENCES))
        lines = zip(plane.winners[::2].tolist(), plane.winners[1::2].tolist(), washes.tolist(), strict=True)
        cells = [list(map(palette.region, *line)) for line in lines]
        table, rows = self._table, self._rows(plane)
        places = self._places(plane, table.cells[rows], table.target.codes[rows], table.row_numbers[rows])
        for x, y, label in places:
            cells[y][x] = palette.row(label, cells[y][x][1])
        return cells, list(map(joined, cells))

    def _places(
        self, plane: Plane, cells: np.ndarray, labels: np.ndarray, rows: np.ndarray
    ) -> list[tuple[int, int, int]]:
        """(x, y, label) of the points that have both values. With one column, each class gets a level."""
        (height, width), table = plane.winners.shape, self._table
        known = ~np.isnan(cells[:, [plane.x, plane.y]]).any(axis=1)
        cells, labels = cells[known], labels[known]
        across, up = ((rows[known] * SCATTER + 0.5) % 1 - 0.5) * 0.8
        xs = Scale(table.columns[plane.x], width).slots_of(cells[:, plane.x], across)
        if plane.x == plane.y:
            ys = Scale(Column("", Kind.CATEGORY, table.target.classes), height).slots_of(labels, up)
        else:
            ys = Scale(table.columns[plane.y], height).slots_of(cells[:, plane.y], up)
        return list(zip(xs.tolist(), (ys // 2).tolist(), labels.tolist(), strict=True))

    def _marks(self, plane: Plane, answer: Result, start: Case, suggestions: list[Case]) -> list[Mark]:
        """Later marks cover earlier ones."""
        table, palette, points = self._table, self.palette, []
        for near in reversed(answer.neighbours):
            label = table.target.code_of(near.label)
            points.append((near.case, label, near.row, palette.neighbour(label)))
        numbered = [(case, (str(place), BOLD)) for place, case in enumerate(suggestions, 1)]
        for case, look in (*numbered[::-1], (start, (START, BOLD)), (answer.case, (NOW, THUMB))):
            points.append((case, table.target.code_of(answer.label), 0, look))
        points = [point for point in points if None not in (point[0][plane.x], point[0][plane.y])]
        if not points:
            return []
        cases, labels, rows, looks = zip(*points, strict=True)
        cells = np.array([table.encode(case) for case in cases])
        places = self._places(plane, cells, np.array(labels), np.array(rows))
        return [(x, y, look) for (x, y, _), look in zip(places, looks, strict=True)]

    def _legend(self, answer: Result, plane: Plane, indent: int) -> Text:
        label = self._table.target.code_of(answer.label)
        near, row = self.palette.neighbour(label), self.palette.row(label)
        looks = {"now": (NOW, THUMB), "start": (START, BOLD), "nearest": near, "rows": row}
        titles = {name: " " + t(f"whatif.legend_{name}") for name in looks}
        legend = Text("  ").join(Text.assemble(look, (titles[name], "dim")) for name, look in looks.items())
        drawn, rows = len(self._rows(plane)), len(self._table)
        longer = legend + Text(t("whatif.legend_sample", drawn=drawn, rows=rows), "dim")
        if drawn < rows and longer.cell_len <= self.size.width:
            legend = longer
        legend.pad_left(max(min(indent, self.size.width - legend.cell_len), 0))
        return legend


def _ticks(scale: Scale, count: int, limit: int) -> list[tuple[int, str]]:
    """The categories, or at least `count` round values, with labels up to `limit` cells wide."""
    column = scale.column
    cells = grid_of(column, max(count, 2), (2, 5)).values()
    cells = cells[:: len(cells) // scale.slots + 1]
    labels = [short_text(column, cell) for cell in cells]
    if column.is_number and widest(labels, limit + 1) > limit:
        labels = [f"{cell:.3g}".replace(".", column.notation.mark) for cell in cells]
    slots = scale.slots_of(cells).tolist()
    return [(slot, elided(label, limit)) for slot, label in zip(slots, labels, strict=True)]
