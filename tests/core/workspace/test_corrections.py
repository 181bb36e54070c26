import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from jinlin.core.errors import InputError
from jinlin.core.store.corrections import (
    add_correction,
    corrections_for,
    forget_corrections,
    move_corrections,
    store_path,
    undo_correction,
)

ADDING = (
    "from jinlin.core.store.corrections import *\nfor n in range({}): add_correction('s', dict(x=n), 'a')"
)


def labels(source):
    return [each.label for each in corrections_for(source)]


def test_a_version_1_store_opens_whole(cli):
    shutil.copy(Path(__file__).with_name("corrections-v1.sqlite"), store_path())
    assert [(each.source, each.example, each.label) for each in corrections_for(None)] == [
        ("sample", {"miles": 40000.0, "games": 10.0, "ice_cream": None}, "1"),
        ("/lab/book.xlsx#五月", {"色泽": "青绿", "密度": 0.697}, "是"),
        ("/news", {"name": "海军.txt", "text": "海军舰队在南海举行军事演习。\n舰队返回港口。"}, "军事"),
    ]
    assert cli("predict", "--case", "40000,10,", "--json").json["results"][0]["label"] == "1"


def test_looking_creates_no_store():
    assert corrections_for(None) == []
    assert not store_path().exists()


def test_a_source_covers_its_sheets_and_not_its_namesakes():
    for source, label in [("/a.xlsx#May", "1"), ("/a.xlsx#June", "2"), ("/a.xlsx.bak", "3")]:
        add_correction(source, {"x": 1}, label)
    assert move_corrections("/a.xlsx", "/b.xlsx") == 2
    assert labels("/b.xlsx#June") == ["2"]
    assert undo_correction("/b.xlsx").label == "2"
    assert forget_corrections("/b.xlsx") == 1
    assert labels(None) == ["3"]


def test_forgotten_text_leaves_the_file():
    add_correction("s", {"name": "a", "text": "confidential"}, "a")
    forget_corrections("s")
    assert b"confidential" not in store_path().read_bytes()


def test_two_jinlins_at_once_lose_nothing():
    writers = [subprocess.Popen([sys.executable, "-c", ADDING.format(20)]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(corrections_for("s")) == 40


def test_a_killed_writer_leaves_a_whole_store():
    script = ADDING.format(10**6) + "; print(n, flush=True)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as writer:
        confirmed = [writer.stdout.readline() for _ in range(5)]
        writer.kill()
    stored = [each.example["x"] for each in corrections_for("s")]
    assert stored == list(range(len(stored)))
    assert len(stored) >= len(confirmed)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("PRAGMA user_version = 2", "store_newer"),
        ("PRAGMA user_version = 0", "store_damaged"),
        (None, "store_damaged"),
    ],
)
def test_a_damaged_or_newer_store_is_never_overwritten(change, code):
    add_correction("s", {"x": 1}, "a")
    if change:
        with closing(sqlite3.connect(store_path())) as store:
            store.execute(change)
    else:
        store_path().write_bytes(b"not a database" * 100)
    before = store_path().read_bytes()
    with pytest.raises(InputError) as error:
        add_correction("s", {"x": 2}, "b")
    assert (error.value.note.code, store_path().read_bytes()) == (code, before)
