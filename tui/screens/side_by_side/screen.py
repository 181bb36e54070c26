"""Two articles side by side, with their copied passages or shared words marked."""

from dataclasses import dataclass, replace

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.widgets import Static

from jinlin.core import Comparison
from jinlin.tui.screens.side_by_side.marks import Marks, PassageMarks, WordMarks, heading
from jinlin.tui.screens.side_by_side.text_pane import TextPane
from jinlin.tui.widgets.keyed import HELP, LANGUAGE, Key, KeyBar, KeyedScreen


class SideBySideScreen(KeyedScreen[None]):
    DEFAULT_CSS = "SideBySideScreen #heading { height: 2; padding: 0 1; }"
    HELP_TEXT = "side.help"
    KEYS = (
        Key("right", "jump(1)", "side.key_jump", "←→"),
        Key("left", "jump(-1)", ""),
        Key("tab,shift+tab", "switch", "side.key_switch"),
        Key("down", "scroll(1)", "side.key_scroll", "↑↓"),
        Key("up", "scroll(-1)", ""),
        Key("enter", "next_place", "side.key_place"),
        Key("p,P", "pick", "side.key_pane"),
        Key("pagedown,space", "page(1)", "side.key_page", "PgUp PgDn", shown=False),
        Key("pageup", "page(-1)", ""),
        Key("home", "edge(0)", "side.key_ends", "Home End", shown=False),
        Key("end", "edge(1)", ""),
        HELP,
        replace(LANGUAGE, shown=False),
        Key("escape", "dismiss", "side.key_back"),
    )

    @dataclass
    class Found(Message, bubble=False):
        marks: Marks

    def __init__(self, comparison: Comparison) -> None:
        super().__init__()
        self._comparison = comparison
        self.panes = [TextPane(article.name, article.text) for article in (comparison.a, comparison.b)]
        self._found: list[Marks | None] = [None, None]  # passages, then words; None while being sought
        self._shown = 0
        self._moving = self.panes  # both, or the one that was picked

    @property
    def marks(self) -> Marks | None:
        return self._found[self._shown]

    def compose(self) -> ComposeResult:
        yield Static(id="heading")
        yield Horizontal(*self.panes)
        yield KeyBar()

    def on_mount(self) -> None:
        self.reword()
        self.run_worker(self._find, thread=True)

    def _find(self) -> None:
        """In very long articles this takes seconds, during which the texts can already be read."""
        for kind in (PassageMarks, WordMarks):
            if not self.post_message(self.Found(kind(self._comparison))):
                return  # the screen has closed

    def on_side_by_side_screen_found(self, message: Found) -> None:
        arrived = self._found.index(None)
        self._found[arrived] = message.marks
        if not arrived and not message.marks.count:
            self._shown = 1
        if arrived == self._shown:
            self._mark()
        self.reword()

    def reword(self) -> None:
        self.query_one("#heading", Static).update(heading(self._comparison, self._found, self._shown))
        self.query_one(KeyBar).refresh()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next_place" or (isinstance(self.marks, WordMarks) and self.marks.count > 0)

    def action_jump(self, step: int) -> None:
        if self.marks and self.marks.count:
            self.marks.index = (self.marks.index + step) % self.marks.count
            self._mark()
            self.reword()

    def action_switch(self) -> None:
        self._shown = 1 - self._shown
        self._mark()
        self.reword()

    def action_next_place(self) -> None:
        for pane in self._moving:
            pane.next_place()

    def action_pick(self) -> None:
        choices = [self.panes, *([pane] for pane in self.panes)]
        self._moving = choices[(choices.index(self._moving) + 1) % len(choices)]
        for pane in self.panes:
            pane.set_class(self._moving == [pane], "picked")

    def action_scroll(self, lines: int) -> None:
        for pane in self._moving:
            pane.scroll_lines(lines)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * max(self.panes[0].size.height - 1, 1))

    def action_edge(self, end: int) -> None:
        for pane in self._moving:
            pane.scroll_to_offset(end * len(pane.text))

    def _mark(self) -> None:
        marks = self.marks
        for side, pane in enumerate(self.panes):
            if marks and marks.count:
                pane.mark(marks.spans[side], marks.current(side))
            else:
                pane.mark((), ())
