"""The Python API, as docs/python.md promises it."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest

import jinlin.core
from jinlin.core import Article, InputError, compare, find_copies, open_library, open_table

ARTICLES = Path(__file__).parents[2] / "data" / "articles"
PAIR = ARTICLES / "sport" / "marathon.txt", ARTICLES / "sport" / "marathon-reprint.txt"
FRAMES = pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv, pl.scan_csv])


@pytest.fixture
def loans(write):
    random = np.random.default_rng(0)
    rows = []
    for row in range(1, 81):
        age, rate, amount = random.integers(20, 70), random.random(), random.integers(900, 9000)
        home = "own" if age % 3 else "rent"
        rows.append(f'{row},{age if row % 9 else ""},{rate:.3f},"${amount:,}",{home},{int(age < 40)}')
    return write("loans.csv", "\n".join(["id,age,rate,amount,home,default", *rows]))


def test_the_promise_is_small_and_all_there():
    assert len(jinlin.core.__all__) <= 8
    assert all(callable(getattr(jinlin.core, name)) for name in jinlin.core.__all__)


def test_it_gives_what_the_command_gives(cli, loans):
    case = {"age": 33, "amount": "$2,500", "home": "rent"}
    result = open_table(loans, label="default").predict(case)
    typed = "age=33,amount=$2,500,home=rent"
    (printed,) = cli("predict", loans, "--label", "default", "--case", typed, "--json").json["results"]
    assert (result.label, result.confidence, result.values) == (
        printed["label"],
        printed["confidence"],
        printed["values"],
    )
    assert [near.row for near in result.neighbours] == [near["row"] for near in printed["neighbours"]]
    assert compare(*PAIR).similarity == cli("compare", *PAIR, "--json").json["similarity"]
    (printed,) = cli("classify", PAIR[0], "--in", ARTICLES, "--json").json["results"]
    assert open_library(ARTICLES).classify(PAIR[0]).shares == printed["votes"]
    assert [pair.copied for pair in find_copies(ARTICLES).pairs] == [compare(*reversed(PAIR)).copied]


@FRAMES
def test_a_frame_is_read_as_its_file_is(loans, read):
    from_file, from_frame = open_table(loans, label="default"), open_table(read(loans), label="default")
    assert (from_frame.table.names, from_frame.target.classes) == (
        ["age", "rate", "amount", "home"],
        ("0", "1"),
    )
    np.testing.assert_array_equal(from_frame.table.cells, from_file.table.cells)
    answers = [(each.label, each.confidence) for each in from_frame.predict_all(read(loans))]
    assert answers == [(each.label, each.confidence) for each in from_file.predict_all(loans)]
    assert from_frame.evaluate(read(loans)).accuracy == from_file.evaluate(loans).accuracy


def test_the_types_of_a_frame_do_not_change_its_values():
    frame = pd.DataFrame(
        {
            "small": np.array([0.1, 0.2, 0.7, 0.9], "float32"),
            "count": pd.array([1, None, 3, 4], "Int64"),
            "kind": pd.Categorical(["u", "v", None, "v"]),
            "flag": [True, False, True, False],
            "label": [1.0, 1.0, 2.0, np.nan],
        }
    )
    opened = open_table(frame)
    assert opened.target.classes == ("1", "2")
    assert [opened.table.decode(row) for row in opened.table.cells] == [
        (0.1, 1, "u", "True"),
        (0.2, None, "v", "False"),
        (0.7, 3, None, "True"),
    ]
    assert opened.predict(frame.iloc[1]).case == (0.2, None, "v", "False")


def test_a_frames_numbers_are_not_read_by_the_tables_decimal_comma(write):
    opened = open_table(write("t.csv", "x;label\n1.250,5;a\n3,25;b\n900,5;a\n"))
    assert (
        opened.predict_all(pd.DataFrame({"x": [1.125]}))[0].case == opened.predict([1.125]).case == (1.125,)
    )


def test_one_case_is_a_batch_of_one(loans):
    opened = open_table(loans, label="default")
    for listed in opened.predict_all(loans)[:12]:
        alone = opened.predict(listed.values)
        assert (alone.label, alone.unsure, alone.neighbours) == (
            listed.label,
            listed.unsure,
            listed.neighbours,
        )
        assert alone.shares == pytest.approx(listed.shares)


def test_texts_are_classified_in_a_batch_as_they_are_alone():
    library = open_library(ARTICLES)
    texts = [Article.from_text("球队在决赛中获胜"), Article.from_text("医生建议接种疫苗")]
    results = library.classify_all(texts)
    assert (
        [each.label for each in results]
        == [library.classify(each).label for each in texts]
        == ["sport", "health"]
    )
    assert results.index(results[1]) == 1 and not library.classify_all([])


def test_corrections_count_only_when_asked_for():
    open_table().correct((40000.0, 10.0, 0.5), "1")
    assert not open_table().predict([40000, 10, 0.5]).corrected
    assert open_table(corrections=True).predict([40000, 10, 0.5]).label == "1"


def test_a_change_of_options_reopens_only_what_depends_on_it(loans):
    opened = open_table(loans, label="default")
    assert opened.with_options(k=3).model().neighbours is opened.model().neighbours
    assert opened.with_options(k=3).model().k == 3
    assert opened.with_options(ignore="rate").table.names == ["age", "amount", "home"]
    assert opened.table.names == ["age", "rate", "amount", "home"]


@pytest.mark.parametrize(
    ("call", "sentence"),
    [
        (lambda: open_table("nowhere.csv"), "nowhere.csv does not exist."),
        (lambda: open_table("loans.csv"), "Name it with label=."),
        (lambda: open_table(42), "of type int"),
        (lambda: open_table(pd.DataFrame()), "no rows"),
        (
            lambda: open_table(pd.read_csv("loans.csv"), label="default", header=False),
            "header= does not apply",
        ),
        (lambda: open_table().predict([10**400, 1, 1]), "too large"),
        (lambda: open_table().predict(["0 kg", 1, 1]), '"kg" cannot be converted'),
        (lambda: open_table().predict(["--5", 1, 1]), "not a number"),
        (lambda: open_table(k=0), "k must be a whole number"),
        (lambda: open_table(stop_words="x"), "Not an option for a table: stop_words="),
        (lambda: open_library(ARTICLES, k=9), "Not an option for a folder of articles: k="),
        (lambda: open_table().predict({"mils": 1}), 'There is no column "mils"'),
        (lambda: open_table().predict({"games": 150}), "the most is 100"),
        (lambda: open_table().predict([1, 2]), "needs 3 values"),
        (lambda: compare(Article.from_text("的了。"), PAIR[0]), "no usable words"),
        (lambda: open_table("my --file.csv"), "my --file.csv does not exist."),
    ],
)
def test_errors_read_as_sentences(loans, call, sentence):
    with pytest.raises(InputError) as raised:
        call()
    assert sentence in str(raised.value)


def test_a_script_needs_no_main_guard_and_loads_no_interface(write):
    for number in range(620):
        write(f"library/{'ab'[number % 2]}/{number}.txt", f"word{number % 7} topic{number % 2}")
    script = write(
        "script.py",
        "import sys\nfrom jinlin.core import open_library, open_table\nprint(len(open_library('library')))\n"
        "open_table().predict([1, 2, 1])\nprint({'textual', 'rich', 'jinlin.tui'} & set(sys.modules))",
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    assert (done.stdout.split(), done.stderr) == (["620", "set()"], "")


def test_files_are_told_apart_on_a_drive_that_gives_them_all_inode_0(cli, monkeypatch, write):
    old = write("old.csv", "old")
    expected = cli("similar", PAIR[0], "--in", ARTICLES, "--json").json["results"]
    confidence = open_library(ARTICLES).classify(PAIR[0]).confidence

    class WithoutInode:
        st_ino = 0

        def __init__(self, status):
            self.status = status

        def __getattr__(self, name):
            return getattr(self.status, name)

    real = os.stat
    monkeypatch.setattr(os, "stat", lambda *given, **options: WithoutInode(real(*given, **options)))
    run = cli("similar", PAIR[0], "--in", ARTICLES, "--json", "--out", old, "--force")
    assert run.json["results"] == expected and expected[0]["path"] == str(PAIR[1])
    assert open_library(ARTICLES).classify(PAIR[0]).confidence == confidence


def test_empty_strings_in_a_frame_are_blank_cells():
    frame = pd.DataFrame({"size": np.arange(30) * 1.5, "grade": ["a", "b"] * 15, "remark": ""})
    assert open_table(frame).target.name == "grade"


def test_a_frame_of_blank_cells_is_refused():
    with pytest.raises(InputError):
        open_table(pd.DataFrame({"a": [None] * 3, "b": [None] * 3}))


def test_a_position_may_be_a_numpy_integer():
    assert open_table(ignore=np.int64(1)).table.names == open_table().table.names[1:]


def test_a_mistaken_call_says_what_to_do():
    with pytest.raises(InputError, match="predict_all"):
        open_table().predict(pd.DataFrame({"miles": [1, 2]}))
    with pytest.raises(InputError, match="True or False"):
        open_table(classic="no")
