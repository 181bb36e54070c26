import pytest
from planting import chinese, write_folder
from rich.cells import cell_len


@pytest.fixture
def folder(tmp_path):
    """One pair, one group, one common passage and one skipped file."""
    texts = {f"{number}.txt": f"{chinese(150, number)}\n{chinese(70, 'footer')}" for number in range(52)}
    copied = chinese(130, "copied")
    texts |= {"[bold]a.txt": copied, "组/b.txt": copied + chinese(130, "b"), "empty.txt": ""}
    return write_folder(tmp_path / "in", texts | dict.fromkeys(["x.txt", "y.txt"], chinese(90, "twin")))


def test_json_holds_pairs_groups_common_text_and_skipped_files(cli, folder):
    found = cli("copies", folder, "--json").json
    assert found["pairs"] == [
        {"a": str(folder / "[bold]a.txt"), "b": str(folder / "组/b.txt"), "copied": [1, 0.5]}
    ]
    assert found["groups"] == [[str(folder / "x.txt"), str(folder / "y.txt")]]
    assert [(one["text"], len(one["paths"])) for one in found["common"]] == [(chinese(70, "footer"), 52)]
    assert [one["path"] for one in found["skipped"]] == [str(folder / "empty.txt")]


def test_top_shortens_the_card_but_never_the_json(cli, tmp_path):
    write_folder(tmp_path, {f"{number}.txt": chinese(80, "all") + chinese(80, number) for number in range(6)})
    assert "and 13 more" in cli("copies", tmp_path, "--top", 2).out
    assert len(cli("copies", tmp_path, "--top", 2, "--json").json["pairs"]) == 15


@pytest.mark.parametrize(("language", "scope"), [("en", 'Only the folder "in"'), ("zh", "只在“in”文件夹内")])
def test_the_card_shows_every_kind_and_says_where_it_looked(cli, folder, language, scope, monkeypatch):
    monkeypatch.setenv("COLUMNS", "74")
    out = cli("copies", folder, "--lang", language).out
    assert ["1", "[bold]a.txt", "100%", "组/b.txt", "50%"] in [line.split() for line in out.splitlines()]
    for expected in ("y.txt", chinese(20, "footer"), "empty.txt", scope):
        assert expected in out.replace("\n  ", "")
    assert max(map(cell_len, out.splitlines())) <= 74


def test_a_short_passage_in_a_long_text_is_not_shown_as_none(cli, tmp_path):
    write_folder(tmp_path, {"long.txt": chinese(20_000, 1), "short.txt": chinese(60, 1)})
    assert "<1%" in cli("copies", tmp_path).out


def test_the_template_does_not_count(cli, folder):
    assert cli("copies", folder, "--template", folder / "[bold]a.txt", "--json").json["pairs"] == []


@pytest.mark.parametrize("option", ["--template", "--encoding", "--out"])
def test_a_bad_option_is_named(cli, folder, option):
    run = cli("copies", folder, option, "nonsense.xyz")
    assert (run.status, run.out) == (2, "")
    assert "nonsense.xyz" in run.err


@pytest.mark.parametrize("name", ["nowhere", "x.txt"])
def test_what_is_not_a_folder_is_refused(cli, folder, name):
    run = cli("copies", folder / name)
    assert run.status == 2
    assert name in run.err
