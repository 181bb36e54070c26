"""Categories and similar articles as csv."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinlin.core.messages import explain
from jinlin.core.workspace.articles import Article
from jinlin.core.workspace.library.opened import Match, OpenLibrary, Verdicts
from jinlin.tui.exports.files import check_csv_name, export
from jinlin.tui.exports.sheets import write_rows


def export_verdicts(library: OpenLibrary, verdicts: Verdicts, path: Path, replace: bool) -> None:
    """One row for every article, those that were skipped included."""
    rows: list[tuple[Any, ...]] = [
        (
            one.source or one.name,
            one.label if one.has_label else None,
            round(one.confidence, 4),
            one.unsure,
            one.corrected,
            None,
        )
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


def _write(
    library: OpenLibrary,
    articles: Iterable[str | None],
    path: Path,
    replace: bool,
    header: list[str],
    rows: list[tuple[Any, ...]],
) -> None:
    check_csv_name(path)
    options = library.options
    inputs = [
        *articles,
        options.stop_words,
        options.dictionary,
        *(f"{library.root}/{one}" for one in library.paths),
    ]
    with export(path, inputs, replace) as draft:
        write_rows(draft, header, rows)
