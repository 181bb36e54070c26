import pytest
from sheets import notes_of, opened_from, tiny, written

from jinlin.core import InputError, corrections_for, open_table, store_path, undo_correction
from jinlin.core.workspace.table.opened import SAMPLE_PATH
from jinlin.data.generate_dating import dating_csv

ROWS = "1,1:A 2,1:A 1,2:A 2,2:A 8,8:B 9,8:B 8,9:B 9,9:B"


def batch_of(opened, folder, text, **options):
    return opened.with_options(**options).predict_all(written(folder, text, "cases.csv"))


def test_the_sample_is_what_its_generator_writes():
    assert SAMPLE_PATH.read_text() == dating_csv()


def test_the_textbooks_file_name_brings_the_dating_description(tmp_path):
    opened = opened_from(
        tmp_path, "a,b,c,d\n1,2,3,didntLike\n4,5,6,largeDoses\n", "datingTestSet (1).txt", label="d"
    )
    assert [column.name for column in opened.columns] == ["miles", "games", "ice_cream"]


def test_the_identical_case_gets_the_latest_correction_beside_the_vote(tmp_path):
    opened, case = tiny(tmp_path, ROWS), (1.5, 1.5)
    opened.correct(case, "A")
    opened.correct(case, "B")
    answer = opened.with_options(k=5).predict(case)
    assert (answer.label, answer.corrected, answer.voted, answer.unsure) == ("B", True, "A", False)
    undo_correction(opened.source)
    assert opened.predict(case).label == "A"


def test_a_correction_is_a_neighbour_of_later_cases_until_it_is_undone(tmp_path):
    opened = tiny(tmp_path, ROWS).with_options(k=1)
    assert opened.predict((3.1, 3.1)).label == "A"
    tiny(tmp_path, ROWS).correct((3.0, 3.0), "B")
    answer = opened.predict((3.1, 3.1))
    assert (answer.label, answer.corrected, answer.neighbours[0].row) == ("B", False, 0)
    undo_correction(None)
    assert opened.predict((3.1, 3.1)).label == "A"


def test_classic_and_evaluate_ignore_corrections_and_even_a_damaged_store(tmp_path):
    opened = tiny(tmp_path, ROWS)
    opened.correct((1.0, 1.0), "B")
    assert opened.with_options(classic=True).predict((1.0, 1.0)).label == "A"
    store_path().write_bytes(b"not a database" * 100)
    assert opened.evaluate().tested == 8


def test_corrections_survive_edits_to_the_file(tmp_path):
    tiny(tmp_path, ROWS).correct((1.5, None), "B")
    edited = opened_from(tmp_path, "label,y,x\nA,1,1\nA,3,2\nB,9,9\n")
    answer = edited.predict((None, 1.5))
    assert (answer.label, answer.corrected) == ("B", True)


@pytest.mark.parametrize(
    "text", ["x,z,label\n1,1,A\n9,9,B\n", "x,y,label\n1,1,A\n9,9,C\n", "x,y,label\nu,1,A\nv,9,B\n"]
)
def test_corrections_that_no_longer_fit_are_kept_and_named(tmp_path, text):
    tiny(tmp_path, ROWS).correct((1.5, 2.0), "B")
    changed = opened_from(tmp_path, text)
    model = changed.model()
    assert notes_of(model)["corrections_unfit"]["latest"] == ["x=1.5 y=2.0 → B"]
    assert len(model.table) == 2 and len(corrections_for(changed.source)) == 1


def test_a_model_is_fitted_once(tmp_path):
    opened = tiny(tmp_path, ROWS)
    assert opened.model() is opened.model()
    assert opened.with_options(k=2).model().neighbours is opened.model().neighbours


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n9,8\n",
        "note,Y,X\nu,2,1\nv,8,9\n",
        "1,2\n9,8\n",
        "1\t2\tB\n9\t8\tA\n",
        "1,\n9,\n",
        "x\n1\n9\n",
    ],
)
def test_cases_are_matched_by_name_or_else_by_position(tmp_path, text):
    batch = batch_of(tiny(tmp_path, ROWS), tmp_path, text)
    assert batch.codes.tolist() == [0, 1] and batch[0].case[0] == 1


@pytest.mark.parametrize(("text", "code"), [("x,why\n1,2\n", "cases_columns"), ("1,2,3,4\n", "cases_width")])
def test_cases_that_do_not_match_are_refused(tmp_path, text, code):
    with pytest.raises(InputError) as raised:
        batch_of(tiny(tmp_path, ROWS), tmp_path, text)
    assert raised.value.note.code == code


def test_one_line_is_one_case(tmp_path):
    assert batch_of(tiny(tmp_path, "red:A blue:B"), tmp_path, "blue", k=1).codes.tolist() == [1]


def test_unusable_rows_keep_their_places(tmp_path):
    text = "abc,8,1\n64374 km,8%,500ml\n1,150,1\n1,2\n?,?,?\n-1,2,1\n9000,2,\n"
    batch = batch_of(open_table(None), tmp_path, text)
    assert {row: note.code for row, note in batch.errors.items()} == {
        0: "value_not_number",
        2: "value_too_high",
        3: "case_ragged",
        4: "case_empty",
        5: "value_too_low",
    }
    assert batch[1].case == pytest.approx((40_000, 8, 0.5), rel=1e-4)
    assert batch.codes.tolist() == [-1, 2, -1, -1, -1, -1, 1]


def test_an_unseen_category_is_answered_without_it_and_marked_unsure(tmp_path):
    opened = tiny(tmp_path, "1,red:A 2,red:A 8,blue:B 9,blue:B")
    batch = batch_of(opened, tmp_path, "x,y\n1,green\n1,RED\n,green\n", classic=True, k=1)
    assert (batch.codes.tolist(), batch.unsure[:2].tolist()) == ([0, 0, -1], [True, False])
    assert batch.errors[2].details["choices"] == ("blue", "red")


def test_review_offers_the_least_sure_first_and_passes_over_corrected_cases(tmp_path):
    opened = tiny(tmp_path, ROWS)
    opened.correct((1.0, 2.0), "B")
    batch = batch_of(opened, tmp_path, "9,9\n5,5\n1,2\n")
    assert [result.name for result in batch.least_sure(5)] == ["2", "1"]
    assert (batch.codes[2], [result.corrected for result in batch]) == (1, [False, False, True])


def test_many_tied_rows_are_listed_in_the_proportions_of_the_vote(write):
    opened = open_table(
        str(write("t.csv", "x,label\n" + "1,A\n" * 100 + "1,B\n" * 300 + "2,A\n")), classic=True, k=10
    )
    labels = [near.label for near in opened.predict((1.0,)).neighbours]
    assert (labels.count("A"), labels.count("B")) == (5, 15)


def test_another_encoding_keeps_columns_whose_names_are_numbers(write):
    rows = "".join(f"{row * 1.5},{row % 7},{'ab'[row % 2]},{'xyz'[row % 3]}\n" for row in range(30))
    opened = open_table(write("numbered.csv", "0,1,2,3\n" + rows), label="2", ignore="1")
    again = opened.with_options(encoding="utf-8")
    assert (again.target.name, again.table.names) == ("2", ["0", "3"])


def test_no_cases_give_no_results_when_there_are_corrections():
    opened = open_table(corrections=True)
    opened.correct((1.0, 1.0, 1.0), "1")
    assert opened.predict_all([]).sizes == {}


def test_a_label_column_with_no_cells_is_refused(write):
    with pytest.raises(InputError) as raised:
        open_table(write("blank.csv", "x,y\n1,\n2,\n3,\n"), ignore="x")
    assert raised.value.note.code == "no_labels"
