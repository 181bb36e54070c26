"""Choosing a file or a folder: a list that narrows as a name or a path is typed."""

import os
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from jinlin.core import is_address
from jinlin.data.messages import t
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.talk import title_card
from jinlin.tui.dialogue.session import Words, words
from jinlin.tui.dialogue.understanding.paths import as_path, complete_path, is_folder, last_name
from jinlin.tui.widgets.keyed import HELP, LANGUAGE, Key, KeyBar, KeyedScreen
from jinlin.tui.widgets.prompt import Prompt
from jinlin.tui.widgets.replies import Item, Replies

_LINES_AROUND_LIST = 6


class PickerScreen(KeyedScreen[str | None]):
    DEFAULT_CSS = """
    PickerScreen { overflow: hidden; }
    PickerScreen #place { height: 1; padding: 0 1; }
    PickerScreen Replies { height: 1fr; padding: 0 1; }
    """
    HELP_TEXT = "help.picker"
    KEYS = (
        HELP,
        Key("up", "move(-1)", "key.pick_move", "↑↓"),
        Key("down", "move(1)", ""),
        Key("pageup", "move(-10)", ""),
        Key("pagedown", "move(10)", ""),
        Key("enter,tab", "choose", "key.pick_choose"),
        Key("left,backspace", "parent", "key.pick_parent", "←"),
        LANGUAGE,
        Key("escape", "dismiss(None)", "key.pick_cancel"),
    )

    def __init__(self, question: Words, folders: bool, start: Path) -> None:
        super().__init__()
        self.question, self.folders = question, folders
        self.folder = start
        self.paths: list[str] = []
        self.listed_for: str | None = None
        self.title_bar, self.place = Static(classes="title"), Static(id="place")
        self.entries = Replies(lambda: self.size.height - _LINES_AROUND_LIST)
        self.prompt = Prompt(self._take_key, lambda text: self.prompt.fill(text.partition("\n")[0]))

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self.place, self.entries, self.prompt, KeyBar())

    def on_mount(self) -> None:
        self.reword()

    def reword(self) -> None:
        self.title_bar.update(title_card([self.question()]))
        self.prompt.placeholder = t("chat.pick_placeholder")
        self._list()

    def on_input_changed(self) -> None:
        if self.prompt.value != self.listed_for:
            self._list()

    def on_replies_clicked(self) -> None:
        self.action_choose()

    def action_move(self, by: int) -> None:
        self.entries.step(by)

    def action_parent(self) -> None:
        self._enter(self.folder.parent)

    def action_choose(self) -> None:
        if self.entries.selected is None:
            return
        path = self.paths[self.entries.selected]
        if path.endswith(os.sep):
            self._enter(Path(path))
        elif self.is_current:
            self.dismiss(path)

    def _take_key(self, event: events.Key) -> bool:
        if event.key in ("enter", "tab"):
            self.on_input_changed()  # the message itself may still be on its way
            self.action_choose()
        elif event.key in ("left", "backspace") and not self.prompt.value:
            self.action_parent()
        else:
            return False
        return True

    def _enter(self, folder: Path) -> None:
        self.folder, self.prompt.value = folder.resolve(), ""
        self._list()

    def _list(self) -> None:
        """A path that ends in a separator is entered, and any other is chosen."""
        self.listed_for = typed = self.prompt.value
        wanted = as_path(typed) if is_address(typed) else os.path.join(self.folder, as_path(typed))  # noqa: PTH118
        first: dict[str, Words] = {}
        if is_address(wanted):
            first[wanted] = typed.strip
        elif self.folders and wanted.endswith(os.sep) and is_folder(wanted):
            first[wanted.rstrip(os.sep) or wanted] = words("chat.pick_here")
        if not typed or typed == "..":
            first[f"{self.folder.parent}{os.sep}"] = f"..{os.sep}".strip
        found = sorted(complete_path(wanted), key=lambda path: path.rstrip(os.sep) != wanted)
        self.paths = [*first, *found]
        labels = [*first.values(), *(last_name(path).__str__ for path in found)]
        skip_parent = not typed and not self.folders and bool(found)
        self.entries.offer(list(map(Item, labels)), selected=int(skip_parent))
        place, room = str(self.folder), max(self.app.size.width - 3, 10)
        shown = plain(place if len(place) <= room // 2 else f"…{place[-room // 2 :]}", "bold")
        self.place.update(shown.append("" if self.paths else f"  {t('chat.pick_none')}", "dim"))
