import csv

import pytest

from jinlin.core import Source, SourceKind, open_table, store_path
from jinlin.core.store.corrections import add_correction

TABLE = "x,result\n1,a\n2,a\n8,b\n9,b\n"


def answer(cli, table, *options):
    return cli("predict", table, "--case", "1.5", "--json", *options).json["results"][0]["label"]


def test_a_correction_is_used_until_it_is_undone(cli, write):
    open_table(write("t.csv", TABLE)).correct((1.5,), "b")
    assert (answer(cli, "t.csv"), answer(cli, "t.csv", "--classic")) == ("b", "a")
    assert [each["label"] for each in cli("corrections", "list", "t.csv", "--json").json["corrections"]] == [
        "b"
    ]
    assert 'Took back "b"' in (undone := cli("corrections", "undo").out)
    assert ".csv" in undone
    assert answer(cli, "t.csv") == "a"


def test_corrections_survive_an_edit_and_follow_a_move(cli, write):
    open_table(write("t.csv", TABLE)).correct((1.5,), "b")
    write("t.csv", TABLE + "3,a\n").rename("u.csv")
    assert cli("corrections", "move", "t.csv", "typo.csv").status == 2
    assert cli("corrections", "move", "t.csv", "u.csv", "--json").json["moved"] == 1
    assert answer(cli, "u.csv") == "b"
    assert cli("corrections", "forget", "u.csv", "--json").json["forgotten"] == 1
    assert answer(cli, "u.csv") == "a"


def test_an_export_keeps_text_as_text_and_spares_the_inputs(cli, write, tmp_path):
    source = Source.at(write("t.csv", TABLE))
    add_correction(SourceKind.TABLE, source, {"x": -3.0, "note": "=1+1"}, "b", "result")
    assert cli("corrections", "export", "--out", "out.csv").status == 0
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["jinlin_label"], row["x"], row["note"]) == ("b", "-3", "'=1+1")
    assert "--force" in cli("corrections", "export", "--out", "out.csv").err
    (tmp_path / "link.csv").symlink_to(store_path())
    for precious in ("t.csv", store_path(), "link.csv"):
        assert "never replaced" in cli("corrections", "export", "--out", precious, "--force").err


@pytest.mark.parametrize("action", ["undo", "export", "forget", "move"])
def test_an_action_with_nothing_to_act_on_says_so(cli, action):
    run = cli("corrections", action)
    assert run.status == 2
    assert "corrections" in run.err
