"""An option does what it says, or is refused."""

import io
from pathlib import Path

import pandas
import pytest

ARTICLES = Path(__file__).parents[3] / "data" / "articles"
ARTICLE = ARTICLES / "health" / "flu.txt"
CASE = ("predict", "--case", "40000,8,0.9")


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("evaluate", ARTICLES, "-k", "9", "--label", "x"), "--label, -k"),
        (("evaluate", ARTICLES, "--no-header"), "--header"),
        (("evaluate", "--stop-words", ARTICLE), "--stop-words"),
        (("chat", ARTICLES, "--ignore", "x"), "--ignore"),
        (("chat", "--label", "x"), "--label"),
        ((*CASE, "--sheet", "May"), "--sheet"),
        ((*CASE, "--force"), "--force"),
        ((*CASE, "--out", "o.pdf"), ".csv"),
        ((*CASE, "--out", "o"), ".csv"),
        (("similar", ARTICLE, "--in", ARTICLES, "--out", "o.html"), ".csv"),
        (("compare", ARTICLE, ARTICLE, "--out", "o.pdf"), ".html, .csv"),
        (("corrections", "list", "--out", "o.csv"), "export"),
        (("corrections", "undo", "a", "b"), "at most a source"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(cli, tmp_path, monkeypatch, arguments, named):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run = cli(*arguments)
    assert (run.status, run.out, list(tmp_path.iterdir())) == (2, "", [])
    assert named in run.err


@pytest.mark.parametrize("classic", [(), ("--classic",)])
def test_top_shows_that_many_rows_and_leaves_the_answer_alone(cli, classic):
    assert cli(*CASE, *classic, "--top", "8").out.count("\nrow ") == 8
    (usual,), (longer,) = (
        cli(*CASE, *classic, "--json", *top).json["results"] for top in ((), ("--top", "8"))
    )
    assert len(longer["neighbours"]) == 8 and longer["neighbours"][:3] == usual["neighbours"][:3]
    assert longer | {"neighbours": 0} == usual | {"neighbours": 0}


def test_top_shows_that_many_deciding_articles(cli):
    (result,) = cli("classify", ARTICLE, "--in", ARTICLES, "--top", "2", "--json").json["results"]
    assert len(result["articles"]) == 2


def test_an_encoding_named_in_the_chat_rereads_the_open_table_and_keeps_the_case(chat, write):
    rows = "".join(
        f"{size},{'красный' if size < 5 else 'синий'},{'да' if size < 5 else 'нет'}\n" for size in range(1, 9)
    )
    table = write("t.csv", "x,y,label\n" + rows, "koi8_r")
    assert "нет" not in chat("/encoding cp1251", table)
    said = chat("x 8", "/encoding koi8-r")
    assert "нет" in said and "синий" in said
    assert "label: ● нет" in chat("синий")
    assert "not valid" in chat("/encoding ascii") and "нет" in chat("why")


def test_a_chosen_label_outlasts_a_change_of_encoding(chat, write):
    rows = "".join(f"{size},{size % 2},{size // 5}\n" for size in range(1, 9))
    chat("/encoding cp1252", write("t.csv", "大小,甲类,乙类\n" + rows, "gbk"), "2")
    assert "Predicts 甲类" in chat("/encoding gbk")


def test_leaving_a_column_out_keeps_the_rest_of_the_case(chat):
    said = chat("1", "10 40000 0.5", "/ignore ice cream")
    assert "Left out ice_cream" in said and "this case 40,000 mi 10%" in said


def test_an_answer_that_a_setting_has_outdated_is_not_saved(chat, write, tmp_path):
    assert "Nothing was saved" in chat("1", "10 40000 0.5", "/export", "/k 1", "yes")
    assert list(tmp_path.iterdir()) == []
    assert "Saved to" in chat("/export", "yes")


def test_a_skipped_article_is_neither_sure_nor_unsure_in_an_export(cli, write, tmp_path):
    cli("classify", ARTICLE, "nowhere.txt", "--in", ARTICLES, "--out", "o.csv")
    assert (tmp_path / "o.csv").read_text("utf-8").splitlines()[2].startswith("nowhere.txt,,,,,")


def test_making_a_step_does_no_work(chat):
    from jinlin.tui.dialogue.articles.copies import Copied

    chat.cards.clear()
    step = Copied(chat.step, ARTICLES)
    assert chat.cards == []
    assert step.entered() is step.entered() and len(chat.cards) == 1


def test_a_workbook_has_no_encoding_to_name(cli, tmp_path):
    pandas.DataFrame({"x": [1, 2, 8, 9], "label": list("aabb")}).to_excel(tmp_path / "t.xlsx", index=False)
    refused = cli("predict", tmp_path / "t.xlsx", "--case", "1", "--encoding", "gbk")
    assert (refused.status, "--encoding" in refused.err) == (2, True)
