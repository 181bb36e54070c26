"""Two columns as a map: the class of every point, the rows, the neighbours, the case and its start."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from jinlin.core.tables.answer import Answer
from jinlin.core.tables.schema import Case, Column, Table
from jinlin.core.tables.whatif_grid import grid_of
from jinlin.core.tables.whatif_views import Plane, Scale, sampled_rows
from jinlin.tui.cards.language import t
from jinlin.tui.cards.parts import class_mark
from jinlin.tui.cards.table import column_title
from jinlin.tui.cards.whatif import short_text
from jinlin.tui.widgets.whatif_panel import KEY, NOW, START, Panel, fitted, ruler, texture, tinted, widest

MARGIN = 8  # cells for the labels of the upright axis
FOOT = 3  # lines for the level axis, its labels and the legend
MOST_VOTES = 1_800  # a larger map shares each vote among neighbouring cells
CELLS_PER_ROW = 7  # more rows than this allows would hide the regions
_DIM, _BOLD, _STANDOUT = Style(dim=True), Style(bold=True), Style(bold=True, reverse=True)

Cell = tuple[str, Style]


@dataclass(frozen=True)
class Marks:
    answer: Answer
    start: Case
    suggestions: tuple[Case, ...]


class DecisionMap(Panel):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self._table, self._sample = table, sampled_rows(table)
        self._backdrop: tuple[object, list[list[Cell]]] = (None, [])

    @property
    def plot_size(self) -> tuple[int, int]:
        return max(self.size.width - MARGIN - 1, 2), max(self.size.height - FOOT, 2)

    @property
    def votes_size(self) -> tuple[int, int]:
        """How many votes to take across and up. Cells are tall, so it thins the columns first."""
        width, height = self.plot_size
        if width * height > MOST_VOTES:
            width = (width + 1) // 2
        thinning = max(width * height / MOST_VOTES, 1) ** 0.5
        return max(round(width / thinning), 2), max(round(height / thinning), 2)

    def show(self, plane: Plane, marks: Marks) -> None:
        columns = self._table.columns
        across, up = columns[plane.x], columns[plane.y]
        heading = Text.assemble(("X", KEY), " ", fitted(column_title(across), 14).rstrip(), " →")
        if plane.x != plane.y:
            heading += Text.assemble("  ", ("Y", KEY), " ", fitted(column_title(up), 14).rstrip(), " ↑")
        self.head(heading)

        width, height = self.plot_size
        cells = [list(line) for line in self._regions_and_rows(plane)]
        self._mark(cells, plane, marks)
        y_ticks = dict(_ticks(Scale(up, height), 2, MARGIN - 1)) if plane.x != plane.y else {}
        lines: list[Text | list[Segment]] = []
        for y in reversed(range(height)):
            edge = fitted(y_ticks.get(y, ""), MARGIN - 1, right=True) + (" ┤" if y in y_ticks else " │")
            runs = groupby(cells[y], key=lambda cell: cell[1])
            painted = (Segment("".join(glyph for glyph, _ in run), style) for style, run in runs)
            lines.append([Segment(edge, _DIM), *painted])
        x_ticks = _ticks(Scale(across, width), 9, 12)
        places = dict(x_ticks)
        lines.append(Text(" " * MARGIN + "└" + "".join("─┬"[x in places] for x in range(width)), "dim"))
        lines.append(Text(" " * (MARGIN + 1) + ruler(x_ticks, width), "dim"))
        self.paint([*lines, self._legend(marks)])

    @property
    def _rows(self) -> np.ndarray:
        width, height = self.plot_size
        return self._sample[: width * height // CELLS_PER_ROW]

    def _regions_and_rows(self, plane: Plane) -> list[list[Cell]]:
        """Kept between frames: moving the case along an axis leaves all of this as it was."""
        (width, height), ground = self.plot_size, self.ground
        if self._backdrop[0] != (key := (plane, width, height, ground)):
            up, across = plane.winners.shape
            slots = np.ix_(np.arange(height) * up // height, np.arange(width) * across // width)
            winners = plane.winners[slots].tolist()
            # Three shades: the surer the vote, the stronger the wash.
            washes = np.array([0.09, 0.15, 0.22])[np.digitize(plane.confidence[slots], (0.65, 0.85))].tolist()
            looks = {
                (winner, wash): (texture(winner), tinted(ground, winner, wash + 0.17, wash))
                for winner in np.unique(plane.winners).tolist()
                for wash in (0.09, 0.15, 0.22)
            }
            cells = [
                [looks[look] for look in zip(*line, strict=True)]
                for line in zip(winners, washes, strict=True)
            ]
            rows = self._rows
            for x, y, label in self._places(plane, self._table.cells[rows], self._table.labels[rows]):
                cells[y][x] = (class_mark(label)[0], tinted(ground, winners[y][x], 0.85, washes[y][x], label))
            self._backdrop = (key, cells)
        return self._backdrop[1]

    def _places(self, plane: Plane, cells: np.ndarray, labels: np.ndarray) -> list[tuple[int, int, int]]:
        """(x, y, label) of the points that have both values. With one column, each class gets a level."""
        (width, height), table = self.plot_size, self._table
        known = ~np.isnan(cells[:, [plane.x, plane.y]]).any(axis=1)
        cells, labels = cells[known], labels[known]
        xs = Scale(table.columns[plane.x], width).slots_of(cells[:, plane.x])
        if plane.x == plane.y:
            ys = Scale(Column("", table.classes), height).slots_of(labels)
        else:
            ys = Scale(table.columns[plane.y], height).slots_of(cells[:, plane.y])
        return list(zip(xs.tolist(), ys.tolist(), labels.tolist(), strict=True))

    def _mark(self, cells: list[list[Cell]], plane: Plane, marks: Marks) -> None:
        table, answer = self._table, marks.answer

        def put(case: Case, label: str, glyph: str, style: Style) -> None:
            for x, y, _ in self._places(
                plane, table.encode(case)[None], np.array([table.classes.index(label)])
            ):
                cells[y][x] = (glyph, style)

        for neighbour in reversed(answer.neighbours):
            glyph, colour = class_mark(table.classes.index(neighbour.label))
            put(neighbour.case, neighbour.label, glyph, Style.parse(f"reverse {colour}"))
        for place, case in reversed(list(enumerate(marks.suggestions, 1))):
            put(case, answer.label, str(place), _BOLD)
        put(marks.start, answer.label, START, _BOLD)
        put(answer.case, answer.label, NOW, _STANDOUT)

    def _legend(self, marks: Marks) -> Text:
        glyph, colour = class_mark(self._table.classes.index(marks.answer.label))
        drawn, rows = len(self._rows), len(self._table.labels)
        entries = [
            Text.assemble((NOW, _STANDOUT), (" " + t("whatif.legend_now"), _DIM)),
            Text.assemble((START, _BOLD), (" " + t("whatif.legend_start"), _DIM)),
            Text.assemble((glyph, f"reverse {colour}"), (" " + t("whatif.legend_nearest"), _DIM)),
            Text.assemble((glyph, colour), (" " + t("whatif.legend_rows"), _DIM)),
        ]
        legend = Text("  ").join(entries)
        sample = t("whatif.legend_sample", drawn=drawn, rows=rows)
        if drawn < rows and (longer := legend + Text(sample, "dim")).cell_len <= self.size.width:
            legend = longer
        legend.pad_left(max(min(MARGIN + 1, self.size.width - legend.cell_len), 0))
        return legend


def _ticks(axis: Scale, spacing: int, limit: int) -> list[tuple[int, str]]:
    """Round values, or the categories, at least `spacing` slots apart where they can be."""
    column = axis.column
    cells = grid_of(column, max(axis.slots // (2 * spacing), 2), (2, 5)).values()
    labels = [short_text(column, cell) for cell in cells]
    if not column.choices and widest(labels, 99) > limit:
        labels = [f"{cell:.3g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-") for cell in cells]
    if column.choices and spacing > 2:
        limit = max(min(limit, axis.slots // len(cells) - 1), 4)
    return [
        (slot, fitted(label, limit).rstrip())
        for slot, label in zip(axis.slots_of(cells).tolist(), labels, strict=True)
    ]
