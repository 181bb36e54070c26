"""The text of a web page, a Word document or a PDF. Each library is imported on first use."""

import io
import logging
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from jinlin.core.errors import InputError
from jinlin.core.sources.address import MEGABYTE
from jinlin.core.sources.text import TEXT_LIMIT

_MARKUP_LIMIT = 2 * TEXT_LIMIT
_UNZIPPED_LIMIT = 10 * TEXT_LIMIT

# Without a handler of their own, their remarks on untidy files would be printed over the screen.
for _library in ("pypdf", "trafilatura"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


def too_long(name: str) -> InputError:
    return InputError("article_too_long", name=name, megabytes=TEXT_LIMIT // MEGABYTE)


def page_text(markup: str) -> tuple[str, str]:
    """A page's title, and its main text without menus and adverts."""
    with warnings.catch_warnings(action="ignore"):  # about proxy support in its downloader, which is not used
        import trafilatura

    # The wrapper lets a fragment, which trafilatura would refuse, be read as a page.
    page = trafilatura.load_html(markup if "<html" in markup.lower() else f"<html>{markup}</html>")
    if page is None:
        return "", ""
    title = page.findtext(".//title") or ""
    return title.strip(), trafilatura.extract(page, include_comments=False, prune_xpath="//noscript") or ""


def docx_text(data: bytes, name: str) -> str:
    """Every paragraph in order, those in tables and tracked insertions included."""
    import docx

    with _reading(name):
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if markup > _MARKUP_LIMIT or sum(part.file_size for part in parts) > _UNZIPPED_LIMIT:
            raise too_long(name)
        body = docx.Document(io.BytesIO(data)).element.body
        # Word stores each text box twice, the second time under Fallback.
        paragraphs = body.xpath(".//w:p[not(ancestor::*[local-name()='Fallback'])]")
        return "\n".join("".join(run.text for run in p.xpath("w:r | */w:r | */*/w:r")) for p in paragraphs)


def pdf_text(data: bytes, name: str) -> str:
    import pypdf

    lines: list[str] = []
    size = 0
    with _reading(name):
        for page in pypdf.PdfReader(io.BytesIO(data)).pages:
            text = page.extract_text()
            size += len(text)
            if size > TEXT_LIMIT:
                raise too_long(name)
            lines += (line.strip() for line in text.splitlines())
    if not any(lines):
        raise InputError("scanned_pdf", name=name)
    return "\n".join(lines)


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # on a damaged file these parsers raise almost any type
        raise InputError("document_unreadable", name=name) from error
