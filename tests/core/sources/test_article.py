import io
import zipfile

import docx
import pypdf
import pytest

from jinlin.core import InputError
from jinlin.core.sources.article import read_article

NAVY = "海軍艦隊在南海舉行軍事演習，導彈命中目標。演習結束後，艦隊返回港口。"
PAGE = f"""<html><head><title>演習</title></head><body><nav><a href="/">首頁菜單</a></nav>
<article><p>{NAVY * 4}</p><p>{NAVY[::-1] * 4}</p></article><footer>版權所有</footer></body></html>"""


def refusal(source):
    with pytest.raises(InputError) as raised:
        read_article(source)
    return raised.value.note.code


@pytest.mark.parametrize("encoding", ["gbk", "big5", "utf-8-sig", "utf-16"])
def test_every_encoding_gives_the_same_text(write, encoding):
    assert read_article(write("a.txt", NAVY, encoding)).text == NAVY


def test_residue_is_cleared_and_an_address_is_not(write):
    assert read_article(write("a.txt", "a&nbspb\0 &amp; ?x=1&copy=2\x1b")).text == "a\xa0b & ?x=1&copy=2"


def test_a_page_yields_its_main_text_from_a_file_or_an_address(write, server):
    server.pages["/news"] = (200, {"Content-Type": "text/html; charset=utf-8"}, PAGE.encode("gbk"))
    saved, fetched = read_article(write("a.html", PAGE)), read_article(server.url("/news"))
    assert (fetched.name, fetched.text) == ("演習", saved.text)
    assert NAVY in saved.text
    assert "菜單" not in saved.text
    assert refusal(server.url("/absent")) == "http_status"


def test_addresses_in_markdown_and_notices_about_scripts_are_not_text(write):
    assert read_article(write("a.md", "[match](https://a.test/b.png) ![goal](c.png)")).text == "match goal"
    page = "<html><body><noscript>You need to enable JavaScript to run this app.</noscript></body></html>"
    assert read_article(write("a.html", page)).text == ""


def test_a_word_document_includes_its_tables(tmp_path):
    document = docx.Document()
    document.add_paragraph(NAVY)
    document.add_table(1, 1).cell(0, 0).text = "in a cell"
    document.save(tmp_path / "a.docx")
    assert read_article(tmp_path / "a.docx").text.split("\n") == [NAVY, "in a cell"]


def test_a_scan_and_damaged_documents_are_named(tmp_path, write):
    scan = pypdf.PdfWriter()
    scan.add_blank_page(100, 100)
    scan.write(tmp_path / "scan.pdf")
    assert refusal(tmp_path / "scan.pdf") == "scanned_pdf"
    assert refusal(write("cut.pdf", "%PDF-1.7 cut")) == "document_unreadable"
    assert refusal(write("old.doc", "anything")) == "document_unreadable"
    assert refusal(write("empty.txt", "")) == "empty_article"


def test_the_limit_holds_after_unzipping(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/document.xml", b" " * 50 * 2**20)
    (tmp_path / "large.docx").write_bytes(packed.getvalue())
    assert refusal(tmp_path / "large.docx") == "article_too_long"


def test_real_documents_are_read(shared):
    for path in (shared / "documents").glob("*[动位]法*"):
        assert "第一条" in read_article(path).text
