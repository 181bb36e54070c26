import shutil
from importlib.resources import files

import pytest

from jinlin.core import corrections_for

NAVY = "海军舰队在南海举行军事演习，导弹命中目标。演习结束后，舰队返回港口。"
PORT = "港口今年货物吞吐量增长，银行贷款支持港口扩建，海军代表参观了码头。"
MATCH = "这场比赛主队教练调整了阵容，球员在最后时刻进球，球队夺得联赛冠军。"


@pytest.fixture
def library(write, tmp_path):
    return shutil.copytree(files("jinlin.data") / "articles", tmp_path / "library")


def test_pasted_paragraphs_are_one_article(chat):
    text = f"{NAVY}\n\n返回\n\n{PORT}"
    chat("2", text, PORT)
    assert chat.step.comparison.a.text == text


@pytest.mark.parametrize("request_", ["a.txt b.txt", "compare a.txt and b.txt", "/compare a.txt b.txt"])
def test_two_files_are_compared_in_one_go(chat, write, request_):
    write("a.txt", NAVY, "gbk")
    write("b.txt", PORT)
    assert "港口" in chat(request_)
    assert 0 < chat.step.comparison.similarity < 1


def test_an_article_dropped_on_the_menu_starts_a_comparison(chat, write):
    assert "And the second?" in chat(write("a.txt", NAVY))
    prose = "The fleet sailed, and the harbour was quiet for a week.\nNobody spoke, not even the pilot.\n"
    assert "And the second?" in chat("menu", write("b.txt", prose))


def test_the_textbooks_scores_come_out(chat, write):
    write("stop.txt", "今年\n结束\n")
    chat("2", NAVY, PORT, "/stopwords stop.txt", "/classic")
    assert chat.step.comparison.similarity == pytest.approx(0.358569, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "cause"), [("的了。", "no usable words"), ("missing.txt", "does not exist")]
)
def test_a_bad_second_article_keeps_the_first(chat, text, cause):
    assert cause in chat("2", NAVY, text)
    chat(PORT)
    assert chat.step.comparison.a.text == NAVY


def test_a_file_named_like_a_request_is_a_file(chat, write):
    write("samples/copy of report.txt", NAVY)
    assert "Read copy of report.txt" in chat("2", "samples/copy of report.txt")


def test_a_comparison_is_saved_as_a_page(chat, write, tmp_path):
    chat("2", NAVY, PORT, "export", "out")
    assert "吞吐量" in (tmp_path / "out.html").read_text(encoding="utf-8")


def test_similar_articles_are_listed_and_opened(chat, library):
    assert "sport/marathon-reprint.txt · likely the same story]" in chat(
        library, "1", library / "sport" / "marathon.txt"
    )
    assert "copied passages" in chat("1")


def test_a_correction_changes_the_answer_until_it_is_undone(chat, library):
    chat(library, "classify", MATCH)
    assert chat.step.result.label == "sport"
    chat("No, that one is health")
    assert (chat.step.result.label, chat.step.result.corrected) == ("health", True)
    chat("undo")
    assert chat.step.result.label == "sport"


def test_a_new_category_is_confirmed_first(chat, library):
    assert "not a category yet" in chat(library, "classify", MATCH, "that's wrong", "football")
    chat("yes")
    assert chat.step.result.label == "football"


def test_a_folder_is_classified_and_reviewed(chat, library, write):
    write("inbox/match.txt", MATCH)
    write("inbox/navy.txt", NAVY)
    assert "海军舰队" in chat(library, "2", "inbox", "review")
    chat("4", "s")
    assert [(each.example["name"], each.label) for each in corrections_for(None)] == [
        ("navy.txt", "technology")
    ]


def test_a_file_added_meanwhile_is_found(chat, library, write):
    chat(library)
    write("library/sport/new.txt", MATCH)
    chat("similar", MATCH + "观众欢呼。")
    assert chat.step.matches[0].path == "sport/new.txt"


def test_a_template_removes_the_pairs_that_it_explains(chat, write):
    task = (
        "请根据本周实验课的内容撰写报告，说明实验目的、所用仪器、操作步骤以及误差的主要来源，并在下周一之前提交。"
        * 2
    )
    write("task.txt", task)
    write("reports/a.txt", task + NAVY)
    write("reports/b.txt", task + PORT)
    assert "a.txt" in chat("/copies reports")
    chat("/template task.txt")
    assert chat.step.rows == []


def test_every_skipped_file_can_be_listed(chat, library, write):
    for number in range(8):
        write(f"library/sport/empty{number}.txt", "")
    assert chat(library, "skipped").count("is empty") == 8


def test_articles_are_fetched_into_a_folder(chat, server, write, tmp_path):
    server.pages["/navy.txt"] = NAVY.encode()
    chat(f"/fetch {server.url('/navy.txt')}", "saved")
    assert [path.read_text(encoding="utf-8").strip() for path in (tmp_path / "saved").glob("*.txt")] == [NAVY]
