"""A comparison or a set of copies as one self-contained page, or as csv."""

from collections.abc import Iterator
from dataclasses import replace as changed
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinlin.core.articles.passages.common import MOST_HOLDERS
from jinlin.core.articles.passages.pair import copied_passages
from jinlin.core.errors import InputError
from jinlin.core.messages import explain, language, printable, t
from jinlin.core.progress import Progress, silent
from jinlin.core.sources.article import read_article
from jinlin.core.workspace.articles import Comparison
from jinlin.core.workspace.copies import Copies
from jinlin.tui.cards.copies import headline, pair_namer, scope
from jinlin.tui.cards.parts import percent, score_text
from jinlin.tui.exports.files import export
from jinlin.tui.exports.pages.sides import Budget, Side, sides_of
from jinlin.tui.exports.sheets import write_rows

# What keeps a page small enough to open and to send. It says what it left out; csv leaves out nothing.
_COMPARISON = Budget(whole=200_000, abridged=200_000)
_PAIR = Budget(whole=1_200, abridged=8_000)
_QUOTED_CHARACTERS = 2_000
_MOST_WORDS = 40
_MOST_SHOWN = 100  # pairs whose passages are shown, and common passages
_MOST_ROWS = 500
_MOST_NAMES = 200
_CELL_CHARACTERS = 30_000  # Excel's cells hold 32,767


def export_comparison(comparison: Comparison, path: Path, replace: bool) -> None:
    a, b, passages = comparison.a, comparison.b, comparison.passages
    is_page = is_page_path(path)
    inputs = [article.source for article in (a, b, comparison.template) if article]
    with export(path, [*inputs, *comparison.tokenizer.files], replace) as draft:
        if is_page:
            pair = sides_of((a.name, b.name), (a.text, b.text), passages, _COMPARISON)
            _write_page(draft, "comparison", pair=pair, comparison=comparison, most=_MOST_WORDS)
        else:
            row = (a.source or a.name, b.source or b.name, comparison.similarity, *passages.shares)
            write_rows(draft, ["a", "b", "similarity", "copied_a", "copied_b"], [row])


def export_copies(copies: Copies, path: Path, replace: bool, progress: Progress = silent) -> None:
    is_page = is_page_path(path)
    # A page that was skipped is still one of the user's articles; a csv never is.
    names = [*copies.files, *(skipped.path for skipped in copies.skipped if is_page)]
    inputs = [f"{copies.root}/{name}" for name in names]
    with export(path, [*inputs, copies.template.source if copies.template else None], replace) as draft:
        if not is_page:
            write_rows(
                draft, ["kind", "number", "a", "b", "copied_a", "copied_b", "text"], list(_rows(copies))
            )
            return
        _write_page(
            draft,
            "copies",
            copies=copies,
            headline=headline(copies),
            scope=scope(copies),
            pair_name=pair_namer(copies),
            shown=list(_shown_pairs(copies, progress)),
            most_shown=_MOST_SHOWN,
            most_rows=_MOST_ROWS,
            most_names=_MOST_NAMES,
            most_characters=_QUOTED_CHARACTERS,
            most_holders=MOST_HOLDERS,
        )


def is_page_path(path: Path) -> bool:
    """True for html and false for csv. Any other suffix is refused."""
    if path.suffix.lower() not in (".html", ".htm", ".csv"):
        raise InputError("report_format", path=path)
    return path.suffix.lower() != ".csv"


def _shown_pairs(copies: Copies, progress: Progress) -> Iterator[tuple[Side, Side]]:
    pairs = copies.pairs[:_MOST_SHOWN]
    for done, pair in enumerate(pairs):
        progress("matching_passages", done, len(pairs))
        names = (pair.a, pair.b)
        a, b = (read_article(copies.root / name, copies.encoding).text for name in names)
        passages = copied_passages(a, b, copies.template.text if copies.template else None)
        yield sides_of(names, (a, b), changed(passages, shares=pair.copied), _PAIR)


def _rows(copies: Copies) -> Iterator[tuple[Any, ...]]:
    """One row for each pair, and for each file of a group or of a common passage."""
    for number, pair in enumerate(copies.pairs, 1):
        yield "pair", number, pair.a, pair.b, *pair.copied, None
    for number, group in enumerate(copies.groups, 1):
        for path in group:
            yield "group", number, path, None, None, None, None
    for number, common in enumerate(copies.common, 1):
        text: str | None = common.text[:_CELL_CHARACTERS]
        for path in common.paths:
            yield "common", number, path, None, None, None, text
            text = None  # once is enough
    for number, skipped in enumerate(copies.skipped, 1):
        yield "skipped", number, skipped.path, None, None, None, explain(skipped.note)


def _write_page(path: Path, kind: str, **values: Any) -> None:
    import jinja2

    folder = files("jinlin.tui.exports.pages")
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(lambda name: (folder / name).read_text(encoding="utf-8")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    environment.globals["t"] = t
    environment.filters |= {"percent": percent, "score": score_text, "explain": explain}
    page = environment.get_template(f"{kind}.html").render(
        values, title=t(f"report.{kind}"), language=language()
    )
    path.write_text(printable(page), encoding="utf-8")
