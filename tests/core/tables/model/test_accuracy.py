import numpy as np
import pytest
from sheets import notes_of, opened_from, table_of, tiny, written

from jinlin.core import InputError, Options, open_table
from jinlin.core.tables.model import accuracy
from jinlin.core.tables.model.accuracy import cross_validated

TEXTBOOK_MISTAKES = (23, 75, 84, 92, 100)
FILES = ["datingTestSet.txt", "datingTestSet2.txt"]
FILES += [f"as-saved/{name}.txt" for name in ("cr-only", "crlf-edited", "header-comma-padded")]


@pytest.mark.parametrize("name", FILES)
def test_the_textbooks_five_errors(shared, name):
    evaluation = open_table(str(shared / "dating" / name), classic=True).evaluate()
    assert (evaluation.tested, evaluation.mistakes) == (100, TEXTBOOK_MISTAKES)


def test_the_same_errors_with_runs_of_spaces(shared, tmp_path):
    text = (shared / "dating" / "datingTestSet2.txt").read_text().replace("\t", "    ")
    assert opened_from(tmp_path, text, classic=True).evaluate().mistakes == TEXTBOOK_MISTAKES


@pytest.mark.parametrize(
    ("case", "label", "rows"),
    [
        ((10000, 10, 0.5), "2", [707, 765, 288]),
        ((40000, 8, 0.9), "3", [1, 168, 434]),
        ((70000, 12, 1), "1", [389, 852, 298]),
    ],
)
def test_the_textbooks_answers(shared, case, label, rows):
    answer = open_table(str(shared / "dating" / "datingTestSet2.txt"), classic=True).predict(case)
    assert (answer.label, [near.row for near in answer.neighbours]) == (label, rows)


def test_repeated_rows_do_not_inflate_accuracy():
    random = np.random.default_rng(0)
    table = table_of(np.tile(random.normal(size=(120, 2)), (5, 1)), np.tile(random.integers(2, size=120), 5))
    evaluation = cross_validated(table, Options(k=1))
    assert evaluation.accuracy < 0.62
    assert notes_of(evaluation)["repeats_together"]["count"] == 480


def test_the_red_wines_repeats_stay_together(shared):
    evaluation = open_table(str(shared / "tables" / "winequality-red.csv")).evaluate()
    assert notes_of(evaluation)["repeats_together"]["count"] == 240
    assert 0.55 < evaluation.accuracy < 0.64


def test_rows_that_must_repeat_are_separate_cases(tmp_path):
    assert tiny(tmp_path, "red:A blue:B green:C " * 10).evaluate().accuracy == 1


def test_weights_are_learned_inside_each_fold():
    random = np.random.default_rng(0)
    assert (
        cross_validated(table_of(random.normal(size=(100, 40)), np.arange(100) % 2), Options()).accuracy
        < 0.62
    )


def test_row_order_never_changes_the_accuracy():
    random = np.random.default_rng(1)
    cells = random.normal(size=(150, 3)).round(1)
    labels, order = cells[:, 0] + random.normal(size=150) > 0, random.permutation(150)
    first, second = (cross_validated(table_of(cells[rows], labels[rows]), Options()) for rows in (..., order))
    assert first.confusion.tolist() == second.confusion.tolist()


def test_a_long_wide_table_is_tested_on_a_sample_and_says_so(monkeypatch):
    monkeypatch.setattr(accuracy, "LONG_ROWS", 100)
    monkeypatch.setattr(accuracy, "TESTED_ROWS", 50)
    cells = np.random.default_rng(0).normal(size=(200, 7))
    evaluation = cross_validated(table_of(cells, cells[:, 0] > 0), Options())
    assert evaluation.tested == notes_of(evaluation)["tested_sample"]["count"] == 50
    assert evaluation.accuracy > 0.85


def test_a_second_file_is_matched_by_name_and_accounted_for(tmp_path):
    opened = tiny(tmp_path, "1,1:A 2,2:A 8,8:B 9,9:B")
    test = written(tmp_path, "label,y,x\nA,1,1\nA,9,8\nC,5,5\n,1,2\nB,abc,9\n", "test.csv")
    evaluation = opened.with_options(classic=True, k=1).evaluate(test)
    assert (evaluation.tested, evaluation.mistakes) == (3, (2, 3))
    assert set(notes_of(evaluation)) == {
        "cases_unusable",
        "rows_unlabelled",
        "test_new_labels",
        "test_overlap",
    }


@pytest.mark.parametrize(
    ("text", "code"), [("x\n1\n", "test_unlabelled"), ("x,label\n1,yes\n", "test_other_labels")]
)
def test_a_second_file_needs_the_tables_labels(tmp_path, text, code):
    with pytest.raises(InputError) as raised:
        tiny(tmp_path, "1:A 9:B").with_options(classic=True).evaluate(written(tmp_path, text, "test.csv"))
    assert raised.value.note.code == code


def test_the_description_joins_the_two_spellings_of_the_textbooks_labels(shared):
    evaluation = open_table(None).evaluate(str(shared / "dating" / "datingTestSet.txt"))
    assert evaluation.tested == 1000 and evaluation.accuracy > 0.9
