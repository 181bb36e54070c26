import random
import threading

import pytest

from jinlin.core import OpenTable, Source, corrections_for, preference
from jinlin.data.messages import set_language, t
from jinlin.tui.cards.parts import plain
from jinlin.tui.screens.chat.log import MESSAGES_KEPT

NAVY = "海军舰队在南海举行军事演习，导弹命中目标。演习结束后，舰队返回港口。"
PORT = "港口今年货物吞吐量增长，银行贷款支持港口扩建，海军代表参观了码头。"
DATING = ("1", "10", "40000", "0.5")


@pytest.mark.parametrize(
    ("code", "answers", "label", "why"),
    [
        ("en", ["about ten percent", "64374 km", "half a litre"], "very attractive", "Column weights"),
        ("zh", ["一成", "四万英里", "半升"], "极具魅力", "权重"),
    ],
)
async def test_the_dating_journey(start, code, answers, label, why):
    set_language(code)
    async with start() as user:
        assert "1/3" in await user.press("enter")
        assert "2/3" in await user.say(answers[0])
        assert "1/3" in await user.press("escape")
        assert f"▲ {label} · " in await user.say(*answers)
        assert why in await user.press("right", "enter") + await user.press("pagedown")
        assert "1/3" in await user.say("4")


@pytest.mark.parametrize("code", ["en", "zh"])
async def test_two_gbk_articles_are_picked_compared_and_viewed(start, write, code):
    set_language(code)
    write("稿件/海军.txt", NAVY, "gbk")
    write("稿件/港口.txt", PORT, "gbk")
    async with start() as user:
        assert "港口.txt" in await user.press("right", "enter", "enter", "enter")
        await user.say("海军")
        await user.press("enter")
        assert "海军.txt ↔ 港口.txt" in await user.say("港口")
        await user.press("enter")
        await user.app.workers.wait_for_complete()
        assert "吞吐量" in await user.settle()
        assert t("reply.view") in await user.press("escape")


async def test_what_if_takes_its_case_back_to_the_chat(start):
    async with start() as user:
        await user.say(*DATING)
        await user.press("f2", "right", "t")
        assert user.chat.conversation.step.case[0] > 40000


async def test_the_language_switches_live_and_is_remembered(start):
    async with start() as user:
        await user.say(*DATING)
        screen = await user.press("f3")
        assert "极具魅力" in screen
        assert "attractive" not in screen
        assert "F1 帮助" in screen
    assert preference("language", "") == "zh"


async def test_the_theme_switches_and_is_remembered(start):
    async with start() as user:
        await user.say("/theme")
    async with start() as user:
        assert not user.app.current_theme.dark
        await user.press("f4")
        assert user.app.current_theme.dark


async def test_help_lists_keys_and_commands(start):
    async with start((100, 80)) as user:
        screen = await user.press("f1")
        assert "^O" in screen
        assert "/stopwords" in screen
        assert "What shall we do?" in await user.press("escape")


async def test_commands_and_paths_complete_and_history_returns(start, write):
    write("articles/navy.txt", NAVY)
    async with start() as user:
        assert "Compare two articles" in await user.press(*"/com")
        await user.press("tab", "enter", "a", "tab", "tab")
        assert "Read navy.txt" in await user.press("enter")
        await user.press("up", "up")
        assert user.chat.composer.prompt.value == "/compare"


async def test_pasted_paragraphs_stay_whole(start):
    async with start() as user:
        await user.say("2")
        await user.paste(f"{NAVY}\r\r{PORT}\r\r{NAVY}")
        await user.say(PORT)
        assert user.chat.conversation.step.comparison.a.text == f"{NAVY}\n\n{PORT}\n\n{NAVY}"


async def test_enter_on_a_result_opens_it_and_the_place_is_kept(start):
    async with start() as user:
        await user.say("4", "samples", "similar", "马拉松选手在赛道上跑步，教练说比赛很精彩。")
        await user.press("down", "enter")
        assert user.app.screen is not user.chat
        await user.press("escape")
        assert user.chat.composer.replies.selected == 1


async def test_a_review_takes_one_key_each(start, write):
    write("cases.csv", "miles,games,ice_cream\n50000,8,1\n20000,6,1\n")
    async with start() as user:
        assert "1/2" in await user.say("1", "/batch cases.csv", "review")
        assert "2/2" in await user.press("x", "3")
        await user.press("1")
    assert [each.label for each in corrections_for(Source.named("sample"))] == ["3", "1"]


@pytest.mark.parametrize("text", ["[/x]", "[bold]hi", "[/", "a\x1b[31mb"])
async def test_markup_stays_text_in_replies_names_headers_and_labels(start, write, text):
    shown, name = text.replace("\x1b[31m", ""), text.replace("/", "@")
    write(f"{name}.csv", f"{text},result\n" + f"{text},{text}\nplain,other\n" * 3)
    async with start() as user:
        assert f"{shown} ○" in await user.say(text)
        assert name.replace("\x1b[31m", "") in await user.press("ctrl+o")
        assert f"{shown}?" in await user.press("down", "down", "enter")
        screen = await user.press("right", "enter")
        assert f"{shown} · " in screen
        assert "\x1b" not in screen + await user.press("f2")


@pytest.mark.parametrize("key", ["escape", "ctrl+c"])
async def test_long_work_shows_progress_and_is_cancelled(start, monkeypatch, key):
    def endless(self, test, progress):
        while not threading.Event().wait(0.01):
            progress("testing", 2, 5)

    monkeypatch.setattr(OpenTable, "evaluate", endless)
    async with start() as user:
        await user.say(*DATING)
        await user.pilot.press("6", "enter")
        while "2/5" not in user.screen:
            await user.pilot.pause()
        screen = await user.press(key)
        assert "Cancelled." in screen
        assert "Another person" in screen


async def test_a_fault_does_not_end_the_conversation(start, monkeypatch):
    monkeypatch.setattr(OpenTable, "evaluate", lambda *arguments, **options: 1 / 0)
    async with start() as user:
        assert "Something went wrong" in await user.say(*DATING, "6")
        assert "nearest rows vote" in await user.say("why")


async def test_a_long_chat_keeps_its_latest_messages(start):
    async with start() as user:
        for number in range(2000):
            user.chat.chat_log.add(lambda number=number: plain(f"message {number}"), "user")
        assert "message 1999" in await user.settle()
        assert "message 1990" in await user.press("pageup")
        assert len(user.chat.chat_log.messages) == MESSAGES_KEPT


KEYS = [*"112234q/.s半[", *["enter"] * 8, "escape", "up", "down", "left", "right", "tab", "backspace"]
KEYS += ["pageup", "pagedown", "f1", "f2", "f3", "f4", "ctrl+o", "space", "home"]


@pytest.mark.parametrize(("seed", "size"), [(1, (80, 24)), (2, (20, 6)), (3, (3, 2))])
async def test_random_keys_never_crash(start, write, seed, size):
    write("a.txt", NAVY)
    write("t.csv", "x,result\n1,a\n2,b\n")
    chance, faults = random.Random(seed), {t("chat.fault", cause="")[:9], "近邻自己出了"}
    async with start(size) as user:
        await user.say(*DATING)
        for _ in range(70):
            await user.press(chance.choice(KEYS))
            if not user.app.is_running:
                break
        said = [str(message.card()) for message in user.chat.chat_log.messages]
    assert user.app.return_code in (None, 0)
    assert not [text for text in said if any(fault in text for fault in faults)]
