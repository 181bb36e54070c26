"""Spread slow work over all cores.

The standard pools cannot stop a busy worker, and may hang when one is killed while it answers.
Here each worker has a pipe of its own, so any of them can be ended at any moment.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any, TypeVar

from jinlin.core.errors import InputError
from jinlin.core.progress import Progress, silent

Item = TypeVar("Item")
Output = TypeVar("Output")

_MANY_ITEMS = 600  # from here on, starting processes pays even for plain text
_SERIAL_SECONDS = 1.0  # fewer items that prove slow, such as PDFs, move to processes after this
_STEP, _STEPS_PER_CORE = 128, 16
_LARGEST_CHUNK = 4096
_MOST_WORKERS = 16  # each holds its own copy of the dictionary


def map_chunks(
    function: Callable[[Sequence[Item]], Output],
    items: Sequence[Item],
    stage: str,
    progress: Progress = silent,
) -> Iterator[Output]:
    """Yield function(chunk) for consecutive chunks of items, in order. The function must be picklable."""
    cores = _cores()
    size = max(1, min(_STEP, len(items) // (cores * _STEPS_PER_CORE)))
    done = 0
    deadline = time.monotonic() + _SERIAL_SECONDS

    def runs_serially() -> bool:
        if cores == 1 or len(items) - done <= size:
            return True
        return len(items) < _MANY_ITEMS and time.monotonic() < deadline

    while done < len(items) and runs_serially():
        progress(stage, done, len(items))
        yield function(items[done : done + size])
        done += size
    if chunks := list(_tapering(items[done:], size, cores)):
        with _workers(function, min(cores, len(chunks))) as pipes:
            yield from _share_out(chunks, pipes, lambda more: progress(stage, done + more, len(items)))
    progress(stage, len(items), len(items))


def _tapering(items: Sequence[Item], least: int, cores: int) -> Iterator[Sequence[Item]]:
    """Large chunks cost less to merge, and small ones at the end let the workers finish together."""
    start = 0
    while start < len(items):
        size = min(max((len(items) - start) // (2 * cores), least), _LARGEST_CHUNK)
        yield items[start : start + size]
        start += size


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def _share_out(
    chunks: list[Sequence[Item]], pipes: list[Any], report: Callable[[int], None]
) -> Iterator[Any]:
    from multiprocessing.connection import wait

    waiting = iter(enumerate(chunks))
    busy: dict[Any, int] = {}
    answers: dict[int, Any] = {}
    done = [0] * len(chunks)

    def hand_over(pipe: Any) -> None:
        if job := next(waiting, None):
            busy[pipe] = job[0]
            pipe.send(job[1])

    for pipe in pipes:
        hand_over(pipe)
    for turn in range(len(chunks)):
        while turn not in answers:
            report(sum(done))
            ready: list[Any] = wait(list(busy), timeout=0.1)
            for pipe in ready:
                index = busy[pipe]
                done[index], answer = pipe.recv()
                if done[index] == len(chunks[index]):
                    answers[busy.pop(pipe)] = answer
                    hand_over(pipe)
        answer = answers.pop(turn)
        if isinstance(answer, Exception):
            raise answer
        yield answer


@contextmanager
def _workers(function: Callable[[Any], Any], count: int) -> Iterator[list[Any]]:
    import multiprocessing

    context = multiprocessing.get_context("spawn")
    processes, pipes = [], []
    try:
        with _interrupts_held(), _main_hidden():
            for _ in range(count):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                process = context.Process(target=_serve, args=(theirs,), daemon=True)
                process.start()
                processes.append(process)
                theirs.close()
        for pipe in pipes:
            pipe.send(function)
        yield pipes
    except (EOFError, ConnectionError) as error:
        raise InputError("worker_lost") from error
    finally:
        for process in processes:
            process.kill()
            process.join()
        for pipe in pipes:
            pipe.close()


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the mask, so Ctrl+C cannot print a traceback from one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # starting it later would clear the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A spawned worker would otherwise run the caller's script again, unless that has a `__main__` guard."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


class _Reporting(list[Any]):
    """A chunk that tells the parent how far it has been read, so that progress moves within it."""

    def __init__(self, items: Sequence[Any], pipe: Any) -> None:
        super().__init__(items)
        self._pipe, self._reached = pipe, 0

    def __iter__(self) -> Iterator[Any]:
        for place, item in enumerate(super().__iter__()):
            if place >= self._reached + _STEP:
                self._reached = place
                self._pipe.send((place, None))
            yield item


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # its idle threads would spin on the other workers' cores
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        function = pipe.recv()
        while True:
            chunk = _Reporting(pipe.recv(), pipe)
            try:
                answer = function(chunk)
            except Exception as error:  # raised again by the parent
                answer = error
            pipe.send((len(chunk), answer))


def _die_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
