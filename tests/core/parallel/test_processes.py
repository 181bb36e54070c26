import multiprocessing
import os

import pytest

from jinlin.core import Cancelled, InputError
from jinlin.core.parallel import processes


class Fatal:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


@pytest.fixture(autouse=True)
def two_workers(monkeypatch):
    monkeypatch.setattr(processes, "_cores", lambda: 2)
    yield
    assert not multiprocessing.active_children()


def test_results_come_in_order():
    assert [item for chunk in processes.map_chunks(list, range(2000), "working") for item in chunk] == [
        *range(2000)
    ]


def test_progress_moves_within_a_chunk():
    seen = []
    chunks = list(
        processes.map_chunks(sum, range(20_000), "working", lambda stage, done, total: seen.append(done))
    )
    assert seen == sorted(seen)
    assert seen[-1] == 20_000
    assert len(set(seen)) > 2 * len(chunks)


def test_cancelling_ends_the_workers():
    def cancel(stage, done, total):
        assert multiprocessing.active_children()
        raise Cancelled

    with pytest.raises(Cancelled):
        list(processes.map_chunks(sum, range(2000), "working", cancel))


def test_a_lost_worker_is_reported():
    with pytest.raises(InputError) as raised:
        list(processes.map_chunks(len, [*range(2000), Fatal()], "working"))
    assert raised.value.note.code == "worker_lost"
