import csv
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from sheets import written

TABLE = "x,colour,label\n1,red,A\n2,red,A\n3,red,A\n7,blue,B\n8,blue,B\n9,blue,B\n"


@pytest.fixture
def table(tmp_path):
    return written(tmp_path, TABLE)


def test_one_case_is_answered_with_its_values_and_neighbours(cli):
    (result,) = cli("predict", "--case", "games=8,miles=64374 km,ice_cream=0.9", "--json").json["results"]
    assert result["values"] == {"miles": 40_000, "games": 8, "ice_cream": 0.9}
    assert result["label"] == "3" and 0.5 < result["confidence"] < 1 and not result["unsure"]
    distances = [near["distance"] for near in result["neighbours"]]
    assert distances == sorted(distances)


@pytest.mark.parametrize("text", ["40000,10,0.5", "4万，一成，半升", "games=10,miles=40,000,ice cream=500ml"])
def test_a_case_is_given_in_order_or_by_name(cli, text):
    (result,) = cli("predict", "--case", text, "--json").json["results"]
    assert result["values"] == {"miles": 40000, "games": 10, "ice_cream": 0.5}


def test_the_card_repeats_the_case_and_says_that_the_sample_is_generated(cli):
    out = cli("predict", "--case", "40000,8,0.9").out
    assert all(
        words in out for words in ("generated", "miles 40,000 mi", "very attractive", "hardly matters")
    )


def test_values_in_the_wrong_order_are_refused_with_the_right_order(cli):
    run = cli("predict", "--case", "10,40000,0.5")
    assert run.status == 2 and "miles, games, ice_cream" in run.err


def test_an_unseen_category_lists_the_choices(cli, table):
    run = cli("predict", table, "--case", "1,green")
    assert run.status == 2 and "blue, red" in run.err


def test_a_tie_and_a_lowered_k_are_disclosed(cli, tmp_path):
    warnings = cli("predict", written(tmp_path, "0,b\n3,a\n"), "--case", "1", "--classic", "--json").json[
        "warnings"
    ]
    assert warnings == ["k was lowered from 3 to 2, the number of rows.", "The vote is tied."]


def test_a_batch_gives_one_result_per_row_like_single_answers(cli, table, tmp_path):
    cases = written(tmp_path, "colour,x\nblue,8.2\nred,abc\nred,1.1\n", "cases.csv")
    output = cli("predict", table, "--cases", cases, "--json").json
    first, bad, last = output["results"]
    (single,) = cli("predict", table, "--case", "8.2,blue", "--json").json["results"]
    assert (first["label"], bad["label"], last["label"]) == ("B", None, "A")
    assert first["confidence"] == pytest.approx(single["confidence"])
    assert [near["row"] for near in first["neighbours"]] == [near["row"] for near in single["neighbours"]]
    assert "abc" in bad["error"] and "line 3" in output["warnings"][0]


def test_the_export_keeps_the_input_and_opens_safely_in_excel(cli, table, tmp_path):
    cases = written(tmp_path, "label,x,colour\n=1+1,-3,red\n<script>,08.0,blue\n张三,abc,red\n", "cases.csv")
    assert cli("predict", table, "--cases", cases, "--out", tmp_path / "out.csv").status == 0
    text = (tmp_path / "out.csv").read_text(encoding="utf-8")
    header, *rows = csv.reader(text.splitlines())
    assert header == ["\ufefflabel", "x", "colour", "jinlin_label", "confidence", "unsure", "error"]
    assert [row[:4] for row in rows] == [
        ["'=1+1", "-3", "red", "A"],
        ["<script>", "08.0", "blue", "B"],
        ["张三", "abc", "red", ""],
    ]
    assert [bool(row[-1]) for row in rows] == [False, False, True]


def test_an_export_replaces_no_input_and_another_file_only_when_forced(cli, table, tmp_path):
    cases, other = written(tmp_path, "1,red\n", "cases.csv"), written(tmp_path, "mine", "other.csv")
    for options in ([table, "--force"], [cases, "--force"], [other], [tmp_path / "out.xlsx"]):
        assert cli("predict", table, "--cases", cases, "--out", *options).status == 2
    assert [path.read_text() for path in sorted(tmp_path.iterdir())] == ["1,red\n", "mine", TABLE]
    assert cli("predict", table, "--case", "1,red", "--out", other, "--force").status == 0
    assert Path(other).read_text(encoding="utf-8-sig").splitlines()[1].startswith("1,red,A,")


def test_evaluate_reports_the_accuracy_and_what_was_read(cli, tmp_path):
    path = written(tmp_path, "id," + TABLE.replace("\n", "\n0,", 6))
    output = cli("evaluate", path, "--json").json
    assert (output["accuracy"], output["errors"], output["tested"], output["baseline"]) == (1, 0, 6, 0.5)
    assert output["table"]["left_out"] == {"id": "constant"}
    assert "Column weights" in cli("evaluate", path).out


def test_an_unclear_label_exits_with_the_candidates(cli, tmp_path):
    run = cli("evaluate", written(tmp_path, TABLE.replace("label", "kind")))
    assert run.status == 2 and "colour, kind" in run.err and "--label" in run.err


def test_a_small_table_loads_no_heavy_library():
    script = "import sys; from jinlin.tui.commands.main import main; main(['predict', '--case', '1,1,1'])"
    script += "; sys.exit(bool({'polars', 'scipy', 'textual', 'httpx'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.parametrize(
    ("cells", "typed", "value"),
    [
        (["0.05", "0.1", "0.4", "0.45"], "10%", 0.1),
        (["5", "10", "40", "45"], "10%", 10),
        (["3000", "4000", "2万", "3万"], "3.5万", 35000),
        (["20", "21", "60", "61"], "20k", 20000),
        (["20", "21", "60", "61"], "68°F", None),
        (["20°C", "21°C", "60°C", "61°C"], "70°F", None),
        (["20°C", "21°C", "60°C", "61°C"], "25°C", 25),
        (["1 kg", "2 kg", "18 kg", "19 kg"], "500 g", 0.5),
    ],
)
def test_a_value_means_the_same_typed_and_in_a_file(cli, write, cells, typed, value):
    table = write("t.csv", "x,result\n" + "".join(f"{cell},{'aabb'[at]}\n" for at, cell in enumerate(cells)))
    one = cli("predict", table, "--case", typed, "--json")
    many = cli("predict", table, "--cases", write("c.csv", f"x\n{typed}\n{typed}\n"), "--json").json[
        "results"
    ]
    assert [row["values"]["x"] for row in many] == [value, value]
    assert (one.json["results"][0]["values"]["x"] if one.status == 0 else None) == value


def test_cases_follow_the_tables_decimal_comma(cli, write):
    table = write("t.csv", "x;y;result\n1,1;0,5;a\n1,2;0,6;a\n1,8;1,5;b\n1,9;1,6;b\n")
    (row,) = cli("predict", table, "--cases", write("c.csv", "x;y\n1,125;1\n"), "--json").json["results"]
    assert row["values"] == {"x": 1.125, "y": 1}


def test_a_workbook_holds_its_own_cases_and_keeps_corrections_when_a_sheet_is_renamed(cli, chat, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "t.xlsx"
    for row in ["x", "result"], [1, "a"], [2, "a"], [8, "b"], [9, "b"]:
        book.active.append(row)
    book.save(path)
    chat(path, "8.5", "it was a")
    book.active.title, new = "past", book.create_sheet("new")
    new.append(["x"])
    new.append([8.5])
    book.save(path)
    (row,) = cli("predict", path, "--sheet", "past", "--cases", path, "--json").json["results"]
    assert (row["label"], row["corrected"]) == ("a", True)


@pytest.mark.parametrize("choice", ["Fire, Theft", "Red,Green", "红，绿"])
def test_a_named_category_may_hold_a_comma(cli, write, choice):
    table = write("t.csv", "x;other;label\n" + f"{choice};1;a\nGlass;2;b\n" * 2)
    (result,) = cli("predict", table, "--case", f"x={choice},other=1", "--json").json["results"]
    assert result["values"]["x"] == choice
