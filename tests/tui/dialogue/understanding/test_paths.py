import os
from pathlib import Path

import pytest

from jinlin.tui.dialogue.understanding.paths import complete_path, find_paths, read_paths


@pytest.mark.parametrize(
    ("typed", "paths"),
    [
        ("'/a b/稿 件.txt'", ["/a b/稿 件.txt"]),
        (r"/a\ b/x.txt", ["/a b/x.txt"]),
        ("file:///a%20b/x.txt", ["/a b/x.txt"]),
        ("~/x.txt", [str(Path.home() / "x.txt")]),
        (r'"C:\a b\x.txt"', [r"C:\a b\x.txt"]),
        ("'/a b/x.txt' /c/y.txt ", ["/a b/x.txt", "/c/y.txt"]),
        ("https://example.org/a?b=1", ["https://example.org/a?b=1"]),
        ("1/2", []),
        ("it's a sentence", []),
    ],
)
def test_a_path_is_read_as_terminals_drop_it(typed, paths):
    assert read_paths(typed) == paths


def test_an_existing_path_needs_no_quotes(write):
    path = write("my files/it's here.txt", "x")
    assert read_paths(str(path)) == [str(path)]


@pytest.mark.parametrize(
    "sentence", ["compare a.txt and b.txt", "比较a.txt和b.txt", "is 'a.txt' like b.txt?"]
)
def test_paths_are_found_inside_a_sentence(sentence):
    assert find_paths(sentence) == ["a.txt", "b.txt"]


def test_completion_lists_folders_first_and_numbers_in_order(write):
    for name in ("d/10.txt", "d/9.txt", "d/z/a.txt", "d/.hidden"):
        write(name, "x")
    assert complete_path("d/") == [f"d/z{os.sep}", "d/9.txt", "d/10.txt"]
    assert complete_path("d/0.t") == ["d/10.txt"]
