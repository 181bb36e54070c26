"""The what-if screen: keys change a state, the job answers it, and the board draws the result."""

import asyncio
from dataclasses import dataclass, replace

from textual.app import ComposeResult
from textual.message import Message
from textual.widgets import Input
from textual.worker import Worker, WorkerState

from jinlin.core import Case, Column, InputError, Note, OpenTable, Options, Value, nudged, stops_of
from jinlin.data.messages import t
from jinlin.tui.dialogue.understanding.values import read_value
from jinlin.tui.screens.whatif.board import Board, Known
from jinlin.tui.screens.whatif.job import PATIENCE, Frame, FrameRequest, Job
from jinlin.tui.screens.whatif.panel import Panel
from jinlin.tui.screens.whatif.state import State, UndoHistory
from jinlin.tui.widgets.keyed import HELP, LANGUAGE, Key, KeyBar, KeyedScreen

COARSE = 10  # stops


def _key(keys: str, action: str, text: str = "", display: str | None = None, shown: bool = False) -> Key:
    # With priority, keys act in the order typed, even those that arrive in one burst with Enter.
    return Key(keys, action, text and f"whatif.key_{text}", display, shown, priority=True)


class WhatIfScreen(KeyedScreen[tuple[Case, Options] | None]):
    """Dismissed with the changed case and options when they are taken to the chat, else with None."""

    AUTO_FOCUS = ""
    HELP_TEXT = "whatif.help"
    KEYS = (
        _key("up", "select(-1)", "column", "↑↓", shown=True),
        _key("down", "select(1)"),
        _key("left", "nudge(-1)", "change", "←→", shown=True),
        _key("right", "nudge(1)"),
        _key("shift+left,pagedown", f"nudge(-{COARSE})", "coarse", "Shift+←→"),
        _key("shift+right,pageup", f"nudge({COARSE})"),
        _key("home", "jump(0)", "ends", "Home End"),
        _key("end", "jump(-1)"),
        _key("enter", "show_entry(True)", "type", shown=True),
        _key("delete,backspace", "skip", "skip"),
        _key("l,L", "lock", "lock", shown=True),
        _key("g,G", "goal", "goal"),
        _key("1", "apply(0)", "apply", "1 2 3"),
        _key("2", "apply(1)"),
        _key("3", "apply(2)"),
        _key("x,X", "axis(0)", "axes", "X Y"),
        _key("y,Y", "axis(1)"),
        _key("plus,equals_sign", "k(1)", "k", "+ -"),
        _key("minus,underscore", "k(-1)"),
        _key("c,C", "classic", "classic"),
        _key("u,U", "undo", "undo", shown=True),
        _key("t,T", "take", "take", shown=True),
        _key("escape", "back", "back", shown=True),
        _key("r,R", "reset", "reset", shown=True),
        LANGUAGE,
        HELP,
    )

    @dataclass
    class Framed(Message, bubble=False):
        frame: Frame

        def can_replace(self, message: Message) -> bool:
            return isinstance(message, type(self))

    def __init__(self, opened: OpenTable, case: Case) -> None:
        super().__init__()
        self._opened, self.board = opened, Board(opened)
        self._history = UndoHistory(State(tuple(case), opened.options, axes=(0, 0)))
        self._selected = 0  # a place in the order of the columns
        self._job: Job | None = None
        self._asked: FrameRequest | None = None
        self._problem: Note | None = None
        self.known: Known

    @property
    def state(self) -> State:
        return self._history.now

    @property
    def _index(self) -> int:
        return self.known.order[self._selected]

    @property
    def _column(self) -> Column:
        return self._opened.columns[self._index]

    @property
    def _typing(self) -> bool:
        return self.board.has_class("typing")

    def compose(self) -> ComposeResult:
        yield self.board
        yield KeyBar()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.call_after_refresh(self.reword))
        self._overdue = self.set_interval(PATIENCE, self._draw, pause=True)
        self.run_worker(self._begin(), exit_on_error=False)

    async def _begin(self) -> None:
        opened, case = self._opened, self.state.case
        # The model may not have been fitted yet.
        model = await asyncio.to_thread(opened.model)
        order = sorted(model.most_telling, key=lambda column: case[column] is None)
        self.known = Known(await asyncio.to_thread(opened.predict, case), order)
        # The map starts on the two most telling columns, placed as in the table.
        self._history = UndoHistory(replace(self.state, axes=(min(order[:2]), max(order[:2]))))
        self._job = Job(opened, self.known.start, lambda frame: self.post_message(self.Framed(frame)))
        self._ask()
        self.query_one(KeyBar).refresh()

    def on_unmount(self) -> None:
        if self._job:
            self._job.stop()

    def on_worker_state_changed(self, message: Worker.StateChanged) -> None:
        """A failure closes this screen, and not the conversation."""
        message.stop()
        if message.state is WorkerState.ERROR and self.is_current:
            error = message.worker.error
            cause = error.note if isinstance(error, InputError) else repr(error)
            self.notify(t("whatif.failed", cause=cause), severity="error", markup=False)
            self.dismiss(None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """While a value is typed, or the model is not ready, only Esc, help and language are ours."""
        return action == "back" or action.startswith("app.") or not (self._typing or self._job is None)

    def _ask(self) -> None:
        """Drawing waits for the job, so that a key costs one repaint. If it is slow, `_overdue` draws."""
        if self._job is None:
            return
        request = self.board.request(self.state, self.known, self._selected)
        if request == self._asked:
            self._draw()
            return
        self._asked = request
        self._overdue.reset()
        if self._job.submit(request):
            self.run_worker(self._job.run, thread=True, exit_on_error=False)

    def on_what_if_screen_framed(self, message: Framed) -> None:
        self.known.learn(message.frame)
        self._draw()

    def on_panel_resized(self, message: Panel.Resized) -> None:
        message.stop()
        self._ask()
        self._draw()

    def _draw(self) -> None:
        self._overdue.pause()
        if self._job:
            self.board.draw(self.state, self.known, self._selected)
        else:
            self.board.wait()

    def reword(self) -> None:
        self._draw()
        if self._typing:
            self.board.entry.word(self._column, self._problem)

    def _go(self, state: State, run: object = None) -> None:
        self._history.go(state, run)
        self._ask()

    def _set(self, value: Value, run: object = None) -> None:
        self._go(self.state.with_value(self._index, value), run)

    def action_select(self, step: int) -> None:
        self._selected = (self._selected + step) % len(self.known.order)
        self._ask()

    def action_nudge(self, steps: int) -> None:
        self._set(nudged(self._column, self.state.case[self._index], steps), run=(self._index, steps))

    def action_jump(self, stop: int) -> None:
        self._set(self._column.decode(stops_of(self._column)[stop]))

    def action_skip(self) -> None:
        state = self.state.with_value(self._index, None)
        if any(value is not None for value in state.case):
            self._go(state)
        else:
            self.notify(t("whatif.last_value"), markup=False)

    def action_lock(self) -> None:
        self._go(replace(self.state, locked=self.state.locked ^ {self._index}))

    def action_goal(self) -> None:
        """The next class, passing over the answer itself while there is another to aim at."""
        if frame := self.known.frame:
            classes = self._opened.target.classes
            after = classes.index(self.state.goal or frame.goal) + 1
            goal = next(label for label in classes[after:] + classes[:after] if label != frame.answer.label)
            self._go(replace(self.state, goal=goal))

    def action_apply(self, place: int) -> None:
        frame = self.known.frame_for(self.state)
        if frame and frame.advice and place < len(frame.advice.suggestions):
            self._go(replace(self.state, case=frame.advice.suggestions[place].case, goal=frame.goal))

    def action_axis(self, axis: int) -> None:
        self._go(self.state.with_next_axis(axis, self.known.order))

    def action_k(self, step: int) -> None:
        options, frame = self.state.options, self.known.frame
        learned = frame and frame.request.state.options == options and frame.k
        if k := options.k or learned:
            rows = len(self._opened)
            options = replace(options, k=max(min(min(k, rows) + step, rows), 1))
            self._go(replace(self.state, options=options), run=("k", step))

    def action_classic(self) -> None:
        options = self.state.options
        self._go(replace(self.state, options=replace(options, classic=not options.classic, k=None)))

    def action_undo(self) -> None:
        self._history.undo()
        self._ask()

    def action_reset(self) -> None:
        self._go(self._history.first)

    def action_take(self) -> None:
        self.dismiss((self.state.case, self.state.options))

    def action_back(self) -> None:
        if self._typing:
            self.action_show_entry(False)
        else:
            self.dismiss(None)

    def action_show_entry(self, shown: bool) -> None:
        box, self._problem = self.query_one(Input), None
        box.value = ""
        self.board.set_class(shown, "typing")
        self.set_focus(box if shown else None)
        self.query_one(KeyBar).refresh()
        self.reword()

    def on_input_submitted(self, message: Input.Submitted) -> None:
        message.stop()
        text = message.value.strip()
        try:
            is_skip = text == t("whatif.skip") and text not in self._column.choices
            if text and (value := None if is_skip else read_value(text, self._column).value) is not None:
                self._set(value)
            elif text:
                self.action_skip()
        except InputError as error:
            self._problem = error.note
            message.input.select_all()
            self.reword()
        else:
            self.action_show_entry(False)
