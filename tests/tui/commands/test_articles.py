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
