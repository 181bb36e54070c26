import pytest
from sheets import notes_of, opened_from, tiny, written

from jinlin.core.errors import InputError
from jinlin.core.store.corrections import corrections_for, store_path, undo_correction
from jinlin.core.tables.model.fitting import Settings
from jinlin.core.workspace.table.opened import SAMPLE, open_table
from jinlin.data.generate_dating import dating_csv

LEARNED, CLASSIC = Settings(), Settings(classic=True)
ROWS = "1,1:A 2,1:A 1,2:A 2,2:A 8,8:B 9,8:B 8,9:B 9,9:B"


def batch_of(opened, folder, text, settings=LEARNED):
    return opened.predict_file(written(folder, text, "cases.csv"), settings)


def test_the_sample_is_what_its_generator_writes():
    assert SAMPLE.read_text() == dating_csv()


def test_the_textbooks_file_name_brings_the_dating_description(tmp_path):
    opened = opened_from(
        tmp_path, "a,b,c,d\n1,2,3,didntLike\n4,5,6,largeDoses\n", "datingTestSet (1).txt", label="d"
    )
    assert [column.name for column in opened.table.columns] == ["miles", "games", "ice_cream"]


def test_the_identical_case_gets_the_latest_correction_beside_the_vote(tmp_path):
    opened, case = tiny(tmp_path, ROWS), (1.5, 1.5)
    opened.correct(case, "A")
    opened.correct(case, "B")
    answer = opened.answer(case, Settings(k=5))
    assert (answer.label, answer.corrected, answer.voted, answer.unsure) == ("B", "B", "A", False)
    undo_correction(opened.key)
    assert opened.answer(case, LEARNED).label == "A"


def test_a_correction_is_a_neighbour_of_later_cases_until_it_is_undone(tmp_path):
    opened, nearest = tiny(tmp_path, ROWS), Settings(k=1)
    assert opened.answer((3.1, 3.1), nearest).label == "A"
    tiny(tmp_path, ROWS).correct((3.0, 3.0), "B")
    answer = opened.answer((3.1, 3.1), nearest)
    assert (answer.label, answer.corrected, answer.neighbours[0].row) == ("B", None, 0)
    undo_correction(None)
    assert opened.answer((3.1, 3.1), nearest).label == "A"


def test_classic_and_evaluate_ignore_corrections_and_even_a_damaged_store(tmp_path):
    opened = tiny(tmp_path, ROWS)
    opened.correct((1.0, 1.0), "B")
    assert opened.answer((1.0, 1.0), CLASSIC).label == "A"
    store_path().write_bytes(b"not a database" * 100)
    assert opened.evaluate(LEARNED)[0].tested == 8


def test_corrections_survive_edits_to_the_file(tmp_path):
    tiny(tmp_path, ROWS).correct((1.5, None), "B")
    edited = opened_from(tmp_path, "label,y,x\nA,1,1\nA,3,2\nB,9,9\n")
    assert edited.answer((None, 1.5), LEARNED).corrected == "B"


@pytest.mark.parametrize(
    "text", ["x,z,label\n1,1,A\n9,9,B\n", "x,y,label\n1,1,A\n9,9,C\n", "x,y,label\nu,1,A\nv,9,B\n"]
)
def test_corrections_that_no_longer_fit_are_kept_and_named(tmp_path, text):
    tiny(tmp_path, ROWS).correct((1.5, 2.0), "B")
    changed = opened_from(tmp_path, text)
    model = changed.model(LEARNED)
    assert notes_of(model)["corrections_unfit"]["latest"] == ["x=1.5 y=2.0 → B"]
    assert len(model.table.labels) == 2 and len(corrections_for(changed.key)) == 1


def test_a_model_is_fitted_once(tmp_path):
    opened = tiny(tmp_path, ROWS)
    assert opened.model(LEARNED) is opened.model(LEARNED)
    assert opened.model(Settings(k=2)).neighbours is opened.model(LEARNED).neighbours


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
    assert batch.labels.tolist() == [0, 1] and batch.case(0)[0] == 1


@pytest.mark.parametrize(("text", "code"), [("x,why\n1,2\n", "cases_columns"), ("1,2,3,4\n", "cases_width")])
def test_cases_that_do_not_match_are_refused(tmp_path, text, code):
    with pytest.raises(InputError, match=code):
        batch_of(tiny(tmp_path, ROWS), tmp_path, text)


def test_one_line_is_one_case(tmp_path):
    assert batch_of(tiny(tmp_path, "red:A blue:B"), tmp_path, "blue", Settings(k=1)).labels.tolist() == [1]


def test_unusable_rows_keep_their_places(tmp_path):
    text = "abc,8,1\n64374 km,8%,500ml\n1,150,1\n1,2\n?,?,?\n-1,2,1\n9000,2,\n"
    batch = batch_of(open_table(None), tmp_path, text)
    assert {row: note.code for row, note in batch.cases.errors.items()} == {
        0: "case_not_number",
        2: "case_too_high",
        3: "case_ragged",
        4: "case_empty",
        5: "case_too_low",
    }
    assert batch.case(1) == pytest.approx((40_000, 8, 0.5), rel=1e-4)
    assert batch.labels.tolist() == [-1, 2, -1, -1, -1, -1, 1]


def test_an_unseen_category_is_answered_without_it_and_marked_unsure(tmp_path):
    opened = tiny(tmp_path, "1,red:A 2,red:A 8,blue:B 9,blue:B")
    batch = batch_of(opened, tmp_path, "x,y\n1,green\n1,RED\n,green\n", Settings(True, 1))
    assert (batch.labels.tolist(), batch.unsure[:2].tolist()) == ([0, 0, -1], [True, False])
    assert batch.cases.errors[2].details["choices"] == ("blue", "red")


def test_review_offers_the_least_sure_first_and_passes_over_corrected_cases(tmp_path):
    opened = tiny(tmp_path, ROWS)
    opened.correct((1.0, 2.0), "B")
    batch = batch_of(opened, tmp_path, "9,9\n5,5\n1,2\n")
    assert [row for row, _ in batch.least_sure(5)] == [2, 1]
    assert (batch.labels[2], batch.corrected.tolist()) == (1, [False, False, True])


def test_many_tied_rows_are_listed_in_the_proportions_of_the_vote(write):
    opened = open_table(str(write("t.csv", "x,label\n" + "1,A\n" * 100 + "1,B\n" * 300 + "2,A\n")))
    labels = [near.label for near in opened.answer((1.0,), Settings(classic=True, k=10)).neighbours]
    assert (labels.count("A"), labels.count("B")) == (5, 15)
