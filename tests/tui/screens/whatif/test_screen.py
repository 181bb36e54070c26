import asyncio
import random
import re
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from textual.app import App
from textual.events import Key

from jinlin.core import InputError, OpenTable, open_table
from jinlin.data.messages import language, set_language
from jinlin.tui.screens.whatif import job as whatif_job
from jinlin.tui.screens.whatif.screen import WhatIfScreen

CASE = (39_768.0, 10.0, 0.5)
NEAREST = {"classic": True, "k": 1}
LEARNED = {}
# The label is B where x is over 50; y and the colour say nothing.
SQUARE = "x,y,colour,label\n" + "".join(
    f"{x},{y},{colour},{'AB'[x > 50]}\n"
    for x in (0, 100)
    for y in (0, 100)
    for colour in ("blue", "green", "red")
)
CORNER = (20.0, 20.0, "red")


class Host(App):
    def __init__(self, opened, case, options=LEARNED, theme="textual-dark"):
        super().__init__()
        self.theme, self.whatif = theme, WhatIfScreen(opened.with_options(**options), case)
        self.results, self.helped = [], 0

    def on_mount(self):
        self.push_screen(self.whatif, self.results.append)

    def action_help(self):
        self.helped += 1

    def action_language(self):
        set_language("zh" if language() == "en" else "en")
        self.whatif.reword()


class Visit:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """The keys arrive in one burst; this returns once everything has been answered and drawn."""
        for key in keys:
            self.app.post_message(Key(key, key if len(key) == 1 else None))
        await self.pilot.pause()
        while self.app.workers:
            await asyncio.gather(*(worker.wait() for worker in self.app.workers), return_exceptions=True)
            await self.pilot.pause()

    async def type(self, text):
        await self.press("enter")
        await self.press(*text)
        await self.press("enter")

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def line(self, part):
        return next(line for line in self.lines if part in line)

    @property
    def case(self):
        return self.app.whatif.state.case


@asynccontextmanager
async def visit(opened, case, options=NEAREST, size=(80, 24)):
    async with Host(opened, case, options).run_test(size=size) as pilot:
        screen = Visit(pilot)
        await screen.press()
        yield screen


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(whatif_job, "PAUSE", 0)


@pytest.fixture
def table(tmp_path):
    def opened(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return open_table(str(tmp_path / "table.csv"), label="label", header=True)

    return opened


@pytest.fixture
def square(table):
    return table(SQUARE)


@pytest.fixture(scope="module")
def dating():
    return open_table(None)


async def test_up_and_down_pick_a_column_and_wrap_round(square):
    async with visit(square, CORNER) as screen:
        for key, name in (("down", "y"), ("down", "colour"), ("down", "x"), ("up", "colour")):
            await screen.press(key)
            assert screen.line("▸").split()[1] == name


async def test_keys_move_a_number_finely_coarsely_and_to_its_ends(square):
    moves = {"right": 22, "left": 20, "shift+right": 40, "pageup": 60, "shift+left": 40, "pagedown": 20}
    async with visit(square, CORNER) as screen:
        for key, value in (moves | {"end": 100, "home": 0}).items():
            await screen.press(key)
            assert screen.line("▸").split()[2] == str(value)


async def test_categories_cycle_and_can_be_typed(square):
    async with visit(square, CORNER) as screen:
        await screen.press("up", "right")
        assert screen.case[2] == "blue"
        await screen.type("green")
        assert screen.case[2] == "green"
        await screen.type("pink")
        assert "blue, green, red" in screen.text


async def test_the_answer_votes_and_rows_follow_beside_the_first_answer(square):
    async with visit(square, CORNER) as screen:
        assert "changes at 51" in screen.line("▸")
        assert "no effect here" in screen.line(" y  ")
        await screen.press("end")
        assert re.search("■ A · 100% +→ +● B · 100%", screen.lines[0])
        assert re.search("B .* 100% +was 0%", screen.text)
        assert re.search("● +9 +100 +0 +red", screen.text)
        assert "was 20" in screen.line("▸")


async def test_a_typed_value_is_converted_and_letters_are_not_commands(dating):
    async with visit(dating, CASE) as screen:
        await screen.type("64374 km")
        assert screen.case == (40_000, 10, 0.5)
        await screen.press("down")
        await screen.type("lots")
        assert "lots" in screen.text
        assert (screen.app.results, screen.app.whatif.state.locked) == ([], frozenset())
        await screen.press(*"3。5")
        await screen.press("enter")
        assert screen.case == (40_000, 3.5, 0.5)


async def test_escape_leaves_the_box_first_and_then_the_screen(square):
    async with visit(square, CORNER) as screen:
        await screen.press("enter", "7", "escape")
        assert (screen.case, screen.app.results) == (CORNER, [])
        await screen.press("right", "escape")
        assert screen.app.results == [None]


async def test_a_skipped_answer_reads_not_given_and_is_left_alone(square):
    async with visit(square, (20.0, None, "red")) as screen:
        assert "not given" in screen.line(" y  ")
        await screen.press("1")
        assert screen.case == (51, None, "red")


async def test_values_can_be_left_out_but_not_all_of_them(square):
    async with visit(square, CORNER) as screen:
        await screen.press("delete", "down")
        await screen.type("skip")
        await screen.press("down", "backspace")
        assert screen.case == (None, None, "red")
        await screen.press("up", "right")
        assert screen.case == (None, 50, "red")


async def test_a_lock_that_blocks_the_goal_is_named_and_can_be_lifted(square):
    async with visit(square, CORNER) as screen:
        await screen.press("l")
        assert "locked" in screen.line("▸")
        assert "while x is locked" in screen.text
        await screen.press("l")
        assert "x 20 → 51" in screen.text


@pytest.mark.parametrize("key", "123")
async def test_a_number_applies_that_suggestion_as_shown(table, key):
    opened = table("x,y,z,label\n0,0,0,A\n10,0,0,B\n0,20,0,B\n0,0,30,B\n")
    async with visit(opened, (0.0, 0.0, 0.0)) as screen:
        name, value = re.search(rf"^ {key}  (\w) 0 → (\d+)", screen.text, re.MULTILINE).groups()
        await screen.press(key)
        assert screen.case == tuple(float(value) * (column == name) for column in "xyz")
        assert "already B" in screen.text


async def test_a_number_with_no_suggestion_does_nothing(square):
    async with visit(square, CORNER) as screen:
        await screen.press("3")
        assert screen.case == CORNER


async def test_a_long_suggestion_is_wrapped_and_not_cut(table):
    names = [f"a_rather_long_name_{letter}" for letter in "abcde"]
    opened = table(",".join(names) + ",label\n" + "no," * 5 + "A\n" + "yes," * 5 + "B\n")
    async with visit(opened, ("no",) * 5) as screen:
        assert re.search(r" 1  (\S+\s+→\s+yes;?\s+(cost \S+\s+)?){3}", screen.text)


async def test_the_goal_steps_through_the_other_labels(table):
    async with visit(table("x,label\n0,A\n10,B\n20,C\n"), (1.0,)) as screen:
        for goal, way in (("▲ C", "1 → 16"), ("● B", "1 → 6")):
            await screen.press("g")
            assert goal in screen.line("Smallest change")
            assert way in screen.text


async def test_each_axis_steps_through_the_columns(square):
    async with visit(square, CORNER) as screen:
        assert "X x →  Y y ↑" in screen.text
        await screen.press("x")
        assert "X colour →  Y y ↑" in screen.text
        await screen.press("y")
        assert "X colour →  Y x ↑" in screen.text


async def test_the_map_reads_without_colour_and_follows_a_resize(square):
    async with visit(square, CORNER) as screen:
        await screen.press("end")
        for size in ((80, 24), (150, 44)):
            await screen.pilot.resize_terminal(*size)
            await screen.press()
            plot = [found[1] for line in screen.lines if (found := re.search(r"[┤│]([·/□○●◆◇1]{30,})", line))]
            assert len(plot) > size[1] * 0.4
            assert plot[1] == "·" * plot[1].count("·") + "/" * plot[1].count("/")
            assert abs(plot[1].count("·") - plot[1].count("/")) <= 3
            assert [plot[0][0], plot[0][-1], plot[-1][-1]] == ["□", "○", "●"]
            case_line = next(line for line in plot if "◆" in line)
            assert case_line.index("◆") == len(case_line) - 1
            assert case_line.index("◇") == round((len(case_line) - 1) * 0.2)


async def test_k_and_the_model_change_and_go_to_the_chat_with_the_case(square):
    async with visit(square, CORNER) as screen:
        await screen.press("plus", "equals_sign", "plus", "minus")
        assert "C classic  +/- k=3" in screen.text
        await screen.press(*["underscore"] * 5)
        assert "k=1 " in screen.text
        await screen.press(*["plus"] * 20)
        assert "k=12 " in screen.text
        await screen.press("c")
        assert "C learned" in screen.text
        await screen.press("c", "right", "t")
        assert screen.app.results == [((22, 20, "red"), replace(square.options, classic=True))]


async def test_undo_takes_back_a_held_key_at_once_and_even_a_reset(square):
    async with visit(square, CORNER) as screen:
        await screen.press("right", "right", "right", "down", "end")
        for key, case in (
            ("r", (20, 20)),
            ("u", (26, 100)),
            ("u", (26, 20)),
            ("U", (20, 20)),
            ("u", (20, 20)),
        ):
            await screen.press(key)
            assert screen.case[:2] == case


async def test_help_and_language_belong_to_the_app(square):
    async with visit(square, CORNER) as screen:
        await screen.press("f1", "f3")
        assert screen.app.helped == 1
        assert "最小改动" in screen.text
        assert "Votes" not in screen.text


async def test_a_class_that_comes_back_shows_on_the_track_of_a_one_column_table(table):
    async with visit(table("x,label\n0,A\n5,B\n10,A\n"), (5.0,)) as screen:
        assert re.search("■+●+◆●+■+ +changes at 2 and 8", screen.line("▸"))


async def test_many_columns_scroll_with_the_most_telling_first(table):
    draw = random.Random(0)
    rows = [[draw.randrange(50) for _ in range(30)] for _ in range(150)]
    lines = [[*(f"c{index}" for index in range(30)), "label"], *([*row, "AB"[row[17] > 25]] for row in rows)]
    opened = table("\n".join(",".join(map(str, line)) for line in lines))
    async with visit(opened, tuple(map(float, rows[0])), LEARNED) as screen:
        assert "c17" in screen.line("▸")
        assert "Columns 1–5 of 30" in screen.text
        await screen.press("up")
        assert "Columns 26–30 of 30" in screen.text


async def test_headers_and_labels_stay_text(table):
    opened = table('[/x],"[bold]a\tb",label\n[/,\x1b[31mp,[/y]\n[red],q,"two\nlines"\n')
    async with visit(opened, opened.table.decode(opened.table.cells[0])) as screen:
        assert "X [/x] →" in screen.text
        assert "■ [/y]" in screen.lines[0]
        assert "two lines" in screen.line("Smallest change")
        await screen.type("[b]z")
        assert "New value for [/x]" in screen.text
        assert "\x1b" not in screen.text


async def test_a_held_key_builds_no_backlog(square, monkeypatch):
    answer, asked = OpenTable.predict, []

    def slow_answer(opened, case):
        asked.append(case)
        time.sleep(0.05)
        return answer(opened, case)

    monkeypatch.setattr(OpenTable, "predict", slow_answer)
    async with visit(square, (0.0, 20.0, "red")) as screen:
        asked.clear()
        await screen.press(*["right"] * 50)
        assert "→   ● B" in screen.lines[0]
        assert 0 < len(asked) < 20


async def test_a_slow_map_does_not_hold_up_the_answer(square, monkeypatch):
    def endless_plane(*view, progress):
        while True:
            progress("predicting", 0, 1)
            time.sleep(0.005)

    monkeypatch.setattr(whatif_job, "plane_of", endless_plane)
    async with Host(square, CORNER, NEAREST).run_test() as pilot, asyncio.timeout(10):
        screen = Visit(pilot)
        for key, label in (("down", "■ A"), ("up", "■ A"), ("end", "● B")):
            while "working" not in screen.lines[0] or "▸" not in screen.text:
                await pilot.pause()
            await pilot.press(key)
            while label not in screen.lines[0]:
                await pilot.pause()
        await screen.press("escape")
        assert screen.app.results == [None]


async def test_a_failure_closes_the_screen_and_not_the_app(square, monkeypatch):
    def fail(*_, **__):
        raise InputError("store_damaged", path="[/x]")

    monkeypatch.setattr(OpenTable, "advise", fail)
    async with visit(square, CORNER) as screen:
        assert screen.app.results == [None]
        assert ["[/x] is damaged" in each.message for each in screen.app._notifications] == [True]


@pytest.mark.parametrize(
    ("text", "case"),
    [
        (SQUARE, CORNER),
        ("x,label\n0,A\n5,B\n10,A\n", (99.0,)),
        ("色泽,根蒂,label\n青绿,蜷缩,是\n乌黑,,否\n浅白,硬挺,否\n", (None, "硬挺")),
    ],
    ids=["mixed", "one column", "categories"],
)
async def test_random_keys_in_terminals_of_any_size_never_fail(table, text, case):
    draw = random.Random(len(text))
    keys = [
        name for key in WhatIfScreen.KEYS for name in key.keys.split(",") if name not in ("t", "T", "escape")
    ]
    async with visit(table(text), case, size=(10, 4)) as screen:
        for size in ((1, 1), (200, 60), (30, 10), (59, 17), (60, 17), (110, 34), (200, 5), (80, 24)):
            await screen.pilot.resize_terminal(*size)
            await screen.press(*draw.choices(keys, k=20))
            if screen.app.whatif.board.has_class("typing"):
                await screen.press("escape")
        assert screen.app.results == []
        assert "k=" in screen.text


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize(
    ("size", "theme"), [((80, 24), "textual-dark"), ((150, 44), "textual-light")], ids=["small", "large"]
)
def test_the_look(snap_compare, dating, code, size, theme):
    async def explore(pilot):
        screen = Visit(pilot)
        await screen.press()
        await screen.press("down", "shift+left", "shift+left", "shift+left", "down", "l", "up")
        assert "…" not in "".join(screen.lines[2:])

    set_language(code)
    host = Host(dating, CASE, {"classic": True}, theme)
    assert snap_compare(host, terminal_size=size, run_before=explore)
