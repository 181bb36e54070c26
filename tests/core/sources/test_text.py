import os

import pytest

from jinlin.core import InputError, read_bytes
from jinlin.core.sources import address
from jinlin.core.sources.text import decode, read_text

SIMPLIFIED = "经济发展带动国际贸易增长，港口的货物吞吐量连续三年上升。"
TRADITIONAL = "經濟發展帶動國際貿易增長，港口的貨物吞吐量連續三年上升。"
ENGLISH = "It’s the café’s best year: sales rose by £4m, “a record”."


def refusal(work, *arguments):
    with pytest.raises(InputError) as error:
        work(*arguments)
    return error.value.note.code


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *[(SIMPLIFIED, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk")],
        (TRADITIONAL, "big5"),
        (TRADITIONAL, "gbk"),
        (ENGLISH, "cp1252"),
        ("性别,身高\n男,180\n女,165\n", "gbk"),
        ("height,sex\n" + "180.5,\n" * 30 + "180,男\n165,女\n", "gbk"),
        ("Mr Conceição said the Straße and Größe were wrong.", "cp1252"),
        ("Hyvää päivää, tänään on kaunis sää.", "cp1252"),
        ("blood,result\nA型,ok\nB型,bad\n", "gbk"),
        ("Part one\n————\nIt ended…”", "cp1252"),
        ("Température,Año\n1.5,2\n", "cp1252"),
        ("<html><head>" + "<script>let a = 1;</script>" * 2000 + TRADITIONAL * 100 + "</html>", "big5"),
    ],
    ids=lambda value: value[:10],
)
def test_text_is_read_in_the_encoding_that_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding), "a.txt") == text


def test_line_ends_and_stray_nul_bytes_are_tidied():
    assert decode(f"{SIMPLIFIED}\0\r\nb\rc".encode("gbk"), "a.txt") == f"{SIMPLIFIED}\nb\nc"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_text_cut_inside_a_character_is_refused(encoding):
    assert refusal(decode, (SIMPLIFIED * 3).encode(encoding)[:-1], "a.txt") == "damaged_text"


def test_a_named_encoding_is_obeyed_or_refused():
    assert decode("Ä".encode("cp437"), "a.txt", "cp437") == "Ä"
    assert refusal(decode, b"\xff", "a.txt", "utf-8") == "wrong_encoding"
    assert refusal(decode, b"a", "a.txt", "klingon") == "unknown_encoding"


def test_what_is_not_a_text_file_is_named(write, tmp_path):
    (tmp_path / "picture.txt").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4)
    assert refusal(read_text, "picture.txt") == "binary_file"
    assert refusal(read_text, "missing.txt") == "missing_file"
    assert refusal(read_text, write("empty.txt", "")) == "empty_file"
    assert refusal(read_text, tmp_path) == "is_folder"
    assert refusal(read_text, os.devnull) == "not_a_file"
    assert refusal(read_bytes, write("long.txt", "12345"), 4) == "too_large"


def test_an_address_is_downloaded_through_redirects(server):
    server.pages |= {"/old": (301, {"Location": "/new"}, b""), "/new": SIMPLIFIED.encode("gbk")}
    assert read_text(server.url("/old")) == SIMPLIFIED
    assert refusal(read_text, server.url("/gone")) == "http_status"


def test_a_download_stops_at_its_limits(server, monkeypatch):
    import gzip

    server.pages["/long"] = b"a" * 2000
    server.pages["/packed"] = (200, {"Content-Encoding": "gzip"}, gzip.compress(b"a" * 2000))
    assert refusal(read_bytes, server.url("/long"), 1000) == "too_large"
    assert refusal(read_bytes, server.url("/packed"), 1000) == "too_large"
    monkeypatch.setattr(address.time, "monotonic", iter(range(0, 10**6, 100)).__next__)
    assert refusal(read_bytes, server.url("/long"), 5000) == "too_slow"
