"""Things that people type, and what they are understood as. Cases are (miles, games, ice cream)."""

from math import isfinite

import pytest
from hypothesis import given, settings, strategies as st

from jinlin.core import InputError, open_table
from jinlin.tui.dialogue.understanding.sentences import read_answers, read_changes, read_locks

MILES, GAMES, ICE = range(3)
COLUMNS = open_table(None).columns
ASKED = [GAMES, MILES, ICE]


def understood(text, pending):
    return {index: reading.value for index, reading in read_answers(text, COLUMNS, pending).items()}


VALUES = [
    (
        GAMES,
        10,
        ["10", "10%", "１０％", "百分之十", "一成", "about ten percent", "a tenth", "10 per cent or so"],
    ),
    (
        GAMES,
        10,
        ["大概百分之十吧", "十分之一", "maybe 10?", "~10", "10.", "he spends 10% of his time on them"],
    ),
    (GAMES, 0.1, ["0.1", ".1", "0,1", "zero point one", "零点一"]),
    (GAMES, 15, ["一成半", "一成五", "fifteen", "十五"]),
    (GAMES, 0, ["0", "she never plays", "不玩游戏", "从来不玩"]),
    (
        MILES,
        40000,
        ["40,000", "40k", "4万", "四万英里", "40 000", "4w", "forty thousand miles", "4e4", "40K mi"],
    ),
    (
        MILES,
        40000,
        ["64374 km", "六万四千三百七十四公里", "4万多英里", "每年四万英里左右", "40,000 miles a year"],
    ),
    (MILES, 45000, ["四万五", "4万5", "4.5万", "4万5千", "forty-five thousand"]),
    (MILES, 12000, ["1000 miles a month", "每个月一千英里", "1k/month"]),
    (ICE, 3.5, ["3。5", "三点五", "3,5", "3 1/2", "3½", "three and a half litres", "三升半"]),
    (
        ICE,
        0.5,
        ["半升", "500ml", "26 litres a year", "half a litre", "1/2", "五百毫升", "0.5L/week", "一年26升"],
    ),
    (ICE, 0.7, ["100 ml a day", "每天100毫升"]),
]


@pytest.mark.parametrize(
    ("column", "value", "text"), [(column, value, text) for column, value, texts in VALUES for text in texts]
)
def test_a_value_is_read_however_it_is_written(column, value, text):
    assert understood(text, ASKED[ASKED.index(column) :]) == {column: pytest.approx(value, rel=0.003)}


@pytest.mark.parametrize("text", ["none", "nan"])
def test_a_word_for_a_missing_cell_means_not_given(text):
    assert understood(text, ASKED) == {GAMES: None}


@pytest.mark.parametrize(
    ("column", "text", "reason"),
    [
        (GAMES, "150", "the most is 100"),
        (GAMES, "-3", "the least is 0"),
        (GAMES, "1e999", "too large"),
        (GAMES, "lots", "not a number"),
        (GAMES, "not much", "not a number"),
        (GAMES, "10-20", "several numbers"),
        (GAMES, "two hours a day", "cannot be converted"),
        (MILES, "三四万", "is a range"),
        (ICE, "2 scoops", "cannot be converted"),
        (ICE, "一斤", "cannot be converted"),
    ],
)
def test_a_bad_value_is_refused_with_its_reason(column, text, reason):
    with pytest.raises(InputError) as refusal:
        understood(text, ASKED[ASKED.index(column) :])
    assert reason in str(refusal.value.note)


@pytest.mark.parametrize(
    ("text", "case"),
    [
        ("他每年飞4万英里，10%的时间打游戏，每周吃半升冰淇淋", (40000, 10, 0.5)),
        ("flies 40k miles, games 10%, no ice cream", (40000, 10, 0)),
        (
            "She flies 20,000 miles a year, never plays games and eats a litre of ice cream a week",
            (20000, 0, 1),
        ),
        ("游戏8%里程3万冰淇淋1升", (30000, 8, 1)),
        ("不打游戏，一年飞五千英里，冰淇淋每周两升", (5000, 0, 2)),
        ("games=5 miles=1200 ice_cream=0.2", (1200, 5, 0.2)),
        ("ice cream: 1.2; miles: 900; games: 3", (900, 3, 1.2)),
        ("10 40000 0.5", (40000, 10, 0.5)),
        ("10, 40000, 0.5", (40000, 10, 0.5)),
        ("5% 12k mi 300ml", (12000, 5, 0.3)),
    ],
)
def test_one_sentence_gives_all_three_answers(text, case):
    assert understood(text, ASKED) == dict(enumerate(case))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("what if games were 20?", {GAMES: 20}),
        ("如果里程翻倍呢", {MILES: 80000}),
        ("what if she flew half as much", {MILES: 20000}),
        ("suppose he flies 10,000 miles more", {MILES: 50000}),
        ("what if miles went up by 10%", {MILES: 44000}),
        ("what if games dropped to 2% and no ice cream", {GAMES: 2, ICE: 0}),
        ("要是不玩游戏呢", {GAMES: 0}),
        ("假如游戏减少3个百分点", {GAMES: 7}),
        ("如果少飞一万英里", {MILES: 30000}),
        ("里程改成两万", {MILES: 20000}),
        ("three times the ice cream", {ICE: 1.5}),
        ("what if it rained", {}),
    ],
)
def test_a_what_if_changes_the_columns_that_it_names(text, changes):
    found = read_changes(text, COLUMNS, (40000.0, 10.0, 0.5))
    assert {index: reading.value for index, reading in found.items()} == changes


def test_a_goal_can_lock_columns():
    assert read_locks("how do I get very attractive without changing games", COLUMNS) == {GAMES}
    assert read_locks("里程不变，怎样才能变成极具魅力", COLUMNS) == {MILES}
    assert read_locks("how do I get very attractive with more games", COLUMNS) == set()


@given(
    st.integers(0, 9_999_999), st.sampled_from(["{}", "{:,}", "{} miles", "about {:,} mi a year", "飞{}英里"])
)
def test_a_written_number_reads_back(miles, form):
    assert understood(form.format(miles), [MILES, ICE]) == {MILES: miles}


@given(st.integers(1, 9_999_999))
def test_a_chinese_numeral_reads_back(miles):
    import cn2an

    assert understood(f"{cn2an.an2cn(miles)}英里", [MILES]) == {MILES: miles}


PIECES = [
    *"0159.,-/%e万千点半成十两分之倍 ，。",
    "km",
    "ml",
    " a year",
    "games",
    "miles",
    "冰淇淋",
    "no ",
    " and ",
    "half",
]


@settings(max_examples=400)
@given(st.one_of(st.lists(st.sampled_from(PIECES), max_size=9).map("".join), st.text(max_size=20)))
def test_any_text_gives_possible_values_or_a_worded_refusal(text):
    for read in (
        lambda: read_answers(text, COLUMNS, ASKED),
        lambda: read_changes(text, COLUMNS, (1.0, None, 0.0)),
    ):
        try:
            readings = read()
        except InputError as error:
            assert str(error.note)
            continue
        for index, reading in readings.items():
            if reading.value is None:  # only for what a cell would say to be missing
                assert COLUMNS[index].read(text) is None
                continue
            assert isfinite(reading.value)
            assert COLUMNS[index].about.min <= reading.value <= COLUMNS[index].about.max


@pytest.fixture
def clinic(write):
    rows = "体温,吸烟,是否会员,priority,labour,label\n" + "36.5,是,否,High,1 h,a\n39,否,是,Low,3 h,b\n" * 3
    return open_table(write("clinic.csv", rows)).columns


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("体温是38.5", {0: 38.5}),
        ("体温是 38.5 吸烟否", {0: 38.5, 1: "否"}),
        ("吸烟是否", {1: "否"}),
        ("吸烟是 体温38", {0: 38, 1: "是"}),
        ("是否会员 否", {2: "否"}),
        ("what if labour was as high as 2", {4: 2}),
    ],
)
def test_an_everyday_word_is_no_value_of_another_column(clinic, text, values):
    for heard in (
        read_answers(text, clinic, [4, 0]),
        read_changes(text, clinic, (37.0, "否", "是", "Low", 1.0)),
    ):
        assert {index: each.value for index, each in heard.items()} == values


def test_the_verb_of_a_correction_changes_no_value(clinic):
    assert read_changes("不对，其实是a", clinic[:2], (37.0, "否")) == {}


@pytest.mark.parametrize("text", ["labour 1h30", "labour 2 500 h"])
def test_a_named_value_is_not_split_between_columns(clinic, text):
    with pytest.raises(InputError, match="which number"):
        read_answers(text, clinic, [0, 4])


@pytest.mark.parametrize(
    ("text", "asked"),
    [("没有", 1), ("没有试用", 1), ("否", 1), ("not a studio", 2), ("home isn't a studio", 2)],
)
def test_a_denial_is_not_taken_for_its_opposite_or_for_another_column(write, text, asked):
    rows = "老客户,试用,home,label\n" + "是,有,Studio,a\n否,无,House,b\n" * 3
    with pytest.raises(InputError, match="unseen"):
        read_answers(text, open_table(write("t.csv", rows)).columns, [asked])
