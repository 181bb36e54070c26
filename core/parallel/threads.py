"""Work on all cores. NumPy and SciPy release the interpreter lock, so threads are enough."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Job = TypeVar("Job")
Output = TypeVar("Output")


def in_threads(work: Callable[[Job], Output], jobs: Sequence[Job]) -> Iterator[Output]:
    """The results in order. Jobs that have not begun are dropped when the caller stops early."""
    if len(jobs) <= 1:
        yield from map(work, jobs)
        return
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        yield from pool.map(work, jobs)


def blocks(count: int, size: int) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]
