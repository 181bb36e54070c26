"""Results and similar articles as csv."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jinlin.core import Article, Match, OpenLibrary, Results
from jinlin.data.messages import printable
from jinlin.tui.exports.files import SHEET, Export
from jinlin.tui.exports.sheets import write_columns, write_rows


def results_export(results: Results, name: str = "answers.csv", always_corrected: bool = False) -> Export:
    """Each input, then its answer. The `corrected` column needs a corrected row, or `always_corrected`."""

    def write(draft: Path) -> None:
        import polars as pl

        columns = results.input_columns()
        errors = pl.Series([None], dtype=pl.String).new_from_index(0, len(results))
        if rows := sorted(results.errors):
            errors.scatter(rows, [str(results.errors[row]) for row in rows])
        corrected = results.corrections >= 0
        answers = {
            "label": pl.Series([None, *map(printable, results.target.classes)]).gather(results.codes + 1),
            "confidence": pl.Series(results.confidence.round(4), nan_to_null=True),
            "unsure": pl.Series(results.unsure),
            **({"corrected": pl.Series(corrected)} if always_corrected or corrected.any() else {}),
            "error": errors,
        }
        for heading, series in answers.items():
            while heading in columns:
                heading = f"jinlin_{heading}"
            columns[heading] = series
        write_columns(draft, columns)

    return Export(name, SHEET, results.inputs, write)


def matches_export(library: OpenLibrary, article: Article, matches: Sequence[Match]) -> Export:
    rows = [(str(library.root / one.path), one.category, round(one.similarity, 6)) for one in matches]
    write = partial(write_rows, header=["path", "category", "similarity"], rows=rows)
    return Export("similar.csv", SHEET, [article.source, *library.word_lists], write)
