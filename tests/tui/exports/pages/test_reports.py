import csv

import pytest
from lxml import html
from planting import chinese, write_folder

from jinlin.core import Article, Cancelled, InputError, Options, compare, find_copies
from jinlin.data.messages import set_language
from jinlin.tui.exports.pages.reports import comparison_export, copies_export

PASSAGE = (
    "港口货物数量连续三年上升<script>alert(1)</script>银行贷款支持{{ 码头 }}扩建，海军代表参观了新建的仓库"
)
A, B = f"{chinese(60, 1)}。{PASSAGE}。", f"{PASSAGE}。\n{chinese(90, 2)}"


def comparison_of(a, b):
    return comparison_export(
        compare(Article.from_text(a, "<img src=x>"), Article.from_text(b, "=1+1")), Options()
    )


def page_at(path):
    return html.fromstring(path.read_bytes())


def rows_at(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def own_text(element):
    """Without the numbers that link passages."""
    return "".join(element.xpath(".//text()[not(parent::a)]"))


@pytest.fixture
def copies(tmp_path):
    texts = {f"{number}.txt": f"{chinese(99, number + 9)}\n{chinese(70, 'footer')}" for number in range(51)}
    texts |= {"=a.txt": A, "b.txt": B, "twin.txt": B, "empty.html": ""}
    return find_copies(write_folder(tmp_path / "in", texts))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_comparison_shows_both_texts_whole_with_linked_passages(tmp_path, language):
    set_language(language)
    comparison_of(A, B).save(tmp_path / "r.html", False)
    page = page_at(tmp_path / "r.html")
    assert page.get("lang") == language
    assert list(map(own_text, page.find_class("text"))) == [A, B]
    left, right = page.iter("mark")
    assert own_text(left) == own_text(right) == PASSAGE
    assert (left[0].get("href"), right[0].get("href")) == (f"#{right.get('id')}", f"#{left.get('id')}")


def test_pages_are_self_contained_and_users_text_stays_text(tmp_path, copies):
    comparison_of(A, B).save(tmp_path / "one.html", False)
    copies_export(copies).save(tmp_path / "all.html", False)
    for name in ("one.html", "all.html"):
        page = page_at(tmp_path / name)
        assert not page.xpath("//script | //img | //link | //*[@src]")
        assert {link[1:] for link in page.xpath("//@href")} <= set(page.xpath("//@id"))
        assert PASSAGE in page.text_content()


def test_a_copies_page_shows_every_kind_of_finding(tmp_path, copies):
    copies_export(copies).save(tmp_path / "r.html", False)
    text = page_at(tmp_path / "r.html").text_content()
    for expected in (
        "b.txt (+1 identical)",
        "b.txt, twin.txt",
        chinese(70, "footer"),
        "51 files",
        "empty.html",
    ):
        assert expected in text


def test_a_long_text_is_cut_down_to_its_passages_and_says_so(tmp_path):
    long = chinese(30_000, 1) + PASSAGE + chinese(30_000, 3)
    copies_export(find_copies(write_folder(tmp_path / "in", {"a.txt": long, "b.txt": B}))).save(
        tmp_path / "r.html", False
    )
    left = own_text(page_at(tmp_path / "r.html").find_class("text")[0])
    assert PASSAGE in left
    assert left.count("[29,700 characters left out]") == 2
    assert len(left) < 1000


def test_a_page_stays_small_for_very_long_copies(tmp_path):
    comparison_of("harbour cargo " * 80_000, "harbour cargo " * 60_000).save(tmp_path / "r.html", False)
    assert (tmp_path / "r.html").stat().st_size < 500_000
    assert "characters left out" in page_at(tmp_path / "r.html").text_content()


def test_csv_lists_everything_and_keeps_formulas_as_text(tmp_path, copies):
    copies_export(copies).save(tmp_path / "r.csv", False)
    rows = rows_at(tmp_path / "r.csv")
    assert [row["kind"] for row in rows] == ["pair", *["group"] * 2, *["common"] * 51, "skipped"]
    assert (rows[0]["a"], rows[0]["b"]) == ("'=a.txt", "b.txt")
    assert (float(rows[0]["copied_a"]), float(rows[0]["copied_b"])) == copies.pairs[0].copied
    assert rows[3]["text"] == chinese(70, "footer")


def test_csv_of_no_findings_is_a_header(tmp_path):
    copies_export(find_copies(write_folder(tmp_path / "in", {"a.txt": A}))).save(tmp_path / "r.csv", False)
    assert (tmp_path / "r.csv").read_text(encoding="utf-8-sig") == "kind,number,a,b,copied_a,copied_b,text\n"


def test_a_comparison_as_csv_is_one_row(tmp_path):
    comparison_of(A, A).save(tmp_path / "r.csv", False)
    assert [list(row.values()) for row in rows_at(tmp_path / "r.csv")] == [
        ["<img src=x>", "'=1+1", "1.0", "1.0", "1.0"]
    ]


@pytest.mark.parametrize("name", ["page.html", "empty.html", "template.html"])
def test_an_input_is_never_replaced(tmp_path, name):
    texts = {
        "page.html": f"<p>{chinese(300, 1)}</p>",
        "empty.html": "",
        "template.html": f"<p>{chinese(300, 2)}</p>",
    }
    copies = find_copies(write_folder(tmp_path, texts), template=tmp_path / "template.html")
    with pytest.raises(InputError) as refusal:
        copies_export(copies).save(tmp_path / name, True)
    assert refusal.value.note.code == "export_over_input"
    assert (tmp_path / name).read_text(encoding="utf-8") == texts[name]


def test_another_file_is_replaced_only_when_told_and_never_by_half_a_page(tmp_path, copies):
    def cancel(*report):
        raise Cancelled

    path = tmp_path / "r.html"
    path.write_text("mine")
    with pytest.raises(InputError) as refusal:
        copies_export(copies).save(path, False)
    assert refusal.value.note.code == "export_exists"
    with pytest.raises(Cancelled):
        copies_export(copies, cancel).save(path, True)
    assert path.read_text() == "mine"
    copies_export(copies).save(path, True)
    assert page_at(path).findtext(".//h1") == "Copied passages"
