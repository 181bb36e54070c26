"""A comparison or a set of copies as one self-contained page, or as csv."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jinlin.core import MAX_DOCUMENT_FREQUENCY, Comparison, Copies, Progress, silent
from jinlin.data.messages import language, printable, t
from jinlin.tui.cards.copies import headline, pair_namer, scope
from jinlin.tui.cards.parts import percent, score_text
from jinlin.tui.exports.files import REPORT, SHEET, Export
from jinlin.tui.exports.pages.sides import Budget, Side, sides_of
from jinlin.tui.exports.sheets import write_rows

# Limits that keep a page small enough to open and to send. The page says what it omits; csv is complete.
_COMPARISON = Budget(whole=200_000, abridged=200_000)
_PAIR = Budget(whole=1_200, abridged=8_000)
_MOST_SHOWN = 100  # pairs whose passages are shown, and common passages
_LIMITS = {"shown": _MOST_SHOWN, "rows": 500, "names": 200, "characters": 2_000, "words": 40}
_COPIES_HEADER = ("kind", "number", "a", "b", "copied_a", "copied_b", "text")
_CELL_CHARACTERS = 30_000  # Excel's cells hold 32,767


def comparison_export(comparison: Comparison, *word_lists: str | None) -> Export:
    a, b = comparison.a, comparison.b

    def write(draft: Path) -> None:
        if draft.suffix.lower() in SHEET:
            row = (a.source or a.name, b.source or b.name, comparison.similarity, *comparison.copied)
            return write_rows(draft, ["a", "b", "similarity", "copied_a", "copied_b"], [row])
        pair = sides_of((a.name, b.name), (a.text, b.text), comparison.passages, _COMPARISON)
        return _write_page(draft, "comparison", pair=pair, comparison=comparison)

    template = comparison.template.source if comparison.template else None
    return Export("comparison.html", REPORT, [a.source, b.source, template, *word_lists], write)


def copies_export(copies: Copies, progress: Progress = silent) -> Export:
    def write(draft: Path) -> None:
        if draft.suffix.lower() in SHEET:
            return write_rows(draft, _COPIES_HEADER, _rows(copies))
        pairs = copies.pairs[:_MOST_SHOWN]
        shown: list[tuple[Side, Side]] = []
        for pair in pairs:
            progress("matching_passages", len(shown), len(pairs))
            shown.append(sides_of((pair.a, pair.b), *copies.passages(pair), _PAIR))
        wording = {"headline": headline(copies), "scope": scope(copies), "pair_name": pair_namer(copies)}
        return _write_page(draft, "copies", copies=copies, shown=shown, **wording)

    articles = map(copies.corpus.reader.location, copies.corpus.documents)
    template = copies.template.source if copies.template else None
    return Export("copies.html", REPORT, [*articles, template], write)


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
        yield "skipped", number, skipped.path, None, None, None, str(skipped.note)


def _write_page(path: Path, kind: str, **values: Any) -> None:
    import jinja2

    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.loader = jinja2.FileSystemLoader(Path(__file__).parent)
    environment.globals |= {"t": t, "limits": _LIMITS, "common_from": MAX_DOCUMENT_FREQUENCY}
    environment.filters |= {"percent": percent, "score": score_text}
    frame = {"title": t(f"report.{kind}"), "language": language()}
    path.write_text(printable(environment.get_template(f"{kind}.html").render(values | frame)), "utf-8")
