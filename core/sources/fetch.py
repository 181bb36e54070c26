"""Saves articles from the web into a folder, one request at a time."""

import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from http import HTTPStatus
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from protego import Protego

from jinlin.core.errors import InputError
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.address import USER_AGENT, Download, HttpError, download, expanded, is_address
from jinlin.core.sources.article import SUFFIXES, Article, article_from_download
from jinlin.core.sources.corpus import Skipped
from jinlin.core.sources.text import read_text

LEDGER = ".jinlin-fetched.jsonl"  # hidden, so the library ignores it; inside, so it moves with the folder

_MOST_REDIRECTS = 10
_LARGEST_ROBOTS = 2**20
_LONGEST_WAIT = 120  # seconds of a crawl delay; some sites ask for a day
_LONGEST_NAME = 60  # characters; at four bytes each, still within any file system's limit
_UNSAFE = re.compile(r'[\s<>:"/\\|?*]+')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)  # reserved on Windows


@dataclass(frozen=True)
class Saved:
    address: str
    path: Path


@dataclass(frozen=True)
class Fetched:
    folder: Path
    saved: tuple[Saved, ...]
    skipped: tuple[Skipped, ...]  # each path is an address


def addresses_in(file: str | Path) -> list[str]:
    """One address a line. Blank lines and lines that start with # are passed over."""
    lines = (line.strip().strip('"') for line in read_text(file).splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def fetch_articles(
    addresses: Sequence[str], into: str | Path, progress: Progress = silent, encoding: str | None = None
) -> Fetched:
    if not addresses:
        raise InputError("fetch_nothing")
    folder = Path(expanded(into))
    saved, skipped = [], []
    crawler = _Crawler()
    try:
        destination = _Destination(folder)
        for done, address in enumerate(addresses):
            report = partial(progress, "fetching", done, len(addresses))
            report()
            try:
                destination.refuse_if_saved(address)
                page = crawler.get(address, report)
                destination.refuse_if_saved(page.address)
                article = article_from_download(page, encoding)
                saved.append(Saved(address, destination.save(article, [address, page.address])))
            except InputError as error:
                skipped.append(Skipped(address, error.note))
    except OSError as error:  # the next article would fail in the same way
        raise InputError("fetch_unwritable", name=str(into), cause=error.strerror) from error
    return Fetched(folder, tuple(saved), tuple(skipped))


class _Crawler:
    """Asks each site's robots.txt before every request, a redirect's included, and keeps its crawl delay."""

    def __init__(self) -> None:
        self._rules_of = cache(_read_rules)
        self._next_request_at: dict[str, float] = {}

    def get(self, address: str, report: Callable[[], None]) -> Download:
        target = address
        for _ in range(_MOST_REDIRECTS):
            site = _site_of(target)
            if isinstance(rules := self._rules_of(site), InputError):
                raise rules
            if not rules.can_fetch(target, USER_AGENT):
                raise InputError("fetch_disallowed", name=target)
            self._wait_for(site, report)
            try:
                return download(target, follow_redirects=False)
            except HttpError as error:
                if not error.redirect:
                    raise
                target = error.redirect
            finally:
                self._next_request_at[site] = time.monotonic() + (rules.crawl_delay(USER_AGENT) or 0)
        raise InputError("fetch_redirect_loop", name=address)

    def _wait_for(self, site: str, report: Callable[[], None]) -> None:
        while (seconds := self._next_request_at.get(site, 0) - time.monotonic()) > 0:
            if seconds > _LONGEST_WAIT:
                raise InputError("fetch_long_delay", minutes=seconds / 60)
            report()
            time.sleep(min(seconds, 0.05))


def _read_rules(site: str) -> Protego | InputError:
    """By RFC 9309, a site without robots.txt allows everything, and one that fails to serve it nothing."""
    try:
        robots = download(f"{site}/robots.txt", _LARGEST_ROBOTS)
        return Protego.parse(robots.data.decode("utf-8-sig", "replace"))
    except InputError as error:
        status = error.status if isinstance(error, HttpError) else 0
        if 400 <= status < 500 and status != HTTPStatus.TOO_MANY_REQUESTS:
            return Protego.parse("")
        return InputError("fetch_no_rules", reason=error.note)


def _site_of(address: str) -> str:
    with suppress(ValueError):
        if is_address(address) and (parts := urlsplit(address)).hostname:
            return f"{parts.scheme}://{parts.netloc}"
    raise InputError("fetch_not_address", name=address)


class _Destination:
    """The folder, with its ledger of the address that each saved file came from."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder = folder
        self._names: dict[str, str] = {}
        ledger = folder / LEDGER
        for line in ledger.read_bytes().splitlines() if ledger.exists() else ():
            with suppress(ValueError, TypeError, KeyError):  # a line cut short costs one more download
                entry = json.loads(line)
                self._names[entry["address"]] = str(entry["file"])

    def refuse_if_saved(self, address: str) -> None:
        name = self._names.get(_without_fragment(address))
        if name and (self._folder / name).exists():
            raise InputError("fetch_already_saved", name=name)

    def save(self, article: Article, addresses: list[str]) -> Path:
        if not any(map(str.isalnum, article.text)):
            raise InputError("fetch_no_text", name=article.source)
        path = self._write_new(article)
        with (self._folder / LEDGER).open("a", encoding="utf-8") as ledger:
            for address in dict.fromkeys(map(_without_fragment, addresses)):
                self._names[address] = path.name
                print(json.dumps({"address": address, "file": path.name}), file=ledger)
        return path

    def _write_new(self, article: Article) -> Path:
        # A name in the ledger is not reused, or its first address would pass for saved.
        taken = set(self._names.values())
        names = (name for name in _file_names(article.name) if name not in taken)
        while True:
            path = self._folder / next(names)
            try:
                with path.open("x", encoding="utf-8") as file:
                    file.write(article.text)
            except FileExistsError:
                continue
            except BaseException:
                path.unlink(missing_ok=True)
                raise
            return path


def _without_fragment(address: str) -> str:
    return address.partition("#")[0]


def _file_names(title: str) -> Iterator[str]:
    """Names that are legal on every system, are not hidden, and stay inside the folder."""
    if title.lower().endswith(SUFFIXES):
        title = title.rpartition(".")[0]
    stem = _UNSAFE.sub("-", title).lstrip(".~-")[:_LONGEST_NAME].rstrip(".-") or "article"
    if _DEVICE.match(stem):
        stem = f"_{stem}"
    yield f"{stem}.txt"
    yield from (f"{stem}-{number}.txt" for number in count(2))
