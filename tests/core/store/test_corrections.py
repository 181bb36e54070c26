import json
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest

from jinlin.core import InputError, Source, SourceKind, open_library, open_table
from jinlin.core.store import migration
from jinlin.core.store.corrections import (
    add_correction,
    corrections_for,
    forget_corrections,
    move_corrections,
    store_path,
    undo_correction,
)

S = Source("s")
ADDING = (
    "from jinlin.core.store.corrections import *\n"
    "for n in range({}): add_correction('table', Source('s'), dict(x=n), 'a')"
)
TWO_LABELS = "x,late,fraud\n1,no,no\n2,no,no\n8,yes,yes\n9,yes,yes\n"
STORED = [
    (1, "table", Source("sample"), {"miles": 40000.0, "games": 10.0, "ice_cream": None}, "1"),
    (2, "table", Source("/lab/book.xlsx", "五月"), {"色泽": "青绿", "密度": 0.697}, "是"),
    (
        3,
        "library",
        Source("/news"),
        {"name": "海军.txt", "text": "海军舰队在南海举行军事演习。\n舰队返回港口。"},
        "军事",
    ),
]


def add(source, example, label):
    add_correction(SourceKind.TABLE, source, example, label)


def labels(source):
    return [each.label for each in corrections_for(source)]


def stored():
    return [(each.id, each.kind, each.source, each.example, each.label) for each in corrections_for(None)]


def sql(statement, *values):
    with closing(sqlite3.connect(store_path(), isolation_level=None)) as store:
        return store.execute(statement, values).fetchall()


def use_fixture(format):
    shutil.copy(Path(__file__).with_name(f"corrections-v{format}.sqlite"), store_path())


def in_format_1(*rows):
    use_fixture(1)
    sql("DELETE FROM corrections")
    for source, example, label in rows:
        row = (str(source), json.dumps(example), label)
        sql("INSERT INTO corrections (source, example, label, made) VALUES (?, ?, ?, '2027-01-04')", *row)


@pytest.mark.parametrize(("format", "label_columns"), [(1, [None] * 3), (2, ["label", "好瓜", None])])
def test_a_store_of_each_format_opens_whole_and_still_applies(cli, format, label_columns):
    use_fixture(format)
    made = sql("SELECT made FROM corrections")
    assert stored() == STORED
    assert [each.label_column for each in corrections_for(None)] == label_columns
    assert corrections_for(None)[1].source.sheets == (["四月", "五月"] if format == 2 else [])
    assert (sql("PRAGMA user_version"), sql("SELECT made FROM corrections")) == ([(2,)], made)
    (result,) = cli("predict", "--case", "40000,10,", "--json").json["results"]
    assert (result["label"], result["corrected"]) == ("1", True)
    listed = cli("corrections", "list", "--json").json["corrections"]
    assert [each["source"] for each in listed] == ["sample", "/lab/book.xlsx#五月", "/news"]


def test_no_id_is_used_again_after_a_migration():
    use_fixture(1)
    sql("DELETE FROM corrections WHERE id = 3")
    add(S, {"x": 1}, "a")
    assert [each.id for each in corrections_for(None)] == [1, 2, 4]


def test_a_process_that_dies_while_migrating_loses_nothing():
    use_fixture(1)
    dying = (
        "import os; from jinlin.core.store import corrections, migration\n"
        "migration.split_sheet = lambda source: os._exit(9) if source == '/news' else (source, 'half done')\n"
        "corrections.undo_correction(None)"
    )
    assert subprocess.run([sys.executable, "-c", dying]).returncode == 9
    assert sql("PRAGMA user_version") == [(1,)]
    assert stored() == STORED


def test_a_migration_that_fails_leaves_the_file_as_it_was(monkeypatch):
    use_fixture(1)
    before = store_path().read_bytes()
    monkeypatch.setattr(migration, "split_sheet", lambda source: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        add(S, {"x": 1}, "a")
    assert store_path().read_bytes() == before


def test_migration_tells_a_sheet_from_a_hash_in_a_name(write, tmp_path):
    text, case = {"name": "a.txt", "text": "pointers"}, {"x": 1.0}
    table, book, named = write("no#1.csv", "x"), write("Q#2/book.xlsx", "x"), write("named.csv", "x")
    in_format_1(
        (tmp_path / "C#", text, "a"),
        (table, case, "a"),
        (f"{book}#No #3", case, "a"),
        ("/gone/a#b.ods#May", case, "a"),
        ("/gone/old.xls#copy/t.csv", case, "a"),
        ("http://127.0.0.1/export?format=xlsx#May", case, "a"),
        (named, text, "a"),
    )
    assert [(each.kind, each.source.path, each.source.sheet) for each in corrections_for(None)] == [
        ("library", str(tmp_path / "C#"), None),
        ("table", str(table), None),
        ("table", str(book), "No #3"),
        ("table", "/gone/a#b.ods", "May"),
        ("table", "/gone/old.xls#copy/t.csv", None),
        ("table", "http://127.0.0.1/export?format=xlsx", "May"),
        ("table", str(named), None),
    ]


@pytest.mark.parametrize(
    ("cells", "kept", "typed"),
    [
        (["02260", "05346"], 2260.0, "02260"),
        (["2700K", "6500K"], 2_700_000.0, "2700K"),
        (["$5", "$9"], 5.0, "$5"),
        (["1", "2.5"], 1.33333333333333, "1 1/3"),
        (["900W", "4000W"], 15.0, "15W"),
    ],
)
def test_a_format_1_correction_applies_to_a_column_that_is_now_read_otherwise(write, cells, kept, typed):
    table = write("t.csv", "x,label\n" + f"{cells[0]},a\n{cells[1]},b\n" * 4)
    in_format_1((table, {"x": kept}, "b"))
    result = open_table(table, corrections=True).predict({"x": typed})
    assert (result.label, result.corrected) == ("b", True)


@pytest.mark.parametrize("kept", [15.3, 153000.0])
def test_a_format_1_correction_follows_cells_that_count_in_w(write, kept):
    table = write("t.csv", "报价,label\n" + "0w,a\n27.6w,b\n" * 4)
    in_format_1((table, {"报价": kept}, "a"))
    assert open_table(table, corrections=True).predict(["15.3w"]).corrected


def test_an_unseen_category_is_not_the_blank_of_a_correction(write):
    opened = open_table(write("t.csv", "x,kind,label\n" + "1,p,a\n9,q,b\n" * 4), corrections=True)
    opened.correct((1.0, None), "b")
    blank, unseen = opened.predict_all(write("c.csv", "x,kind\n1,\n1,r\n"))
    assert (blank.corrected, unseen.corrected, unseen.unsure) == (True, False, True)


def test_a_format_1_correction_follows_its_columns_scale(write):
    table = write("t.csv", "价格（万元）,label\n" + "8万,a\n30万,b\n" * 4)
    in_format_1((table, {"价格（万元）": 80000.0}, "b"))
    assert open_table(table, corrections=True).predict(["8万"]).corrected


def test_a_correction_outlasts_a_new_column_unless_that_may_have_been_its_label(write):
    wider, relabelled = write("t.csv", "x,area,label\n1,40㎡,no\n9,90㎡,yes\n"), write("u.csv", TWO_LABELS)
    in_format_1((wider, {"x": 2.0}, "yes"), (relabelled, {"x": 2.0}, "yes"))
    assert open_table(wider, corrections=True).predict({"x": 2}).corrected
    assert not open_table(relabelled, label="fraud", corrections=True).predict({"x": 2}).corrected


def test_a_format_1_correction_of_an_article_applies(write, tmp_path):
    for name, text in {"fruit/a.txt": "apple pear", "cars/b.txt": "engine wheel"}.items():
        write(f"C#/{name}", text)
    in_format_1((tmp_path / "C#", {"name": "new.txt", "text": "apple plum"}, "cars"))
    result = open_library(tmp_path / "C#", corrections=True).classify(write("new.txt", "apple plum"))
    assert (result.label, result.corrected) == ("cars", True)


@pytest.mark.parametrize("format", [1, 2])
def test_it_answers_while_another_program_reads_the_store(cli, format):
    use_fixture(format)
    with closing(sqlite3.connect(store_path(), isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM corrections").fetchone()
        assert cli("predict", "--case", "40000,10,", "--json").json["results"][0]["corrected"]
    assert stored() == STORED


def test_a_correction_belongs_to_its_label_column(write):
    table = write("t.csv", TWO_LABELS)
    late = open_table(table, label="late", ignore="fraud", corrections=True)
    late.correct((1.5,), "yes")
    fraud = open_table(table, label="fraud", ignore="late", corrections=True).predict([1.5])
    assert (fraud.label, fraud.corrected, fraud.batch.notes) == ("no", False, ())
    assert not any(near.corrected for near in fraud.neighbours)
    assert late.predict([1.5]).corrected


def test_forgetting_a_folder_spares_one_whose_name_goes_on_with_a_hash(cli, write, tmp_path):
    for folder in ("libs/C", "libs/C#"):
        write(f"{folder}/a.txt", "pointers")
        open_library(folder).correct(f"{folder}/a.txt", folder)
    assert cli("corrections", "forget", "libs/C", "--json").json["forgotten"] == 1
    assert labels(None) == ["libs/C#"]
    assert cli("corrections", "move", "libs/C", tmp_path).status == 2
    assert cli("corrections", "forget", "libs/C#", "--json").json["forgotten"] == 1


def test_looking_creates_no_store():
    assert corrections_for(None) == []
    assert not store_path().exists()


def test_a_source_covers_its_sheets_and_not_its_namesakes():
    for source, label in [("/a.xlsx#May", "1"), ("/a.xlsx#June", "2"), ("/a.xlsx.bak", "3")]:
        add(Source.named(source), {"x": 1}, label)
    assert move_corrections(Source("/a.xlsx"), Source("/b.xlsx")) == 2
    assert labels(Source.named("/b.xlsx#June")) == ["2"]
    assert undo_correction(Source("/b.xlsx")).label == "2"
    assert forget_corrections(Source("/b.xlsx")) == 1
    assert labels(None) == ["3"]


def test_forgotten_text_leaves_the_file():
    add(S, {"name": "a", "text": "confidential"}, "a")
    forget_corrections(S)
    assert b"confidential" not in store_path().read_bytes()


def test_two_jinlins_at_once_lose_nothing():
    writers = [subprocess.Popen([sys.executable, "-c", ADDING.format(20)]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(corrections_for(S)) == 40


def test_a_killed_writer_leaves_a_whole_store():
    script = ADDING.format(10**6) + "; print(n, flush=True)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as writer:
        confirmed = [writer.stdout.readline() for _ in range(5)]
        writer.kill()
    stored = [each.example["x"] for each in corrections_for(S)]
    assert stored == list(range(len(stored)))
    assert len(stored) >= len(confirmed)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("PRAGMA user_version = 3", "store_newer"),
        ("PRAGMA user_version = 0", "store_damaged"),
        (None, "store_damaged"),
    ],
)
def test_a_damaged_or_newer_store_is_never_overwritten(change, code):
    add(S, {"x": 1}, "a")
    if change:
        with closing(sqlite3.connect(store_path())) as store:
            store.execute(change)
    else:
        store_path().write_bytes(b"not a database" * 100)
    before = store_path().read_bytes()
    with pytest.raises(InputError) as error:
        add(S, {"x": 2}, "b")
    assert (error.value.note.code, store_path().read_bytes()) == (code, before)


def saved_book(path, sheets):
    """Each sheet's name leads to a number that stands for its rows."""
    book = openpyxl.Workbook(write_only=True)
    for name, least in sheets.items():
        sheet = book.create_sheet(name)
        for row in ["x", "result"], [least, "a"], [2, "a"], [8, "b"], [9, "b"]:
            sheet.append(row)
    book.save(path)
    return {name: open_table(path, sheet=name, corrections=True) for name in sheets}


def test_a_correction_whose_sheet_is_not_recognised_says_how_to_move_it(cli, tmp_path):
    path = tmp_path / "t.xlsx"
    saved_book(path, {"May": 0, "June": 1})["May"].correct((8.5,), "a")
    tables = saved_book(path, {"5": -1, "June": 1})
    assert tables["June"].predict([8.5]).batch.notes == ()
    (waiting,) = tables["5"].predict([8.5]).batch.notes
    assert cli("corrections", "move", f"{path}#May", f"{path}#6").status == 2
    assert cli(*shlex.split(str(waiting).partition("jinlin ")[2])).status == 0
    assert tables["5"].predict([8.5]).corrected


@pytest.mark.parametrize(
    ("later", "corrected"),
    [
        ({"June": 0}, []),
        ({"June": 1, "May": -1}, ["May"]),
        ({"5": 0, "June": 1}, ["5"]),
        ({"7": -1, "6": 1, "5": 0}, ["5"]),
        ({"6": 1}, []),
        ({"July": -1, "June": 1}, []),
    ],
)
def test_a_correction_follows_its_sheet_and_never_passes_to_a_neighbour(cli, tmp_path, later, corrected):
    saved_book(tmp_path / "t.xlsx", {"May": 0, "June": 1})["May"].correct((8.5,), "a")
    tables = saved_book(tmp_path / "t.xlsx", later)
    assert [name for name, table in tables.items() if table.predict([8.5]).corrected] == corrected
    sources = {name: tmp_path / f"t.xlsx#{name}" for name in later}
    listed = {name: cli("corrections", "list", sources[name], "--json").json for name in later}
    assert [name for name in later if listed[name]["corrections"]] == corrected
    assert [name for name in later if cli("corrections", "undo", sources[name]).status == 0] == corrected
    assert len(labels(None)) == 1 - len(corrected)


def test_forgetting_a_copy_of_a_renamed_sheet_spares_the_original(cli, tmp_path):
    saved_book(tmp_path / "t.xlsx", {"May": 0})["May"].correct((8.5,), "a")
    tables = saved_book(tmp_path / "t.xlsx", {"5": 0, "Draft": 0})
    assert "t.xlsx#May" in cli("corrections", "forget", tmp_path / "t.xlsx#Draft").err
    assert tables["5"].predict([8.5]).corrected
    assert cli("corrections", "forget", tmp_path / "t.xlsx#May", "--json").json["forgotten"] == 1


def test_the_corrections_of_a_workbook_that_is_gone_can_be_forgotten(cli, write):
    for name in ("gone.xlsx", write("broken.xlsx", "no workbook")):
        add(Source.at(name, "May"), {"x": 1}, "a")
        assert cli("corrections", "forget", f"{name}#May", "--json").json["forgotten"] == 1


def test_a_correction_outlasts_changes_of_case_and_a_column_that_it_never_gave(write):
    path = write("t.csv", "Size,Term,Outcome\n1,3,late\n2,5,late\n8,4,paid\n9,7,paid\n")
    open_table(path, label="Outcome").correct((8.5, None), "late")
    write("t.csv", "size,outcome\n1,Late\n2,Late\n8,Paid\n9,Paid\n")
    result = open_table(path, corrections=True).predict([8.5])
    assert (result.label, result.corrected) == ("Late", True)


def test_the_chat_lists_and_forgets_the_corrections_of_a_renamed_sheet(chat, tmp_path):
    saved_book(tmp_path / "t.xlsx", {"May": 0})["May"].correct((8.5,), "a")
    saved_book(tmp_path / "t.xlsx", {"Loans": 0})
    assert "x 8.5" in chat(tmp_path / "t.xlsx", "/corrections")
    assert "Forgot 1" in chat("/forget", "yes")
    assert labels(None) == []
