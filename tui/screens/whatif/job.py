"""The one background job of the what-if screen. It always works on the newest request."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from threading import Condition
from time import monotonic

from jinlin.core import Advice, Cancelled, Case, OpenTable, Options, Plane, Result, Track, plane_of, track_of
from jinlin.tui.screens.whatif.state import State

PATIENCE = 0.08  # seconds; past it, what is ready is shown without waiting for the rest
PAUSE = 0.12  # seconds without a key before the search for advice starts


@dataclass(frozen=True)
class FrameRequest:
    state: State
    sliders: tuple[int, ...]  # the columns in view
    map_size: tuple[int, int]  # votes across and up


@dataclass(frozen=True)
class Frame:
    """What is known about a request so far."""

    request: FrameRequest
    k: int
    answer: Result
    goal: str
    tracks: dict[int, Track]
    plane: Plane | None = None
    advice: Advice | None = None


class Job:
    """Requests that a newer one overtakes are dropped, so keys never queue up."""

    def __init__(self, opened: OpenTable, start: Result, publish: Callable[[Frame], object]) -> None:
        self._start, self._publish = start, publish
        self._changed = Condition()
        self._newest: FrameRequest | None = None
        self._running = self._stopped = False
        self._unshown: Frame | None = None
        self._started = 0.0
        # Each is keyed by just what it depends on, so a key recomputes only what it changed.
        self._under = lru_cache(8)(lambda options: opened.with_options(classic=options.classic, k=options.k))
        self._model = lru_cache(8)(lambda options: self._under(options).model(self._unless_stopped))
        self._answer = lru_cache(64)(lambda case, options: self._under(options).predict(case))
        self._track = lru_cache(256)(partial(track_of, progress=self._keep_up))
        self._plane = lru_cache(16)(partial(plane_of, progress=self._keep_up))
        self._advice = lru_cache(16)(self._search)

    def submit(self, request: FrameRequest) -> bool:
        """True when the job was idle, and the caller has to start `run` in a thread."""
        with self._changed:
            idle, self._running, self._newest = not self._running, True, request
            self._changed.notify()
        return idle

    def stop(self) -> None:
        with self._changed:
            self._stopped = True
            self._changed.notify()

    def run(self) -> None:
        while request := self._take():
            with suppress(Cancelled):
                self._serve(request)

    def _take(self) -> FrameRequest | None:
        with self._changed:
            request, self._newest = None if self._stopped else self._newest, None
            self._running = request is not None
        return request

    def _serve(self, request: FrameRequest) -> None:
        state, self._started = request.state, monotonic()
        case, model = state.case, self._model(state.options)
        answer = self._answer(case, state.options)
        _ = answer.evidence  # worked out here, and not on the screen's thread
        self._unshown = frame = Frame(request, model.k, answer, state.goal or self._other_than(answer), {})
        for column in request.sliders:
            track = self._track(model, _without(case, column), column)
            self._unshown = frame = replace(frame, tracks=frame.tracks | {column: track})
        plane = self._plane(model, _without(case, *state.axes), *state.axes, *request.map_size)
        self._publish(frame := replace(frame, plane=plane))

        with self._changed:
            self._changed.wait_for(self._overtaken, PAUSE)
        # The model is prepared for the search only now, so that this does not delay the first frame.
        self._unless_stopped()
        model.prepare()
        self._give_way()
        self._publish(replace(frame, advice=self._advice(state.options, case, frame.goal, state.locked)))

    def _other_than(self, answer: Result) -> str:
        """The goal until one is picked: the way back to the first answer, else the runner-up."""
        return next(label for label in (self._start.label, *answer.shares) if label and label != answer.label)

    def _search(self, options: Options, case: Case, goal: str, locked: frozenset[int]) -> Advice:
        return self._under(options).advise(case, goal, locked, progress=self._give_way)

    def _overtaken(self) -> bool:
        return self._stopped or self._newest is not None

    def _unless_stopped(self, *_: object) -> None:
        if self._stopped:
            raise Cancelled

    def _give_way(self, *_: object) -> None:
        if self._overtaken():
            raise Cancelled

    def _keep_up(self, stage: str, done: int, total: int) -> None:
        """A quick frame is shown whole. A slow one is shown in parts, and left for a newer request."""
        if done < total and monotonic() - self._started > PATIENCE:
            if self._unshown:
                self._publish(self._unshown)
                self._unshown = None
            self._give_way()


def _without(case: Case, *columns: int) -> Case:
    return tuple(None if index in columns else value for index, value in enumerate(case))
