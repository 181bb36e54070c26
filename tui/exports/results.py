"""Results and similar articles as csv."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from jinlin import core
from jinlin.data.messages import printable
from jinlin.tui.exports.files import SHEET, Export
from jinlin.tui.exports.sheets import write_columns, write_rows


def results_export(results: core.Results, name: str = "answers.csv") -> Export:
    """Each input, then its answer. Cases get a `corrected` column only if a correction applied."""

    def write(draft: Path) -> None:
        import polars as pl

        columns = results.input_columns()
        errors = pl.Series([None], dtype=pl.String).new_from_index(0, len(results))
        if rows := sorted(results.errors):
            errors.scatter(rows, [str(results.errors[row]) for row in rows])
        flags = {"unsure": pl.Series(results.unsure), "corrected": pl.Series(results.corrections >= 0)}
        if not isinstance(results, core.TableResults):  # a file that was skipped is neither
            flags = {name: flag.set(errors.is_not_null(), None) for name, flag in flags.items()}
        elif not flags["corrected"].any():
            del flags["corrected"]
        answers = {
            "label": pl.Series([None, *map(printable, results.target.classes)]).gather(results.codes + 1),
            "confidence": pl.Series(results.confidence.round(4), nan_to_null=True),
            **flags,
            "error": errors,
        }
        for heading, series in answers.items():
            while heading in columns:
                heading = f"jinlin_{heading}"
            columns[heading] = series
        write_columns(draft, columns)

    return Export(name, SHEET, results.inputs, write)


def matches_export(library: core.OpenLibrary, article: core.Article, matches: Sequence[core.Match]) -> Export:
    rows = [(str(library.root / one.path), one.category, round(one.similarity, 6)) for one in matches]
    write = partial(write_rows, header=["path", "category", "similarity"], rows=rows)
    return Export("similar.csv", SHEET, [article.source, *library.word_lists], write)
