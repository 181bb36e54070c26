import numpy as np
import pytest
from columns import PLAIN, table_with
from sheets import notes_of, opened_from, written

from jinlin.core import InputError, open_table


def columns(folder, options=None, **cells):
    rows = len(next(iter(cells.values())))
    cells.setdefault("label", ["ab"[row % 2] for row in range(rows)])
    return opened_from(folder, [list(cells), *zip(*cells.values(), strict=True)], **(options or {}))


def refusal(call, *arguments, **options):
    with pytest.raises(InputError) as raised:
        call(*arguments, **options)
    return raised.value.note


MEASURED = [round(1.7 * row % 11, 1) for row in range(40)]


def test_columns_that_say_nothing_are_left_out_with_the_reason(tmp_path):
    rows = range(40)
    opened = columns(
        tmp_path,
        sample=[row + 1 for row in rows],
        CustomerID=[row * 977 for row in rows],
        seen=[f"2024/1/{row % 5 + 1}" for row in rows],
        order_date=[20240101 + row % 9 for row in rows],
        remark=[f"note {row}" for row in rows],
        site=["north"] * 40,
        spare=[""] * 40,
        x=MEASURED,
    )
    assert opened.reading.left_out == {
        "sample": "id",
        "CustomerID": "id",
        "seen": "date",
        "order_date": "date",
        "remark": "text",
        "site": "constant",
        "spare": "empty",
    }


def test_whole_numbers_that_all_differ_are_not_an_id(tmp_path):
    assert not columns(tmp_path, age=range(20, 60), paid=[row * 37 for row in range(40)]).reading.left_out
    assert not columns(tmp_path, x=range(1, 41)).reading.left_out


def test_a_column_can_be_brought_back_or_left_out(tmp_path):
    opened = columns(tmp_path, {"use": ("ID",), "ignore": ("2",)}, id=range(40), x=MEASURED)
    assert ([column.name for column in opened.columns], opened.reading.left_out) == (["id"], {"x": "ignored"})


def test_a_column_is_never_retyped_in_silence(tmp_path):
    opened = columns(tmp_path, children=["0", "1", "2", "3+"] * 10, x=MEASURED)
    assert opened.columns[0].choices == ("0", "1", "2", "3+")
    assert notes_of(opened)["column_mixed"]["text"] == "3+"


def test_a_stray_percentage_among_fractions_is_a_fraction(tmp_path):
    assert columns(tmp_path, x=[0.1, 0.9, "50%", 0.3]).table.cells[2, 0] == 0.5


def test_missing_cells_keep_their_rows(tmp_path):
    table = columns(tmp_path, x=[1, "?", "NA", 4, "-"], sauce=["None", "", "hot", "N/A", "hot"]).table
    assert np.isnan(table.cells).T.tolist() == [[0, 1, 1, 0, 1], [0, 1, 0, 1, 0]]
    assert table.columns[1].choices == ("None", "hot")


@pytest.mark.parametrize("labels", [("0", "1", "3"), ("01", "1", "None"), ("EU", "NA", "SA")])
def test_labels_are_names_kept_as_written(tmp_path, labels):
    assert columns(tmp_path, x=range(6), label=labels * 2).target.classes == labels


def test_rows_without_a_label_are_left_out_and_reported(tmp_path):
    opened = columns(tmp_path, x=[1, "NA", 3, 4, 5], label=["a", "b", "", "NA", "a"])
    assert notes_of(opened)["rows_unlabelled"]["lines"] == ["4", "5"]
    assert opened.table.row_numbers.tolist() == [1, 2, 5]


def test_labels_that_look_alike_are_pointed_out(tmp_path):
    assert (
        notes_of(columns(tmp_path, x=range(3), label=["yes", "Yes", "no"]))["names_alike"]["first"] == "Yes"
    )


def test_the_label_is_found_by_heading_else_last_else_asked_for(tmp_path):
    rows = [["ab"[row % 2], value, "uv"[row % 3 > 0]] for row, value in enumerate(MEASURED)]
    assert opened_from(tmp_path, [["类别", "x", "side"], *rows]).target.name == "类别"
    assert opened_from(tmp_path, [["x", "side"], *(row[1:] for row in rows)]).target.name == "side"
    asked = refusal(opened_from, tmp_path, [["kind", "x", "side"], *rows])
    assert (asked.code, asked.details["choices"]) == ("which_label", ["kind", "side"])


@pytest.mark.parametrize(
    ("code", "cells"),
    [
        ("label_measured", {"x": range(40), "label": MEASURED}),
        ("label_measured", {"x": MEASURED, "label": range(100, 140)}),
        ("label_unique", {"x": MEASURED, "label": [f"n{row}" for row in range(40)]}),
        ("label_too_many", {"x": range(2002), "label": [f"n{row // 2}" for row in range(2002)]}),
        ("one_class", {"x": range(4), "label": "aaaa"}),
        ("no_columns", {"x": [5] * 4}),
    ],
)
def test_a_table_that_cannot_be_learned_names_the_cause(tmp_path, code, cells):
    assert refusal(columns, tmp_path, **cells).code == code


def test_a_description_names_the_label_and_gives_units(tmp_path):
    description = (
        'label = "kind"\nignore = ["b"]\n[[columns]]\nname = "A"\nunit = "m"\nunits = { cm = 0.01 }\n'
    )
    written(tmp_path, description + '[[columns]]\nname = "gone"', "table.toml")
    opened = opened_from(tmp_path, "kind,a,b\nx,1,5\ny,250 cm,6\nx,3m,7\n")
    assert opened.table.cells.tolist() == [[1], [2.5], [3]]
    assert notes_of(opened)["described_absent"]["column"] == "gone"


def test_a_description_may_ignore_a_column_that_has_gone(tmp_path):
    written(tmp_path, 'ignore = ["gone"]', "table.toml")
    assert "described_absent" in notes_of(opened_from(tmp_path, "x,label\n1,a\n2,b\n"))


@pytest.mark.parametrize(("name", "label"), [("penguins.csv", "species"), ("titanic.csv", "Survived")])
def test_real_tables_with_no_obvious_label_ask(shared, name, label):
    assert label in refusal(open_table, str(shared / "tables" / name)).details["choices"]


@pytest.mark.parametrize(
    ("name", "label", "shape", "missing", "left_out"),
    [
        ("iris.data", None, (150, 4), 0, []),
        ("wine.data", "1", (178, 13), 0, []),
        ("glass.data", None, (214, 9), 0, ["column_1"]),
        ("pima-indians-diabetes.csv", None, (768, 8), 0, []),
        ("winequality-red.csv", None, (1599, 11), 0, []),
        ("penguins.csv", "species", (344, 7), 19, []),
        ("titanic.csv", "Survived", (891, 7), 177 + 2, ["PassengerId", "Name", "Ticket", "Cabin"]),
        ("adult-train.csv", "15", (32561, 14), 4262, []),
        ("西瓜数据集3.0-gbk.csv", "好瓜", (17, 8), 0, ["编号"]),
        ("西瓜数据集3.0.xlsx", "好瓜", (17, 8), 0, ["编号"]),
    ],
)
def test_real_tables_are_read_whole(shared, name, label, shape, missing, left_out):
    opened = open_table(str(shared / "tables" / name), label=label)
    cells = opened.table.cells
    assert (cells.shape, np.isnan(cells).sum(), list(opened.reading.left_out)) == (shape, missing, left_out)


def test_composed_and_decomposed_accents_are_one_name(write):
    path = write("t.csv", "x,result\n1,caf\xe9\n2,cafe\u0301\n3,tea\n")
    assert open_table(str(path)).target.classes == ("caf\xe9", "tea")


def test_a_column_cannot_be_both_used_and_ignored(tmp_path):
    with pytest.raises(InputError, match="x is given to both"):
        table_with(tmp_path, PLAIN).with_options(ignore="x")
