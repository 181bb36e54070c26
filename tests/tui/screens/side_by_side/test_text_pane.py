from itertools import pairwise

import pytest
from hypothesis import given, strategies as st
from planting import chinese, english
from rich.cells import cell_len
from textual.app import App

from jinlin.tui.screens.side_by_side.text_pane import TextPane, line_starts


def wrapped(text, width):
    return [text[start:stop] for start, stop in pairwise([*line_starts(text, width), len(text)])]


def test_lines_break_between_words_and_never_before_chinese_punctuation():
    assert wrapped("one two three", 8) == ["one two ", "three"]
    assert wrapped("港口货物，银行", 8) == ["港口货", "物，银行"]


@given(st.text("ab 港，“😀", max_size=80), st.integers(2, 20))
def test_no_line_is_too_wide(text, width):
    assert all(cell_len(line.rstrip(" ")) <= width for line in wrapped(text, width))


@pytest.mark.parametrize("sizes", [(2047, 2047, 10), (2048, 0, 5000), (100, 7000, 0, 0, 1)], ids=str)
@pytest.mark.parametrize("write", [chinese, english])
async def test_scrolling_passes_every_character_once_in_both_directions(write, sizes):
    text = "\n".join(write(size, size) for size in sizes)
    pane, app = TextPane("title", text), App()
    async with app.run_test(size=(60, 3)) as pilot:
        await app.mount(pane)
        await pilot.pause()

        def lines_while_scrolling(step):
            top = None
            while top != pane.top:
                top = pane.top
                yield pane.render_line(0).text
                pane.scroll_lines(step)

        down = list(lines_while_scrolling(1))
        assert "".join("".join(down).split()) == "".join(text.split())
        assert list(lines_while_scrolling(-1)) == down[::-1]
