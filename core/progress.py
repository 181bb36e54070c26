"""How long work reports its progress, and how it is stopped."""

from collections.abc import Callable

# Called with (stage, done, total); total is 0 when unknown. It raises Cancelled to stop the work.
Progress = Callable[[str, int, int], None]


class Cancelled(Exception):
    """The user stopped the work."""


def silent(stage: str, done: int, total: int) -> None:
    """Progress that nobody watches."""
