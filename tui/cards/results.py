"""What the results of tables and of libraries show alike: a result's shares, and a batch."""

from collections.abc import Callable, Sequence
from typing import Any

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core import Result, Results
from jinlin.data.messages import t
from jinlin.tui.cards.parts import (
    CAUTION,
    CELL_WIDTH,
    bar,
    class_mark,
    clipped,
    grid,
    label_mark,
    percent,
    plain,
    tally,
)

WIDTH = 74
# Columns of text, each with its heading first, by their order on the screen.
Details = dict[int, list[Text]]


def shares_chart(result: Result, top: int, figure: Callable[[float], str] = percent) -> Table:
    """The two likeliest labels, and up to `top` that have any share to speak of."""
    target, chart = result.batch.target, grid("", "", "")
    for rank, (label, share) in enumerate(list(result.shares.items())[:top]):
        if rank < 2 or share >= 0.005:
            gauge = plain(bar(share, 20), class_mark(target.code_of(label))[1])
            chart.add_row(
                clipped(label_mark(target, label), 2 * CELL_WIDTH), gauge, plain(figure(share).rjust(4))
            )
    return chart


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
        [plain(t("results.label")), *(clipped(label_mark(target, result.label), 22) for result in shown)],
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
    table = grid(*(heading.plain for heading in headings))
    for row in rows:
        table.add_row(*row)
    return table


def _sureness(result: Result, figure: Callable[[float], str]) -> Text:
    if result.error or result.corrected:
        return plain(t("results.unusable"), CAUTION) if result.error else plain(t("results.yours"))
    sure = figure(result.confidence).rjust(4) if result.confidence else ""
    return plain(f"{sure} {t('results.unsure')}", CAUTION) if result.unsure else plain(sure)
