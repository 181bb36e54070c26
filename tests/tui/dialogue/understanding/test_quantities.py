"""A value inside a sentence finds its column, and is read in that column's terms."""

import pytest
from columns import COMMAS, DEBITS, DOLLARS, PLAIN, WATTS, saved, table_with

from jinlin.core import InputError, open_table
from jinlin.tui.dialogue.understanding.sentences import read_answers, read_changes


@pytest.mark.parametrize(
    ("cells", "sentence", "value"),
    [
        (DEBITS, "x (400), other 1", -400),
        (PLAIN, "x (40), other 1", 40),
        (DEBITS, "x is a loss of 500, other 1", -500),
        (DEBITS, "x亏了5万，other 1", -50000),
        (DEBITS, "x 500-, other 1", -500),
        (DEBITS, "x跌了3，other 1", -3),
        (WATTS, "x is 60W and other is 1", 60),
        (COMMAS, "x 1,125, other 1", 1.125),
        (COMMAS, "x 1,5 other 1", 1.5),
        (DOLLARS, "x -$700; other 1", -700),
        (PLAIN, "x 60 000, other 1", 60000),
    ],
)
def test_a_value_inside_a_sentence_goes_through_its_column(tmp_path, cells, sentence, value):
    answers = read_answers(sentence, table_with(tmp_path, cells).columns, [0, 1])
    assert {index: heard.value for index, heard in answers.items()} == {0: value, 1: 1}


def test_a_rise_makes_a_negative_number_larger(tmp_path):
    columns = table_with(tmp_path, DEBITS).columns
    assert read_changes("what if x went up 10%", columns, (-350.0, 1.0))[0].value == -315


@pytest.mark.parametrize(
    ("heading", "cells", "sentence", "value"),
    [
        ("盈亏", DEBITS, "盈亏500，other 1", 500),
        ("annual income", DOLLARS, "annual income $50 a month, other 1", 600),
        ("annual income", DOLLARS, "annual income $500, other 1", 500),
        ("车龄", ["2年", "5年", "3年", "8年"], "车龄一年，other 1", 1),
        ("月薪", PLAIN, "月薪每年600，other 1", 50),
    ],
)
def test_the_words_of_a_heading_say_nothing_about_the_value(tmp_path, heading, cells, sentence, value):
    assert read_answers(sentence, table_with(tmp_path, cells, heading).columns, [0, 1])[0].value == value


@pytest.mark.parametrize("sentence", ["如果x便宜50呢", "如果x再大十呢", "what if x improved by 20"])
def test_an_unknown_word_before_a_number_is_not_taken_for_equals(tmp_path, sentence):
    with pytest.raises(InputError, match="the new value, or a step"):
        read_changes(sentence, table_with(tmp_path, PLAIN).columns, (70.0, 1.0))


def test_none_after_a_columns_name_is_no_category_of_another(tmp_path):
    rows = [[row, ["None", "Own", "Rent"][row % 3], "ab"[row % 2]] for row in range(9)]
    columns = open_table(saved(tmp_path / "t.csv", [["debts", "home", "label"], *rows])).columns
    assert read_changes("what if debts were none", columns, (3.0, "Own")) == {}


@pytest.mark.parametrize("text", ["aA", "x Aa, other 1"])
def test_the_chat_does_not_choose_between_categories_that_differ_in_case(tmp_path, text):
    columns = table_with(tmp_path, ["AA", "Aa", "aa", "bb"] * 2).columns
    assert read_answers("Aa", columns, [0, 1])[0].value == "Aa"
    with pytest.raises(InputError, match="unseen"):
        read_answers(text, columns, [0, 1])


@pytest.mark.parametrize(
    ("text", "pending", "answers"),
    [
        ("€2000", [1], {1: 2000}),
        ("2000 euros", [2], {2: 2000}),
        ("€2000", [3], {0: 2000}),
        ("rent is €2000", [3], {1: 2000}),
        ("turnover is 3 million euros", [3], {2: 3e6}),
        ("rent €900 profit €50", [3], {1: 900, 0: 50}),
        ("no turnover €900", [3], {2: 0, 0: 900}),
        ("turnover是2万元呢", [3], {2: 20000}),
    ],
)
def test_a_sum_goes_to_the_column_that_was_named_or_asked_for(tmp_path, text, pending, answers):
    rows = [[f"€{row * 7 % 5}", row * 3, row * 5, row % 4, "ab"[row % 2]] for row in range(9)]
    path = saved(tmp_path / "t.csv", [["profit", "Rent (EUR)", "turnover", "Term (months)", "label"], *rows])
    heard = read_answers(text, open_table(path).columns, pending)
    assert {index: each.value for index, each in heard.items()} == answers
