import pytest


def test_addresses_come_from_the_line_and_from_a_file(cli, server, tmp_path):
    server.pages = {"/a": b"first article", "/b": b"second article"}
    (tmp_path / "list.txt").write_text(f"{server.url('/gone')}\n{server.url('/b')}\n")
    into = tmp_path / "library"
    found = cli("fetch", server.url("/a"), "--from", tmp_path / "list.txt", "--into", into, "--json").json
    assert found["saved"] == [{"address": server.url(f"/{n}"), "path": str(into / f"{n}.txt")} for n in "ab"]
    (skipped,) = found["skipped"]
    assert skipped["address"] == server.url("/gone")
    assert "404" in skipped["reason"]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_card_names_what_was_saved_and_why_the_rest_was_not(cli, server, tmp_path, language):
    server.pages = {"/story": b"an article"}
    out = cli("fetch", server.url("/story"), "[/x]", "--into", tmp_path, "--lang", language).out
    for expected in ("story.txt", "[/x]", "https://"):
        assert expected in out


def test_no_address_is_an_error_and_makes_no_folder(cli, tmp_path):
    run = cli("fetch", "--into", tmp_path / "new")
    assert run.status == 2
    assert "--from" in run.err
    assert not (tmp_path / "new").exists()
