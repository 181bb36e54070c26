import csv
import shutil
from importlib.resources import files
from pathlib import Path

import pytest


@pytest.fixture
def library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path(shutil.copytree(files("jinlin.data") / "articles", "library"))


def rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_compare_keeps_topic_and_copying_apart(cli, library):
    reprint = cli("compare", library / "sport/marathon.txt", library / "sport/marathon-reprint.txt", "--json")
    related = cli(
        "compare", library / "finance/interest-rates.txt", library / "finance/exports.txt", "--json"
    )
    assert min(reprint.json["copied"]) > 0.3
    assert related.json["copied"] == [0, 0]
    assert 0 < related.json["similarity"] < reprint.json["similarity"] < 1


def test_similar_ranks_and_exports(cli, library, write):
    write("library/sport/empty.txt", "")
    asked = ["similar", library / "sport/marathon.txt", "--in", library, "--top", "3", "--out", "s.csv"]
    found = cli(*asked, "--json").json
    assert [Path(one["path"]).name for one in found["results"][:1] + found["skipped"]] == [
        "marathon-reprint.txt",
        "empty.txt",
    ]
    assert [row["path"] for row in rows("s.csv")] == [one["path"] for one in found["results"]]
    assert "--force" in cli(*asked).err


def test_classify_answers_a_folder_and_lists_what_it_could_not(cli, library, write):
    write("new/=1+1.txt", "医生建议接种流感疫苗，保证睡眠。", "gbk")
    write("new/stop.txt", "的了。")
    found = cli("classify", "new", "--in", library, "--json").json
    assert [(one["label"], one["unsure"]) for one in found["results"]] == [("health", False)]
    assert "no usable words" in found["skipped"][0]["reason"]
    shutil.move("new/=1+1.txt", ".")
    assert cli("classify", "=1+1.txt", "new", "--in", library, "--out", "c.csv").status == 0
    first, second = rows("c.csv")
    assert (first["path"], first["label"], second["label"]) == ("'=1+1.txt", "health", "")


def test_evaluate_reports_on_a_folder(cli, library):
    report = cli("evaluate", library, "--json").json
    assert report["tested"] == len(list(library.glob("*/*.txt")))
    assert report["accuracy"] == pytest.approx(1 - report["errors"] / report["tested"])


@pytest.mark.parametrize("code", ["en", "zh"])
@pytest.mark.parametrize("command", ["similar", "classify"])
def test_bad_input_is_named(cli, library, write, command, code):
    for article, folder, named in ("no.txt", library, "no.txt"), (write("a.txt", "海军"), "none", "none"):
        run = cli(command, article, "--in", folder, "--lang", code)
        assert (run.status, run.out) == (2, "")
        assert named in run.err


def test_an_article_that_fits_nothing_has_no_label_and_one_stray_word_is_unsure(cli, library, write):
    write("new/1.txt", "Привет, как дела?")
    write("new/2.txt", "Сегодня утром мы долго гуляли по старому городу 疫苗")
    nothing, stray = cli("classify", "new", "--in", library, "--json").json["results"]
    assert (nothing["label"], nothing["confidence"], nothing["unsure"]) == (None, 0, True)
    assert (stray["label"], stray["unsure"]) == ("health", True)


def test_classifying_a_category_of_the_library_is_remarked_on(cli, library):
    assert "itself a category" in cli("classify", library / "sport", "--in", library).err


def test_no_export_replaces_a_word_list_or_an_article(cli, chat, library, write):
    article = library / "health/flu.txt"
    chat(library, f"/classify {article}", "/correct sport")
    kept = {path: path.read_bytes() for path in (write("stop.csv", "的"), article)}
    assert (
        cli("compare", article, article, "--stop-words", "stop.csv", "--out", "stop.csv", "--force").status
        == 2
    )
    assert cli("corrections", "export", "--out", article, "--force").status == 2
    assert {path: path.read_bytes() for path in kept} == kept


def test_corrections_follow_a_wrapper_folder(cli, chat, library):
    Path("zip").mkdir()
    library.rename("zip/inner")
    chat(Path("zip").resolve(), "/classify 医生建议接种流感疫苗", "/correct sport")
    Path("zip").rename("moved")
    assert cli("corrections", "move", "zip", "moved").status == 0
    assert len(cli("corrections", "list", "moved", "--json").json["corrections"]) == 1
