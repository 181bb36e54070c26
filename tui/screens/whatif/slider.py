"""One slider for each column. Its track shows the class that every value would give."""

from dataclasses import dataclass
from itertools import repeat

import numpy as np
from rich.cells import cell_len
from rich.text import Text

from jinlin.core import Column, Scale, Track, Value, stops_of
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION
from jinlin.tui.cards.tables.reading import bare_text, value_text
from jinlin.tui.cards.tables.whatif import short_text
from jinlin.tui.screens.whatif.palette import BOLD, KEY, NOW, START, THUMB
from jinlin.tui.screens.whatif.panel import Panel, joined
from jinlin.tui.screens.whatif.text import elided, fitted, ruler, widest

_NAMED_BAND = 8  # cells; a category's band shows its name from this width


@dataclass(frozen=True)
class Slider:
    column: Column
    value: Value
    start: Value
    track: Track | None
    locked: bool
    selected: bool


class Sliders(Panel):
    def show(self, sliders: list[Slider], winner: int, rulers: bool) -> None:
        """With `rulers`, each slider takes a second line for its scale."""
        width = self.size.width
        title_width = widest((slider.column.title for slider in sliders), width // 5)
        value_width = widest((text for slider in sliders for text in _value_texts(slider)), width // 4)
        note_width = min(width * 3 // 8, 46) if width >= 60 else 0
        indent = title_width + value_width + 6
        track_width = max(width - indent - note_width - 1, 2)
        lines = []
        for slider in sliders:
            line = Text.assemble(
                ("▸ " if slider.selected else "  ", KEY),
                (fitted(slider.column.title, title_width + 2), KEY if slider.selected else ""),
                (fitted(_value_texts(slider)[0], value_width, right=True), "bold" if slider.selected else ""),
                "  ",
                self._track(slider, Scale(slider.column, track_width)),
                " ",
                _note(slider, winner, note_width),
            )
            lines.append(line)
            if rulers:
                lines.append(Text(" " * indent + _scale(slider, winner, track_width), "dim"))
        self.paint(lines)

    def _track(self, slider: Slider, scale: Scale) -> Text:
        column, track = slider.column, slider.track
        if track is None:
            return Text("┈" * scale.slots, "dim")
        if not column.is_number and scale.slots >= _NAMED_BAND * len(column.choices):
            return self._named_bands(slider, track, scale)
        winners = track.winners[np.abs(scale.cells()[:, None] - track.cells).argmin(axis=1)].tolist()
        cells = list(map(self.palette.track, winners, repeat(slider.selected)))
        thumb = (NOW, THUMB if slider.selected else BOLD)
        for value, look in ((slider.start, (START, BOLD)), (slider.value, thumb)):
            if value is not None:
                cells[scale.slots_of(column.encode(value))] = look
        return Text.assemble(*((run.text, run.style or "") for run in joined(cells)))

    def _named_bands(self, slider: Slider, track: Track, scale: Scale) -> Text:
        bands = Text()
        widths = np.bincount(scale.cells().astype(int)).tolist()
        for choice, winner, width in zip(slider.column.choices, track.winners.tolist(), widths, strict=True):
            glyph, style = self.palette.track(winner, slider.selected)
            name = f" {glyph} {elided(choice, width - 4)} "
            bands.append(name, style + THUMB if choice == slider.value else style)
            bands.append(" " * (width - cell_len(name)))
        return bands


def _value_texts(slider: Slider) -> list[str]:
    """The value's text, then the longest that keys can make it, so that the track keeps still."""
    column = slider.column
    stops = stops_of(column).tolist()
    ends = column.choices or [*stops[:2], *stops[-2:]]
    return [value_text(column, value) for value in (slider.value, slider.start, *ends)]


def _turns(slider: Slider, winner: int) -> list[float]:
    cell = slider.column.encode(slider.value)
    return slider.track.turns(cell, winner) if slider.track and slider.column.is_number else []


def _note(slider: Slider, winner: int, width: int) -> Text:
    """As many remarks as fit, the most needed first."""
    column, remarks = slider.column, []
    if slider.locked:
        remarks.append((t("whatif.locked"), f"bold {CAUTION}"))
    if slider.track and (slider.track.winners == winner).all():
        remarks.append((t("whatif.no_effect"), "dim"))
    elif turns := _turns(slider, winner):
        places = [bare_text(column, turn) for turn in turns]
        remarks.append((t(f"whatif.turns_{len(places)}", first=places[0], last=places[-1]), ""))
    if slider.value != slider.start:
        remarks.append((t("whatif.was", value=bare_text(column, slider.start)), "dim"))
    note = Text()
    for remark, style in remarks:
        if not note or note.cell_len + cell_len(remark) + 3 <= width:
            note.append(" · " if note else " ", "dim").append(elided(remark, width), style)
    return note


def _scale(slider: Slider, winner: int, width: int) -> str:
    column = slider.column
    if not column.is_number:
        return ""
    scale = Scale(column, width)
    cells = [*_turns(slider, winner), column.low, column.high]
    return ruler([(int(scale.slots_of(cell)), short_text(column, cell)) for cell in cells], width)
