import csv
import io
import zipfile
from dataclasses import asdict

import numpy as np
import openpyxl
import pytest
import xlwt
from hypothesis import given, strategies as st
from sheets import notes_of, opened_from, written

from jinlin.core import Cancelled, InputError, open_table
from jinlin.core.sources.sheets import sheet as sheet_module
from jinlin.core.sources.sheets.cells import ManyCells
from jinlin.core.sources.sheets.sheet import read_sheet

HEADER = ["收入", "share", "城市", "结果"]
ROWS = [
    [1200 + 37 * n, round(0.5 + 1.25 * n, 2), ["北京", "上海"][n % 2], "是否否"[n % 3]] for n in range(12)
]


def text_of(separator=",", end="\n", income=str, share=str, header=HEADER):
    rows = [header, *([income(a), share(b), c, d] for a, b, c, d in ROWS)]
    return "".join(separator.join(row) + end for row in rows)


def comma(number):
    return str(number).replace(".", ",")


def workbook(sheets, top=1, left=1):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for down, row in enumerate(rows):
            for across, cell in enumerate(row):
                sheet.cell(top + down, left + across, cell)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def old_workbook():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    for down, row in enumerate([HEADER, *ROWS]):
        for across, cell in enumerate(row):
            sheet.write(down, across, cell)
    return saved(book)


AS_SAVED = {
    "clean": text_of(),
    "Excel's CSV UTF-8": text_of(end="\r\n").encode("utf-8-sig"),
    "WPS and Chinese Excel": text_of(end="\r\n").encode("gbk"),
    "Excel's Unicode text": text_of("\t", "\r\n").encode("utf-16"),
    "Notepad's big-endian": ("\ufeff" + text_of()).encode("utf-16-be"),
    "old Mac": text_of(end="\r"),
    "German Excel": text_of(";", share=comma),
    "German thousands": text_of(";", income=lambda n: f"{n:,}".replace(",", "."), share=comma),
    "quoted decimal commas": text_of(share=lambda n: f'"{comma(n)}"'),
    "spaces and decimal commas": text_of("   ", share=comma),
    "thousands and percentages": text_of(income=lambda n: f'"{n:,}"', share=lambda n: f"{n}%"),
    "currency": text_of("\t", income=lambda n: f"¥{n:,.2f}"),
    "units": text_of(income=lambda n: f"{n}元"),
    "padded": text_of(" ,  "),
    "bars": text_of("|"),
    "Chinese commas": text_of("，"),
    "separator hint": "sep=;\n" + text_of(";"),
    "title": "2024年 销售记录\n\n" + text_of(),
    "title saved by Excel": "Report,,,\nExported:,2024-01-05,,\n,,,\n" + text_of(),
    "blank rows": text_of(end="\n\n,,,\n"),
    "trailing commas": text_of(end=",,\n"),
    "empty first column": "," + text_of(end="\n,"),
    "total": text_of() + "合计,88.5,,\n",
    "two files joined": text_of().replace("1422", ",".join(HEADER) + "\n1422"),
    "R's row names": ",".join(HEADER)
    + "\n"
    + "".join(f"{n},{','.join(map(str, row))}\n" for n, row in enumerate(ROWS, 1)),
    "xlsx": saved(workbook({"data": [HEADER, *ROWS], "Sheet2": []})),
    "xlsx with a title and margins": saved(workbook({"data": [["记录"], [], HEADER, *ROWS]}, 3, 2)),
    "xls": old_workbook(),
}


@pytest.fixture(params=["small", "large"])
def either_reader(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(sheet_module, "MANY_CHARACTERS", 0)
        monkeypatch.setattr(sheet_module, "BLOCK_CELLS", 20)


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_saved_reads_like_the_clean_one(tmp_path, form, either_reader):
    table = opened_from(tmp_path, AS_SAVED[form]).table
    assert [column.name for column in table.columns] == HEADER[:3]
    assert [
        [*table.decode(cells), table.target.classes[label]]
        for cells, label in zip(table.cells, table.target.codes, strict=True)
    ] == ROWS


@given(
    st.lists(
        st.lists(st.text("ab1 ,;\t\"'\n中=", max_size=5), min_size=3, max_size=3), min_size=1, max_size=8
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.booleans(),
)
def test_whatever_the_csv_module_writes_is_read_back(tmp_path, monkeypatch, rows, separator, encoding, large):
    monkeypatch.setattr(sheet_module, "MANY_CHARACTERS", 0 if large else 10**9)
    rows = [[f"r{number}", *row] for number, row in enumerate(rows)] + [["r", "1", "2", "3"]] * 20
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([list("wxyz"), *rows])
    sheet = read_sheet(written(tmp_path, file.getvalue().encode(encoding)), lambda row: True)
    read = zip(*(cells.texts(np.arange(len(sheet))) for cells in sheet.columns), strict=True)
    assert list(map(list, read)) == [[cell.strip() for cell in row] for row in rows]


@given(
    st.lists(
        st.sampled_from([*',,,;\t "\n\n\n', "1", "2.5", "a", "b", "NA", "label", "1e999", "%", "中"]),
        max_size=60,
    ),
    st.booleans(),
)
def test_any_text_gives_a_sound_table_or_a_clear_error(tmp_path, monkeypatch, pieces, large):
    monkeypatch.setattr(sheet_module, "MANY_CHARACTERS", 0 if large else 10**9)
    try:
        table = opened_from(tmp_path, "".join(pieces)).table
    except InputError as error:
        assert "path" in error.note.details
    else:
        assert len(table.target.classes) > 1 and not np.isinf(table.cells).any()


def test_a_bad_cell_and_a_short_row_are_named_by_line(tmp_path, either_reader):
    lines = text_of().splitlines()
    lines[3], lines[6] = "abc,1,北京,是", "1300,北京,是"
    opened = opened_from(tmp_path, "\n".join([lines[0], "", *lines[1:]]))
    notes = notes_of(opened)
    assert (notes["cells_not_numbers"]["lines"], notes["rows_ragged"]["lines"]) == (["5"], ["8"])
    assert not opened.table.columns[0].choices
    assert opened.table.row_numbers.tolist() == [1, 2, 3, 4, 5, 7, 8, 9, 10, 11, 12]


def test_a_regular_large_file_takes_the_fast_reader(tmp_path, monkeypatch):
    monkeypatch.setattr(sheet_module, "MANY_CHARACTERS", 0)
    sheet = read_sheet(written(tmp_path, "title\n" + text_of() + "\n1,2,x,\n"), lambda row: None)
    assert isinstance(sheet.columns[0], ManyCells)
    assert sheet.lines.tolist() == [*range(3, 15), 16]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1,2,a\n3,4,b\n", None),
        ("red,A\nblue,B\n", None),
        ("red,A\nblue,B\nred,A\nblue,B\n", None),
        ("colour,kind\nred,A\nblue,B\n", 1),
        ("0,1,2\n5.5,4,1\n3.5,4,0\n", 1),
        ("2023,2024,grade\n5,4,a\n3,7,b\n", 1),
        (",,3,a\n1,2,3,a\n4,5,6,b\n", None),
        ("Title\n\nx,y\n1,a\n2,b\n", 3),
    ],
)
def test_the_header_is_told_from_the_rows(tmp_path, text, line):
    opened = opened_from(tmp_path, text, label=str(text.splitlines()[-1].count(",") + 1))
    assert opened.reading.header_line == line
    assert len(opened) == len(text.splitlines()) - (line or 0)


def test_the_user_can_overrule_the_header(tmp_path):
    assert opened_from(tmp_path, "7,8\n1,2\n3,4\n", header=True).reading.names == ("7", "8")
    assert len(opened_from(tmp_path, "x,y\nu,a\nv,b\n", header=False)) == 3


def test_a_guess_at_thousands_is_disclosed(tmp_path):
    opened = opened_from(tmp_path, "x;label\n1,234;a\n2,500;b\n")
    assert notes_of(opened)["read_as_thousands"]["value"] == 1234


def test_several_filled_sheets_need_a_choice(tmp_path):
    data = saved(workbook({"old": [["x", "y"], [1, "a"], [2, "b"]], "New": [HEADER, *ROWS]}))
    with pytest.raises(InputError) as raised:
        opened_from(tmp_path, data)
    assert (raised.value.note.code, raised.value.note.details["choices"]) == ("which_sheet", ["old", "New"])
    chosen = opened_from(tmp_path, data, sheet="new")
    assert len(chosen) == 12 and str(chosen.source).endswith("#New")


def test_a_merged_label_covers_its_rows_and_an_error_cell_is_named(tmp_path):
    book = workbook({"data": [["x", "label"], [1, "a"], [2, None], ["#DIV/0!", "b"], [4, "b"]]}, 2, 2)
    book["data"].merge_cells("C3:C4")
    opened = opened_from(tmp_path, saved(book))
    assert opened.target.codes.tolist() == [0, 0, 1, 1]
    assert notes_of(opened)["cells_not_numbers"]["lines"] == ["5"]


def test_a_table_opens_from_an_address(server):
    server.pages["/a%20b.xlsx?raw=1"] = AS_SAVED["xlsx"]
    opened = open_table(server.url("/a%20b.xlsx?raw=1"))
    assert (opened.name, len(opened)) == ("a b.xlsx", 12)


def zipped(size):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * size)
    return file.getvalue()


def far_cell():
    book = workbook({"data": [HEADER, *ROWS]})
    book["data"]["XFD1048576"] = 1
    return saved(book)


REFUSED = {
    "empty_file": b"",
    "no_rows": "x,y,label\n",
    "binary_file": b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    "page_not_table": "<!DOCTYPE html>\n<html>a,b</html>",
    "bad_workbook": AS_SAVED["xlsx"][:900],
    "one_column": "x\n1\n2\n",
    "open_quote": 'x,label\n1,a\n2,"b\n3,a\n4,b\n',
    "long_cell": "x,label\n1,a\n2," + "b" * 200_000,
    "too_many_columns": ("1," * 501 + "a\n") * 3,
    "too_many_rows": "1,a\n" * 2_000_300,
    "too_many_cells": far_cell(),
}


@pytest.mark.parametrize("code", REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(tmp_path, code):
    with pytest.raises(InputError) as raised:
        opened_from(tmp_path, REFUSED[code])
    assert raised.value.note.code == code


def test_the_size_limit_holds_before_reading_and_after_unzipping(tmp_path, monkeypatch):
    monkeypatch.setattr(sheet_module, "SIZE_LIMIT", 10_000)
    for content in ("1,a\n" * 3000, zipped(20_000)):
        with pytest.raises(InputError) as raised:
            opened_from(tmp_path, content)
        assert raised.value.note.code == "too_large"


def test_the_row_limit_is_exact(tmp_path, monkeypatch, either_reader):
    monkeypatch.setattr(sheet_module, "ROW_LIMIT", 12)
    assert len(opened_from(tmp_path, text_of())) == 12
    with pytest.raises(InputError) as raised:
        opened_from(tmp_path, text_of() + "1,2,北京,是\n")
    assert raised.value.note.code == "too_many_rows"


def test_reading_can_be_cancelled_part_way(tmp_path):
    def progress(stage, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_sheet(written(tmp_path, text_of()), lambda row: None, progress=progress)


PUMPS = "temp,flow,result\n20,300,ok\n21,500,ok\n60,300,bad\n61,500,bad\n"


@pytest.mark.parametrize(
    "text",
    [
        '"temp" "flow" "result"\n"9" 20 300 "ok"\n"5" 21 500 "ok"\n"7" 60 300 "bad"\n"2" 61 500 "bad"\n',
        "  temp flow result\n0  20  300  ok\n1  21  500  ok\n2  60  300  bad\n3  61  500  bad\n",
        "readings,,result\ntemp,flow,\n" + PUMPS.partition("\n")[2],
        PUMPS.replace("500", "0.5k").replace("300", "0.03万"),
    ],
    ids=["row names", "index", "two-row header", "multipliers"],
)
def test_other_layouts_give_the_clean_table(tmp_path, text):
    table, clean = opened_from(tmp_path, text).table, opened_from(tmp_path, PUMPS).table
    assert (list(map(asdict, table.columns)), table.target.classes, table.cells.tolist()) == (
        list(map(asdict, clean.columns)),
        clean.target.classes,
        clean.cells.tolist(),
    )


def test_a_short_header_is_remarked_on(tmp_path):
    text = "flow,result\n" + "1.5,300,ok\n2.5,500,bad\n" * 3
    assert notes_of(opened_from(tmp_path, text))["header_short"] == {"line": 1}


@pytest.mark.parametrize("percentages", [1, 3])
def test_plain_numbers_among_percentages_are_read_as_shown(tmp_path, percentages):
    book = openpyxl.Workbook()
    book.active.cell(3, 2, "share"), book.active.cell(3, 3, "result")
    for row in range(4):
        book.active.append([None, (row + 2) / 10 if row < percentages else (row + 2) * 10, "ab"[row % 2]])
        book.active.cell(row + 4, 2).number_format = "0%" if row < percentages else "General"
    book.save(tmp_path / "t.xlsx")
    assert open_table(tmp_path / "t.xlsx").table.cells[:, 0].tolist() == [20, 30, 40, 50]


def test_a_fraction_that_lost_its_format_follows_its_column(tmp_path):
    book = openpyxl.Workbook()
    for row in ["share", "result"], [0.2, "a"], [0.3, "b"], [0.4, "a"]:
        book.active.append(row)
    book.active["A2"].number_format = book.active["A3"].number_format = "0%"
    book.save(tmp_path / "t.xlsx")
    assert open_table(tmp_path / "t.xlsx").table.cells[:, 0].tolist() == [20, 30, 40]


def test_a_column_shown_as_percentages_is_read_as_shown(tmp_path):
    book = openpyxl.Workbook()
    for row in [None, "share", "marked", "result"], [None, 0.07, 7, "a"], [None, 1, 100, "b"]:
        book.active.append(row)
    for row in 2, 3:
        book.active.cell(row, 2).number_format = "0%"
        book.active.cell(row, 3).number_format = '0"%"'
    book.save(tmp_path / "t.xlsx")
    assert open_table(str(tmp_path / "t.xlsx")).table.cells.tolist() == [[7, 7], [100, 100]]
