"""What the results of tables and of libraries show alike: a result's shares, and a batch."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core import Result, Results
from jinlin.data.messages import t
from jinlin.tui.cards.parts import CAUTION, bar_chart, grid, label_cell, label_mark, percent, plain, tally

WIDTH = 74
# Columns of text, each with its heading first, by their order on the screen.
Details = dict[int, list[Text]]


def shares_chart(result: Result, top: int, figure: Callable[[float], str] = percent) -> Table:
    """Up to `top` labels. After the first two, those whose share rounds to 0% are left out."""
    target, ranked = result.batch.target, list(result.shares.items())[:top]
    shown = ranked[:2] + [(label, share) for label, share in ranked[2:] if share >= 0.005]
    return bar_chart((label_mark(target, label), share, figure(share)) for label, share in shown)


def results_card(
    results: Results,
    top: int,
    heading: str,
    details: Callable[[Sequence[Result]], Details] = lambda shown: {},
    figure: Callable[[float], str] = percent,
) -> RenderableType:
    """The totals, then every result, or the least sure if there are more than `top`."""
    target, unusable = results.target, len(results.errors)
    counts = {"unsure": int(results.unsure.sum()) - unusable, "unusable": unusable}
    facts = [t("results.answered", count=len(results) - unusable)]
    facts += [t(f"results.{name}_count", count=count) for name, count in counts.items() if count]
    parts: list[RenderableType] = [plain(" · ".join(facts), "bold"), tally(target, results.sizes)]
    shown = list(results) if len(results) <= top else results.least_sure(top)
    if len(results) > top:
        parts.append(plain(t("results.least_sure", count=len(shown)), "dim"))
    fixed = [
        [plain(heading), *(plain(result.name) for result in shown)],
        [plain(t("results.label")), *(label_cell(target, result.label) for result in shown)],
        [plain(t("results.sure")), *(_sureness(result, figure) for result in shown)],
    ]
    return Group(*parts, fitted_grid(fixed, details(shown)))


def result_json(result: Result) -> dict[str, Any]:
    fields = {name: getattr(result, name) for name in ("label", "confidence", "unsure", "corrected")}
    return fields | ({"confidence": None, "error": str(result.error)} if result.error else {})


def fitted_grid(fixed: list[list[Text]], optional: Details) -> Table:
    """The fixed columns, then as many of the first optional ones as fit."""

    def width(column: list[Text]) -> int:
        return max(cell.cell_len for cell in column) + 2

    room, kept = WIDTH + 2 - sum(map(width, fixed)), []
    for key, column in optional.items():
        room -= width(column)
        if room < 0:
            break
        kept.append(key)
    headings, *rows = zip(*fixed, *(optional[key] for key in sorted(kept)), strict=True)
    return grid(*(heading.plain for heading in headings), rows=rows)


def _sureness(result: Result, figure: Callable[[float], str]) -> Text:
    if result.error or result.corrected:
        return plain(t("results.unusable"), CAUTION) if result.error else plain(t("results.yours"))
    sure = figure(result.confidence).rjust(4) if result.confidence else ""
    return plain(f"{sure} {t('results.unsure')}", CAUTION) if result.unsure else plain(sure)
