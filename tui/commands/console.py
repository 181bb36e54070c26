"""Cards on standard output, and progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType

from jinlin.core import Progress, silent
from jinlin.tui.cards.talk import progress_card

QUIET_SECONDS = 0.4


def show(renderable: RenderableType) -> None:
    Console(markup=False, highlight=False, emoji=False).print(renderable)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A line that appears on a terminal once the work proves slow, and goes when it ends."""
    if not sys.stderr.isatty():
        yield silent
        return

    from rich.live import Live

    started = time.monotonic()
    live = Live(console=Console(stderr=True), transient=True, redirect_stdout=False, redirect_stderr=False)

    def report(stage: str, done: int, total: int) -> None:
        if time.monotonic() - started > QUIET_SECONDS:
            live.update(progress_card(stage, done, total))
            live.start()

    try:
        yield report
    finally:
        live.stop()
