"""How the classes look on the what-if screen. Each differs in shape as well as in colour."""

from functools import cache

from rich.color import Color as Ink
from rich.style import Style
from textual.color import Color

from jinlin.tui.cards.parts import ACCENT, class_mark

Cell = tuple[str, Style]

NOW, START = "◆", "◇"
KEY = f"bold {ACCENT}"
BOLD, DIM, THUMB = Style(bold=True), Style(dim=True), Style(bold=True, reverse=True)
WASHES = (0.15, 0.18, 0.21, 0.24)  # of a region, from the least sure vote to the surest
_HATCHING = "·/\\-:|~=^'"
_HOLLOW = str.maketrans("■●▲★▼♠♥♣✚✖", "□○△☆▽♤♡♧+×")


class Palette:
    """The classes' colours, mixed with one theme's background."""

    def __init__(self, ground: Color) -> None:
        self._ground = ground
        # One object for each look, since styles are slow to build and to compare.
        self.region, self.row = cache(self._region), cache(self._row)
        self.neighbour, self.track = cache(self._neighbour), cache(self._track)

    def _tint(self, label: int, strength: float) -> Ink:
        return self._ground.blend(Color.parse(class_mark(label)[1]), strength).rich_color

    def _region(self, lower: int, upper: int, wash: float) -> Cell:
        """A cell of the map, by the classes that win in its two halves."""
        if lower != upper:
            return "▀", Style.from_color(self._tint(upper, wash), self._tint(lower, wash))
        hatching = _HATCHING[lower % len(_HATCHING)]
        return hatching, Style.from_color(self._tint(lower, wash + 0.13), self._tint(lower, wash))

    def _row(self, label: int, region: Style = DIM) -> Cell:
        glyph = class_mark(label)[0].translate(_HOLLOW)
        return glyph, Style.from_color(self._tint(label, 0.8), region.bgcolor)

    def _neighbour(self, label: int) -> Cell:
        glyph, colour = class_mark(label)
        return glyph, Style.from_color(Color.parse(colour).blend(self._ground.inverse, 0.25).rich_color)

    def _track(self, label: int, selected: bool) -> Cell:
        return class_mark(label)[0], Style.from_color(self._tint(label, 1.0 if selected else 0.7))

    def swatch(self, label: int) -> list[Cell]:
        """The class's mark between two cells of its region."""
        hatching, region = self.region(label, label, WASHES[-1])
        edge = (hatching, Style.from_color(self._tint(label, 0.6), region.bgcolor))
        return [edge, (class_mark(label)[0], Style.from_color(self._tint(label, 1.0), region.bgcolor)), edge]


palette_on = cache(Palette)
