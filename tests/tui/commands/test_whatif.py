import pytest


@pytest.fixture
def whatif(cli, tmp_path):
    def run(text, *arguments):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        return cli("whatif", tmp_path / "table.csv", "--label", "label", "--classic", *arguments)

    return run


def test_suggestions_come_cheapest_first_with_every_column_and_hold_when_retyped(cli):
    found = cli("whatif", "--case", "40000,3,0.5", "--want", "very attractive", "--json").json["suggestions"]
    assert 1 <= len(found) <= 3
    assert [way["cost"] for way in found] == sorted(way["cost"] for way in found)
    for way in found:
        assert list(way["values"]) == ["miles", "games", "ice_cream"]
        (result,) = cli("predict", "--case", ",".join(map(str, way["values"].values())), "--json").json[
            "results"
        ]
        assert result["label"] == way["label"] != ""


def test_on_the_textbook_table_a_lock_is_honoured(cli, shared):
    table = shared / "dating" / "datingTestSet2.txt"
    run = cli(
        "whatif", table, "--classic", "--case", "10000,10,0.5", "--want", "1", "--lock", "games", "--json"
    )
    assert run.json["label"] == "2"
    assert {(way["label"], way["values"]["games"]) for way in run.json["suggestions"]} == {("1", 10)}


def test_a_whole_number_is_shown_past_the_tie(whatif):
    run = whatif("x,label\n0,A\n10,B\n", "-k", 1, "--case", 2, "--want", "B")
    assert "x 2 → 6" in run.out
    assert run.out.count("not cause") == 1


def test_locked_and_skipped_values_stay_as_given(whatif):
    text = "x,y,z,label\n30,0,0,A\n32,10,10,B\n"
    run = whatif(text, "-k", 1, "--case", "31.25,0,?", "--want", "B", "--lock", "x", "--json")
    assert [way["values"] for way in run.json["suggestions"]] == [{"x": 31.25, "y": 4, "z": None}]


def test_an_impossible_goal_is_an_answer_and_not_an_error(whatif):
    arguments = ("x,label\n1,A\n2,A\n3,A\n4,A\n9,B\n", "-k", 3, "--case", 2, "--want", "B")
    result = whatif(*arguments, "--json").json
    assert (result["suggestions"], result["reason"]) == ([], "impossible")
    assert "No change" in whatif(*arguments).out


@pytest.mark.parametrize(("code", "words"), [("en", "while x is locked"), ("zh", "锁定x时")])
def test_a_blocking_lock_is_named(whatif, code, words):
    arguments = (
        "x,y,label\n0,0,A\n0,9,A\n9,0,B\n9,9,B\n",
        "-k",
        1,
        "--case",
        "1,1",
        "--want",
        "B",
        "--lock",
        "x",
    )
    assert words in whatif(*arguments, "--lang", code).out
    assert whatif(*arguments, "--json").json["blocking"] == ["x"]


@pytest.mark.parametrize(
    ("arguments", "listed"),
    [
        (("--want", "gorgeous"), "very attractive"),
        (("--want", "very", "--lock", "height"), "miles, games, ice_cream"),
    ],
)
def test_an_unknown_label_or_column_lists_the_real_ones(cli, arguments, listed):
    run = cli("whatif", "--case", "40000,3,0.5", *arguments)
    assert (run.status, run.out) == (2, "")
    assert listed in run.err
