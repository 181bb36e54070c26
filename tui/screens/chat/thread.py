"""The conversation on a thread of its own, so that its work never freezes the screen."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any

from textual.message import Message
from textual.screen import Screen

from jinlin import core
from jinlin.core import Cancelled, Options, is_address
from jinlin.tui.cards.parts import Card, plain
from jinlin.tui.cards.talk import shortened
from jinlin.tui.dialogue.conversation import Conversation
from jinlin.tui.dialogue.session import Session, Words
from jinlin.tui.dialogue.step import Step

SECONDS_TO_TIDY_UP = 3


@dataclass
class Said(Message):
    card: Card
    speaker: str = "answer"


@dataclass
class TurnEnded(Message):
    step: Step
    commands: list[str]
    ended: bool


@dataclass
class Visit(Message):
    """A view to open. The conversation waits for its result."""

    screen: Callable[[], Screen[Any]]
    result: Future[Any]


class ChatThread:
    """It only posts messages; the screen's handlers alone touch widgets."""

    def __init__(self, screen: Screen[Any], options: Options) -> None:
        self.screen, self.post = screen, screen.post_message
        self.conversation = Conversation(Session(self._show, self._report, self, options))
        self.stage = ("working", 0, 0)
        self._turns: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._unposted: list[Said] = []
        self._last_folder = Path()
        self._cancelled = Event()
        self._visit: Future[Any] = Future()
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def take_turn(self, work: Callable[[], None], echo: Words | None = None) -> None:
        """`echo` is logged only once the turn has an effect, so a visit to a screen leaves no trace."""

        def turn() -> None:
            step = self.conversation.step
            asked = [Said(step.prompt, "question")] if step.parent or not step.numbered else []
            self._unposted = [*asked, Said(lambda: plain(shortened(echo())), "user")] if echo else []
            work()
            if self.conversation.step is not step:
                self._post_echo()

        self._turns.put(turn)

    def cancel(self) -> int:
        """Stops the turn under way and drops those typed ahead, whose number it returns."""
        self._cancelled.set()
        dropped = 0
        with suppress(Empty):
            while self._turns.get_nowait():
                dropped += 1
        return dropped

    def close(self) -> None:
        """Gives the work a moment to stop its processes and remove its drafts."""
        self.cancel()
        self._visit.cancel()
        self._turns.put(None)
        self._thread.join(SECONDS_TO_TIDY_UP)

    def pick(self, question: Words, folders: bool) -> str | None:
        from jinlin.tui.screens.picker import PickerScreen

        path = self._result_of(lambda: PickerScreen(question, folders, self._last_folder.resolve()))
        if path and not is_address(path):
            self._last_folder = Path(path).parent
        return path

    def explore(self, opened: "core.OpenTable", case: "core.Case") -> "tuple[core.Case, Options] | None":
        from jinlin.tui.screens.whatif.screen import WhatIfScreen

        return self._result_of(lambda: WhatIfScreen(opened, case))

    def side_by_side(self, comparison: "core.Comparison") -> None:
        from jinlin.tui.screens.side_by_side.screen import SideBySideScreen

        self._result_of(lambda: SideBySideScreen(comparison))

    def switch_theme(self) -> None:
        self.screen.call_later(self.screen.run_action, "app.theme")

    def _run(self) -> None:
        while turn := self._turns.get():
            self._cancelled.clear()
            self.stage = ("working", 0, 0)
            turn()
            conversation = self.conversation
            self.post(TurnEnded(conversation.step, conversation.commands(), conversation.ended))

    def _show(self, card: Card) -> None:
        card()  # whatever a card computes, or fails at, happens here and not on the screen's thread
        self._post_echo()
        self.post(Said(card))

    def _post_echo(self) -> None:
        while self._unposted:
            self.post(self._unposted.pop(0))

    def _report(self, stage: str, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise Cancelled
        self.stage = (stage, done, total)
        if done:  # the work is long enough to be watched
            self._post_echo()

    def _result_of(self, screen: Callable[[], Screen[Any]]) -> Any:
        self._visit = Future()
        self._report(*self.stage)
        self.post(Visit(screen, self._visit))
        return self._visit.result()
