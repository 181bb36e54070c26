"""Categories and similar articles as csv."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinlin.core.errors import InputError
from jinlin.core.workspace.articles import Article
from jinlin.core.workspace.library import Match, OpenLibrary, Verdicts
from jinlin.tui.cards.language import explain, printable
from jinlin.tui.exports.files import export


def export_verdicts(library: OpenLibrary, verdicts: Verdicts, path: Path, replace: bool) -> None:
    """One row for every article, those that were skipped included."""
    rows: list[tuple[Any, ...]] = [
        (one.source or one.name, one.label, round(one.confidence, 4), one.unsure, one.corrected, None)
        for one in verdicts.results
    ]
    rows += [(one.path, None, None, None, None, explain(one.note)) for one in verdicts.skipped]
    # A csv that lies among the articles was never read, so it is no input: it may be the last export.
    inputs = [one.source for one in verdicts.results]
    _write(
        library, inputs, path, replace, ["path", "label", "confidence", "unsure", "corrected", "error"], rows
    )


def export_matches(
    library: OpenLibrary, article: Article, matches: list[Match], path: Path, replace: bool
) -> None:
    rows = [(str(library.root / one.path), one.category, round(one.similarity, 6)) for one in matches]
    _write(library, [article.source], path, replace, ["path", "category", "similarity"], rows)


def check_csv_name(path: Path) -> None:
    if path.suffix.lower() != ".csv":
        raise InputError("articles_csv_only", path=path)


def _write(
    library: OpenLibrary,
    articles: Iterable[str | None],
    path: Path,
    replace: bool,
    header: list[str],
    rows: list[tuple[Any, ...]],
) -> None:
    import polars as pl

    from jinlin.tui.exports.sheets import write_csv

    check_csv_name(path)
    options = library.options
    inputs = [
        *articles,
        options.stop_words,
        options.dictionary,
        *(f"{library.root}/{one}" for one in library.paths),
    ]
    cells = [[printable(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
    with export(path, inputs, replace) as draft:
        write_csv(pl.DataFrame(cells, schema=header, orient="row", infer_schema_length=None), draft)
