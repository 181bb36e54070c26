import time

import pytest

from jinlin.core import Cancelled, InputError, addresses_in, fetch_articles, open_library
from jinlin.core.sources.fetch import LEDGER

BODY = "The harbour handled more cargo this year than ever before, and a second pier is planned. " * 6
HTML = {"Content-Type": "text/html"}


def page(title):
    menu = '<nav><a href="/">Home</a> <a href="/shop">Subscribe now</a></nav>'
    markup = (
        f"<html><head><title>{title}</title></head><body>{menu}<article><p>{BODY}</p></article></body></html>"
    )
    return 200, HTML, markup.encode()


def moved(target):
    return 302, {"Location": target}, b""


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "new" / "library"


@pytest.fixture
def fetch(server, folder):
    return lambda *paths, **options: fetch_articles(list(map(server.url, paths)), folder, **options)


def reasons(fetched):
    return [skipped.note.code for skipped in fetched.skipped]


def test_the_main_text_is_saved_under_the_title_and_opens_as_a_library(server, fetch, folder):
    server.pages["/a"] = page("Harbour news")
    (saved,) = fetch("/a").saved
    assert (saved.address, saved.path) == (server.url("/a"), folder / "Harbour-news.txt")
    assert saved.path.read_text(encoding="utf-8") == BODY.strip()
    library = open_library(folder)
    assert (len(library), library.skipped) == (1, ())


def test_real_news_pages_are_saved_as_chinese_text_without_markup(server, fetch, shared):
    server.pages = {
        f"/{file.name}": (200, HTML, file.read_bytes()) for file in (shared / "pages").glob("*.html")
    }
    fetched = fetch(*server.pages)
    assert len(fetched.saved) == len(server.pages)
    for saved in fetched.saved:
        text = saved.path.read_text(encoding="utf-8")
        assert sum("一" <= character <= "鿿" for character in text) > len(text) / 2
        assert "<div" not in text


def test_failures_are_listed_and_the_rest_is_fetched(server, fetch):
    server.pages = {
        "/loop": moved("/loop"),
        "/blank": (200, HTML, b"<html><body></body></html>"),
        "/huge": (200, {"Content-Length": 51 * 2**20}, b""),
        "/picture": b"\x89PNG\r\n\x1a\n" + bytes(range(32)) * 9,
        "/good": page("Good"),
    }
    fetched = fetch("/gone", *server.pages)
    assert reasons(fetched) == [
        "http_status",
        "fetch_redirect_loop",
        "fetch_no_text",
        "too_large",
        "binary_file",
    ]
    assert [saved.path.name for saved in fetched.saved] == ["Good.txt"]


@pytest.mark.parametrize("text", ["notes.txt", "http://", "http://[", "a title"])
def test_what_is_not_an_address_is_named(folder, text):
    assert reasons(fetch_articles([text], folder)) == ["fetch_not_address"]


def test_robots_txt_is_read_once_and_obeyed_even_after_a_redirect(server, fetch):
    rules = b"User-agent: *\nDisallow: /private\nAllow: /private/open\nDisallow: /*.print$\n"
    pages = {path: page(path) for path in ("/private/a", "/b.print", "/private/open")}
    server.pages = {"/robots.txt": rules, "/door": moved("/private/a"), **pages}
    assert reasons(fetch("/door", *pages)) == ["fetch_disallowed"] * 3
    assert server.requests == ["/robots.txt", "/door", "/private/open"]


def test_rules_for_jinlin_by_name_win(server, fetch):
    server.pages = {"/robots.txt": b"User-agent: *\nAllow: /\n\nUser-agent: jinlin\nDisallow: /\n"}
    assert reasons(fetch("/a")) == ["fetch_disallowed"]


@pytest.mark.parametrize("status", [429, 503])
def test_nothing_is_fetched_while_robots_txt_fails(server, fetch, status):
    server.pages = {"/robots.txt": (status, {}, b""), "/a": page("A")}
    assert reasons(fetch("/a", "/b")) == ["fetch_no_rules"] * 2
    assert server.requests == ["/robots.txt"]


def test_the_crawl_delay_is_kept(server, fetch):
    server.pages = {"/robots.txt": b"User-agent: *\nCrawl-delay: 0.4\n", "/a": b"one", "/b": b"two"}
    reports = []
    started = time.monotonic()
    assert len(fetch("/a", "/b", progress=lambda *report: reports.append(report)).saved) == 2
    assert time.monotonic() - started >= 0.4
    assert len(reports) > 2  # it reports while it waits, so it can be cancelled


def test_a_crawl_delay_of_a_day_is_not_waited_for(server, fetch):
    server.pages = {"/robots.txt": b"User-agent: *\nCrawl-delay: 86400\n", "/a": b"one", "/b": b"two"}
    assert reasons(fetch("/a", "/b")) == ["fetch_long_delay"]
    assert "/b" not in server.requests


def test_a_saved_address_is_not_requested_again_until_its_file_is_removed(server, fetch):
    server.pages = {"/short": moved("/a"), "/a": page("A")}
    (saved,) = fetch("/short").saved
    server.requests.clear()
    assert reasons(fetch("/short", "/a", "/a#comments")) == ["fetch_already_saved"] * 3
    assert server.requests == []
    saved.path.unlink()
    assert len(fetch("/a").saved) == 1


def test_no_file_is_overwritten(server, fetch, folder):
    folder.mkdir(parents=True)
    (folder / "News.txt").write_text("mine")
    server.pages = {"/a": page("News"), "/b": page("News")}
    assert [saved.path.name for saved in fetch("/a", "/b").saved] == ["News-2.txt", "News-3.txt"]
    assert (folder / "News.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("../up: a/b?", "up-a-b.txt"),
        ("CON", "_CON.txt"),
        ("...", "article.txt"),
        ("港" * 300, "港" * 60 + ".txt"),
    ],
    ids=["separators", "device", "dots", "long"],
)
def test_any_title_becomes_a_plain_name_inside_the_folder(server, fetch, folder, title, name):
    server.pages["/a"] = page(title)
    assert fetch("/a").saved[0].path == folder / name


def test_cancelling_keeps_what_was_saved_and_a_cut_ledger_is_survived(server, fetch, folder):
    def progress(stage, done, total):
        if done:
            raise Cancelled

    server.pages = {"/a": b"one", "/b": b"two"}
    with pytest.raises(Cancelled):
        fetch("/a", "/b", progress=progress)
    with (folder / LEDGER).open("a") as ledger:
        ledger.write('{"addr\n')
    assert [saved.address for saved in fetch("/a", "/b").saved] == [server.url("/b")]


def test_a_file_in_the_folders_place_is_refused_before_any_request(server, tmp_path):
    (tmp_path / "file").write_text("x")
    with pytest.raises(InputError) as raised:
        fetch_articles([server.url("/a")], tmp_path / "file")
    assert raised.value.note.code == "fetch_unwritable"
    assert server.requests == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_file_of_addresses_is_read_as_saved(tmp_path, encoding):
    text = '# 这是本周要读的文章\r\n\r\n  http://127.0.0.1/a  \r\n"http://127.0.0.1/b,c"\r\n'
    (tmp_path / "list.txt").write_bytes(text.encode(encoding))
    assert addresses_in(tmp_path / "list.txt") == ["http://127.0.0.1/a", "http://127.0.0.1/b,c"]
