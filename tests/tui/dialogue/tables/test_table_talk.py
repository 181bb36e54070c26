import csv
import random

import openpyxl
import pytest

from jinlin.core import Cancelled, Source, corrections_for

DATING = ("1", "10", "40000", "0.5")
SAMPLE = Source.named("sample")


def table_text(columns, rows=60, labels=("ok", "bad")):
    """The last column but the label tells the classes apart."""
    chance = random.Random(1)
    lines = [",".join([*columns, "result"])]
    for row in range(rows):
        cells = [f"{chance.random():.3f}" for _ in columns[1:]] + [f"{row % 2 * 5 + chance.random():.3f}"]
        lines.append(",".join([*cells, labels[row % 2]]))
    return "\n".join(lines)


def test_a_bad_value_is_asked_again_and_earlier_answers_stay(chat):
    assert "2/3" in chat("1", "10", "-5")
    chat("40000", "0.5")
    assert chat.step.case == (40000, 10, 0.5)


def test_a_small_percentage_is_repeated_as_it_was_read(chat):
    assert "games 0.1%" in chat("1", "0.1")


@pytest.mark.parametrize(
    ("reply", "litres"), [("yes", 1), ("每年", 1), ("no", 52), ("per week", 52), ("2", 2)]
)
def test_a_huge_weekly_amount_is_queried(chat, reply, litres):
    assert "per year?" in chat("1", "10", "40000", "52")
    chat(reply)
    assert chat.step.case[2] == litres


def test_skipping_everything_asks_for_one_value(chat):
    assert "At least one value" in chat("1", "skip", "skip", "skip")
    chat("1")
    assert chat.step.case == (None, None, 1)


def test_what_ifs_start_from_the_original_case_unless_they_add_up(chat):
    chat(*DATING, "what if games were 20", "what if miles doubled")
    assert chat.step.case == (80000, 10, 0.5)
    chat("and if no ice cream")
    assert chat.step.case == (80000, 10, 0)


def test_a_suggestion_is_one_key_away(chat):
    chat(*DATING, "how do I get not interested", "1")
    assert chat.step.answer.label == "1"


def test_a_number_is_a_label_while_one_is_awaited(chat):
    assert "your correction" in chat(*DATING, "3", "2")
    assert [each.label for each in corrections_for(SAMPLE)] == ["2"]
    assert chat("another", "10", "40000", "0.5").count("your correction") == 1
    assert "your correction" not in chat("undo")
    assert corrections_for(SAMPLE) == []


def test_a_remark_that_merely_mentions_a_label_stores_nothing(chat, write):
    chat(write("t.csv", table_text(["x"], labels=("no", "a"))), "0.5")
    assert "true label" in chat("no, that is a mistake")
    assert corrections_for(None) == []


def test_a_setting_answers_the_same_case_again(chat):
    said = chat(*DATING, "/classic")
    assert "Classic is on" in said
    assert len(chat.step.answer.neighbours) == 3
    chat("/k 7")
    assert len(chat.step.answer.neighbours) == 7


def test_the_most_telling_column_comes_first_and_an_answer_is_offered_early(chat, write):
    assert "1/30 c29?" in chat(write("wide.csv", table_text([f"c{index}" for index in range(30)], rows=200)))
    assert "[Answer now]" in chat("5.5")
    chat("now")
    assert chat.step.answer.label == "bad"


def test_a_choice_that_reads_as_a_request_is_still_a_choice(chat, write):
    chat(write("t.csv", "side,result\n" + "back,A\nmenu,B\n" * 3))
    assert "unseen" in chat("green")
    chat("back")
    assert chat.step.answer.label == "A"


def test_it_asks_for_the_sheet_and_the_label_and_remembers_them(chat, write, tmp_path):
    book = openpyxl.Workbook()
    for name in ("May", "June"):
        sheet = book.create_sheet(name)
        for row in [("size", "shade", "kind"), *[(n * 1.5, "ab"[n % 2], "xy"[n // 6]) for n in range(12)]]:
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    assert "[May] [June]" in chat("3", "book.xlsx")
    assert "[shade] [kind]" in chat("June")
    assert "1/2" in chat("kind")
    assert "↺ book.xlsx" in chat("menu")
    chat("5")
    assert (chat.step.opened.sheet, chat.step.opened.target.name) == ("June", "kind")


def test_columns_can_be_left_out_and_brought_back(chat, write):
    chat(write("t.csv", table_text(["a", "b", "c"])), "columns", "Leave one out", "b")
    assert [column.name for column in chat.step.columns] == ["a", "c"]
    chat("/use b")
    assert [column.name for column in chat.step.columns] == ["a", "b", "c"]
    chat("/header")
    assert chat.step.opened.reading.header_line is None


def test_a_batch_is_reviewed_and_saved(chat, write):
    write("cases.csv", "x\n0.5\n3.1\n5.5\n")
    chat(write("t.csv", table_text(["x"])), "/batch cases.csv")
    assert "Row 2" in chat("review")
    chat("2", "s", "u", "u")
    assert corrections_for(None) == []
    assert "1 label stored" in chat("2", "q")
    assert [(each.example, each.label) for each in corrections_for(None)] == [({"x": 3.1}, "ok")]
    assert "Saved" in chat("export", "1")
    with open("cases-answers.csv", encoding="utf-8-sig") as file:  # noqa: PTH123
        assert [row[1] for row in csv.reader(file)][1:] == ["ok", "ok", "bad"]


def test_an_export_replaces_a_file_only_after_a_yes_and_never_an_input(chat, write):
    cases, old = write("cases.csv", "x\n0.5\n"), write("old.csv", "precious")
    chat(write("t.csv", table_text(["x"])), "/batch cases.csv")
    assert "never replaced" in chat("export to cases.csv")
    assert "Replace it?" in chat("/export old.csv")
    chat("no")
    assert (cases.read_text(), old.read_text()) == ("x\n0.5\n", "precious")
    chat("old.csv", "yes")
    assert "ok" in old.read_text(encoding="utf-8")


def test_corrections_are_listed_exported_and_forgotten(chat, write, tmp_path):
    assert "miles 40000" in chat(*DATING, "it was 1", "/corrections")
    chat("export", "1")
    assert "40000,10,0.5" in (tmp_path / "corrections.csv").read_text(encoding="utf-8")
    chat("/forget", "no")
    assert len(corrections_for(None)) == 1
    assert "Forgot 1" in chat("/forget", "yes")
    assert corrections_for(None) == []


def test_cancelled_work_leaves_the_conversation_where_it_was(chat):
    def cancel(*progress):
        raise Cancelled

    chat(*DATING)
    before, chat.conversation.session.progress = chat.step, cancel
    assert "Cancelled" in chat("how accurate")
    assert "Cancelled" in chat("/classic")
    assert chat.step is before
    assert not chat.conversation.session.options.classic


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "does not exist"), ("", "empty"), ("\1\2\3\4" * 99, "binary")]
)
def test_a_bad_file_is_named_and_the_question_stays(chat, write, text, cause):
    if text is not None:
        write("t.csv", text)
    said = chat("3", "t.csv")
    assert cause in said
    assert "Which table?" in said


def test_a_table_opens_from_an_address(chat, server):
    server.pages["/t.csv"] = table_text(["x"]).encode()
    assert "bad" in chat("3", server.url("/t.csv"), "5.5")


def test_the_real_dating_table_gives_the_textbooks_answer(chat, shared):
    chat("/classic", shared / "dating" / "datingTestSet2.txt", "10", "10000", "0.5")
    assert [near.row for near in chat.step.answer.neighbours] == [707, 765, 288]
    assert "5 errors in 100" in chat("how accurate is this")


def test_every_shared_table_opens_and_predicts(chat, shared):
    for path in (shared / "tables").iterdir():
        said = chat("menu", "3", path)
        while "Which column should be predicted" in said or "several sheets" in said:
            said = chat(chat.step.replies[0].label())
        column = chat.step.column
        assert "% sure" in chat(column.choices[0] if column.choices else column.low, "now"), path


@pytest.mark.parametrize("choice", ["3", "column 3"])
def test_columns_with_no_heading_are_offered_with_their_first_cell(chat, write, choice):
    rows = "".join(f"{n}.5,{('red', 'blue')[n % 2]},{('ok', 'bad')[n // 4]}\n" for n in range(8))
    assert "[column 2 (red)] [column 3 (ok)]" in chat(write("t.csv", rows))
    assert "Predicts column 3" in chat(choice)


@pytest.fixture
def gbk_table(write):
    write("cases.csv", "x,y\n0.5,0.2\n0.1,5.5\n")
    return write("t.csv", table_text(["x", "y"], labels=("合格", "不合格")), "gbk")


@pytest.mark.parametrize("aside", [["/correct"], ["/export"], ["/batch cases.csv", "/review"]])
def test_an_unfit_encoding_chosen_at_a_side_question_does_not_block_the_way_back(chat, gbk_table, aside):
    chat(gbk_table, "0.5 0.2", *aside)
    question = type(chat.step)
    assert "not valid" in chat("/encoding ascii", "/back")
    assert type(chat.step) is not question
    assert not chat.step.session.options.encoding


def test_a_file_of_cases_is_answered_again_in_another_encoding(chat, gbk_table):
    said = chat("/encoding cp1252", gbk_table, "/batch cases.csv", "/encoding gbk")
    assert "2 answered" in said and "不合格" in said


def test_the_sample_is_not_read_again_for_an_encoding(chat):
    assert "Predicts" not in chat("1", "10", "/encoding gbk")
    assert "Predicts" not in chat("/back")


def test_a_review_does_not_repeat_its_old_answer_after_a_change_of_k(chat, gbk_table):
    said = chat(gbk_table, "/batch cases.csv", "/review", "/k 1")
    assert "1/2" in said and "% sure" not in said
