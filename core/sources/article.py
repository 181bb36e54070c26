"""A path, an address or pasted text becomes an article."""

import html
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from jinlin.core.errors import InputError
from jinlin.core.sources.address import MEGABYTE, Download, download, expanded, file_name, is_address
from jinlin.core.sources.formats import docx_text, page_text, pdf_text, too_long
from jinlin.core.sources.text import TEXT_LIMIT, EmptyFile, decode, read_bytes

PAGE_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
DOCUMENT_SUFFIXES = (".pdf", ".docx")
_MARKDOWN_SUFFIXES = (".md", ".markdown")
SUFFIXES = (".txt", ".text", *_MARKDOWN_SUFFIXES, *PAGE_SUFFIXES, *DOCUMENT_SUFFIXES)

_DOCUMENT_LIMIT = 200 * MEGABYTE  # pictures make a document far larger than its text

_MARKDOWN_LINK = re.compile(r"!?\[([^\[\]\n]{0,500})\]\([^()\n]*\)")  # its address is no part of the text
_PAGE_START = re.compile(r"\s*<(?:!doctype html|html)", re.IGNORECASE)
# Only entities that are closed, so that "?a=1&copy=2" stays; scraped text often leaves &nbsp open.
_ENTITY = re.compile(r"&(?:#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[a-zA-Z]{2,8};)")
_UNSHOWABLE = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u2028-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufb00-\ufb06\ufeff]"
)


@dataclass(frozen=True)
class Article:
    name: str
    text: str  # as shown; every span is an offset into it
    source: str | None = None  # a path or an address; None when pasted

    @classmethod
    def from_text(cls, text: str, name: str = "text") -> "Article":
        return cls(name, _clean(text.replace("\r\n", "\n"), name))


def read_article(source: str | Path, encoding: str | None = None) -> Article:
    source = expanded(source)
    if is_address(source):
        return article_from_download(download(source), encoding)
    name = file_name(source)
    is_document = name.lower().endswith(DOCUMENT_SUFFIXES)
    try:
        data = read_bytes(source, _DOCUMENT_LIMIT if is_document else TEXT_LIMIT)
    except EmptyFile:
        raise InputError("empty_article", name=source) from None
    _, text = _extract(data, source, name.lower().endswith(PAGE_SUFFIXES), encoding)
    return Article(name, _clean(text, source), source)


def article_from_download(download: Download, encoding: str | None = None) -> Article:
    """Named by the page's title, or else by the end of its address."""
    # The declared charset is not used: servers get it wrong more often than detection does.
    is_page = "html" in download.content_type
    title, text = _extract(download.data, download.address, is_page, encoding)
    name = title or file_name(download.address)
    return Article(" ".join(_clean(name, name).split()), _clean(text, download.address), download.address)


def _extract(data: bytes, name: str, is_page: bool, encoding: str | None) -> tuple[str, str]:
    """The title, which only pages have, and the text."""
    if data.startswith(b"%PDF-"):
        return "", pdf_text(data, name)
    if data.startswith(b"PK\x03\x04"):
        return "", docx_text(data, name)
    if name.lower().endswith((".doc", ".wps", ".rtf", *DOCUMENT_SUFFIXES)) and not is_page:
        raise InputError("document_unreadable", name=name)
    text = decode(data, name, encoding)
    if name.lower().endswith(_MARKDOWN_SUFFIXES):
        text = _MARKDOWN_LINK.sub(r"\1", text)
    return page_text(text) if is_page or _PAGE_START.match(text) else ("", text)


def _clean(text: str, name: str) -> str:
    if len(text) > TEXT_LIMIT:
        raise too_long(name)
    if "&" in text:
        text = text.replace("&nbsp;", "\xa0").replace("&nbsp", "\xa0")
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return unicodedata.normalize("NFC", _UNSHOWABLE.sub(_showable, text))


def _showable(found: re.Match[str]) -> str:
    character = found[0]
    if character.isalpha():  # a ligature
        return unicodedata.normalize("NFKC", character)
    return "\n" if character.isspace() else ""
