"""The panels of the what-if screen: where they sit, and what each is given to draw."""

from dataclasses import dataclass, field

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.events import Resize

from jinlin.core import Advice, OpenTable, Plane, Result, Track
from jinlin.data.messages import t
from jinlin.tui.screens.whatif.decision_map import DecisionMap
from jinlin.tui.screens.whatif.entry import Entry
from jinlin.tui.screens.whatif.job import Frame, FrameRequest
from jinlin.tui.screens.whatif.readouts import Headline, NearestRows, Shares, Suggestions
from jinlin.tui.screens.whatif.slider import Slider, Sliders
from jinlin.tui.screens.whatif.state import State

ROOMY = (110, 34)  # from this size the panels are boxed and spaced


@dataclass
class Known:
    """The newest results from the job. On a slow table, an old track or map stays until it is replaced."""

    start: Result
    order: list[int]  # the columns, most telling first
    frame: Frame | None = None
    tracks: dict[int, Track] = field(default_factory=dict)
    plane: Plane | None = None
    advice: Advice | None = None

    def learn(self, frame: Frame) -> None:
        self.frame, self.plane, self.advice = frame, frame.plane or self.plane, frame.advice or self.advice
        self.tracks.update(frame.tracks)

    def frame_for(self, state: State) -> Frame | None:
        return self.frame if self.frame and self.frame.request.state == state else None


class Board(Vertical):
    DEFAULT_CSS = """
    Board {
        padding: 0 1;
        Sliders, DecisionMap, Shares, NearestRows, Suggestions, Entry {
            border-top: solid $foreground 25%;
            border-title-color: $foreground;
        }
        Headline { height: 1; }
        Horizontal, NearestRows { height: 1fr; }
        DecisionMap { width: 1fr; height: 1fr; margin-right: 2; }
        #side { width: 35; }
        Sliders, Shares { box-sizing: content-box; height: 1; }
        Suggestions, Entry { box-sizing: content-box; height: 3; }
        &.roomy {
            Headline { padding: 1 2; height: 3; }
            DecisionMap { margin-right: 1; }
            #side { width: 46; }
            Sliders, DecisionMap, Shares, NearestRows, Suggestions, Entry {
                border: round $foreground 25%;
                padding: 0 1;
            }
        }
        &.wide #side { width: 58; }
        &.low Horizontal, &.narrow DecisionMap { display: none; }
        &.narrow #side { width: 1fr; }
        &.typing Suggestions { display: none; }
        &.typing Entry { display: block; }
    }
    """

    def __init__(self, opened: OpenTable) -> None:
        super().__init__()
        self._table = opened.table
        self.headline, self.sliders, self.map = Headline(opened), Sliders(), DecisionMap(opened.table)
        self.shares, self.rows, self.suggestions = Shares(opened), NearestRows(opened), Suggestions(opened)
        self.entry = Entry()
        self._sliders_in_view, self._rulers = 1, False

    def compose(self) -> ComposeResult:
        yield self.headline
        yield self.sliders
        yield Horizontal(self.map, Vertical(self.shares, self.rows, id="side"))
        yield self.suggestions
        yield self.entry

    def on_resize(self, event: Resize) -> None:
        (width, height), columns = event.size, len(self._table.columns)
        roomy = width >= ROOMY[0] and height >= ROOMY[1]
        self.set_class(roomy, "roomy").set_class(width < 60, "narrow").set_class(height < 17, "low")
        self.set_class(width >= 140, "wide")
        lines = max(height - 6, 1) if height < 17 else (height - 2) // 4
        self._sliders_in_view, self._rulers = min(columns, lines), roomy and 2 * columns <= lines
        self.sliders.styles.height = self._sliders_in_view * (1 + self._rulers)
        self.shares.styles.height = min(len(self._table.target.classes), max(height // 6, 2))

    def _in_view(self, selected: int) -> range:
        """Places in the order of the columns, with the selected one near the middle."""
        room = self._sliders_in_view
        first = max(min(selected - room // 2, len(self._table.columns) - room), 0)
        return range(first, first + room)

    def request(self, state: State, known: Known, selected: int) -> FrameRequest:
        columns = tuple(known.order[place] for place in self._in_view(selected))
        return FrameRequest(state, columns, self.map.plane_size(state.axes[1]))

    def wait(self) -> None:
        self.headline.paint([Text(t("whatif.working"), "dim")])

    def draw(self, state: State, known: Known, selected: int) -> None:
        frame, columns = known.frame, self._table.columns
        if frame is None:
            self.wait()
            return
        answer, start, current = frame.answer, known.start, known.frame_for(state)
        advice = current and current.advice
        self.headline.show(start, answer, busy=not (current and current.plane))
        places = self._in_view(selected)
        part = t("whatif.columns_part", first=places[0] + 1, last=places[-1] + 1, count=len(columns))
        self.sliders.head(Text(t("whatif.columns") if len(places) == len(columns) else part))
        tracks, locked, focus = known.tracks, state.locked, known.order[selected]
        sliders = [
            Slider(columns[at], state.case[at], start.case[at], tracks.get(at), at in locked, at == focus)
            for at in known.order[places.start : places.stop]
        ]
        self.sliders.show(sliders, self._table.target.code_of(answer.voted), self._rulers)
        self.shares.show(start, answer, frame.request.state.options.classic, frame.k)
        self.rows.show(answer, known.order)
        self.suggestions.show(frame.goal, known.advice, fresh=advice is not None)
        if known.plane:
            ways = [way.case for way in advice.suggestions] if advice else []
            self.map.show(known.plane, answer, start.case, ways)
