import threading
from contextlib import asynccontextmanager
from importlib.resources import files

import pytest
from planting import chinese
from textual import events
from textual.app import App

from jinlin.core import Article, Comparison, compare
from jinlin.data.messages import set_language
from jinlin.tui.screens.side_by_side.screen import SideBySideScreen

ONE = "The harbour handled more cargo this year than in any year before it"
TWO = "A second pier will be built with a loan from the regional savings bank"


def lines(word, count):
    return "".join(f"{word}{number}\n" for number in range(count))


LEFT = f"{lines('left', 40)}{ONE}\n{lines('west', 40)}{TWO}\n{lines('port', 40)}harbour harbour"
RIGHT = f"{TWO}\n{lines('right', 71)}{ONE}\n{lines('east', 40)}harbour"


class Host(App):
    def __init__(self, comparison):
        super().__init__()
        self.comparison, self.results, self.helped = comparison, [], False

    def on_mount(self):
        self.push_screen(SideBySideScreen(self.comparison), self.results.append)

    def action_help(self):
        self.helped = True

    def action_language(self):
        set_language("zh")
        self.screen.reword()


def host(a=LEFT, b=RIGHT, names=("a.txt", "b.txt")):
    return Host(compare(*map(Article.from_text, (a, b), names)))


async def settled(pilot):
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        await settled(pilot)
        yield pilot


def shown(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


def strips(pilot):
    return [[pane.render_line(y) for y in range(pane.size.height)] for pane in pilot.app.screen.panes]


def styled(pilot, attribute):
    """For each pane, the words on screen that have a style."""
    return [
        " ".join(
            " ".join(part.text for line in pane for part in line if getattr(part.style, attribute)).split()
        )
        for pane in strips(pilot)
    ]


def tops(pilot):
    return [pane[0].text.strip() for pane in strips(pilot)]


async def test_it_opens_on_the_first_passage_and_arrows_jump_round_them():
    async with running(host()) as pilot:
        assert styled(pilot, "reverse") == [ONE, ONE]
        assert "[Copied passages 1/2]" in shown(pilot)
        for key, passage in (("right", TWO), ("right", ONE), ("left", TWO)):
            await pilot.press(key)
            assert styled(pilot, "reverse") == [passage, passage]


async def test_tab_switches_to_words_and_each_kind_keeps_its_place():
    async with running(host()) as pilot:
        await pilot.press("right", "tab")
        assert "harbour:" in shown(pilot)
        assert "left ×3 · right ×2" in shown(pilot)
        assert styled(pilot, "reverse") == ["harbour", "harbour"]
        assert styled(pilot, "underline") == ["handled cargo year year"] * 2
        await pilot.press("right")
        assert "[Shared words 2/" in shown(pilot)
        await pilot.press("shift+tab")
        assert styled(pilot, "reverse") == [TWO, TWO]


async def test_enter_goes_to_the_next_use_of_the_word():
    async with running(host()) as pilot:
        assert "Enter" not in shown(pilot)
        await pilot.press("tab", "enter")
        assert "Enter" in shown(pilot)
        assert [pane[-1].text.strip() for pane in strips(pilot)] == ["▶harbour harbour", "▶harbour"]


async def test_both_texts_scroll_by_line_by_page_and_to_their_ends():
    async with running(host()) as pilot:
        for keys, top in (("home up down down up", 1), ("pagedown", 19), ("space pageup", 19), ("home", 0)):
            await pilot.press(*keys.split())
            assert tops(pilot)[0] == f"left{top}"
        await pilot.press("end", "down")
        assert tops(pilot) == ["port22", "east22"]


async def test_p_picks_the_text_that_scrolls_and_the_wheel_moves_the_one_beneath():
    async with running(host(lines("left", 50), lines("right", 50))) as pilot:
        for key, expected in (
            ("p", ["left1", "right0"]),
            ("P", ["left1", "right1"]),
            ("p", ["left2", "right2"]),
        ):
            await pilot.press(key, "down")
            assert tops(pilot) == expected
        pane = pilot.app.screen.panes[1]
        pane.post_message(events.MouseScrollDown(pane, 1, 1, 0, 0, 0, False, False, False))
        await pilot.pause()
        assert tops(pilot) == ["left2", "right5"]


async def test_help_language_and_escape():
    async with running(host()) as pilot:
        await pilot.press("f1", "f3")
        assert pilot.app.helped
        assert "[雷同段落 1/2]" in shown(pilot)
        assert "Esc 返回" in shown(pilot)
        await pilot.press("escape")
        assert pilot.app.results == [None]


async def test_without_passages_it_opens_on_words_each_in_its_own_script():
    async with running(host("今天谈经济", "經濟也很重要")) as pilot:
        assert styled(pilot, "reverse") == ["经济", "經濟"]


async def test_texts_with_nothing_in_common_say_so():
    async with running(host("apple", "grape")) as pilot:
        await pilot.press("right", "enter", "left")
        assert "share no words" in shown(pilot)
        await pilot.press("tab", "right")
        assert "share no passage" in shown(pilot)


async def test_markup_in_names_and_texts_stays_text():
    async with running(host("[bold]apple [/", "[/x] apple\x1b[31m", ("[/x].txt", "[red]b"))) as pilot:
        for text in ("[bold]apple [/", "[/x] apple", "[/x].txt", "[red]b"):
            assert text in shown(pilot)
        assert "\x1b" not in shown(pilot)


async def test_the_texts_can_be_read_and_closed_while_marks_are_sought(monkeypatch):
    release = threading.Event()
    passages = host().comparison.passages
    slow = property(lambda self: release.wait(20) and passages)
    monkeypatch.setattr(Comparison, "passages", slow)
    async with host().run_test() as pilot:
        await pilot.press("down", "right", "tab", "enter")
        assert "Searching" in shown(pilot)
        assert tops(pilot)[0] == "left1"
        await pilot.press("escape")
        release.set()
        assert pilot.app.results == [None]


async def test_a_passage_deep_in_a_long_unbroken_text_is_shown_at_any_size():
    async with running(host(chinese(200_000, 1) + ONE + chinese(500, 2), ONE)) as pilot:
        for size in ((6, 4), (30, 8), (150, 40)):
            await pilot.resize_terminal(*size)
            await pilot.press("right")
        assert styled(pilot, "reverse") == [ONE, ONE]


@pytest.mark.parametrize(("language", "keys"), [("en", []), ("zh", ["tab", "p"])], ids=["passages", "words"])
def test_look(snap_compare, language, keys):
    async def prepare(pilot):
        await settled(pilot)
        await pilot.press(*keys)

    set_language(language)
    sport = files("jinlin.data") / "articles" / "sport"
    comparison = compare(sport / "marathon.txt", sport / "marathon-reprint.txt")
    assert snap_compare(Host(comparison), terminal_size=(80, 24), run_before=prepare)
