"""A table's answers, the evidence behind them, and how accurate they are."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from jinlin.core import Doubt, Evaluation, Model, Neighbour, OpenTable, Result, TableResults, name_title
from jinlin.data.messages import t
from jinlin.tui.cards.evaluation import evaluation_card
from jinlin.tui.cards.parts import CAUTION, NAMES_SHOWN, bar_chart, label_cell, label_mark, percent, plain
from jinlin.tui.cards.results import Details, fitted_grid, results_card, shares_chart
from jinlin.tui.cards.tables.reading import notices, values_column

CLASSES_SHOWN = 4
CLOSEST_SHOWN = 3
EVIDENCE_SHOWN = 8


def answer_card(opened: OpenTable, answer: Result, top: int | None = None) -> RenderableType:
    """With `top`, that many of the nearest rows are shown, be they voters or not."""
    rows = answer.nearest(top).neighbours if top else answer.neighbours[:CLOSEST_SHOWN]
    chart, closest = shares_chart(answer, CLASSES_SHOWN), _rows(opened, answer, rows, [], voting=False)
    return Group(_headline(opened, answer), chart, closest, *_remarks(opened, answer))


def why_card(opened: OpenTable, model: Model, answer: Result) -> RenderableType:
    shown = answer.neighbours[:EVIDENCE_SHOWN]
    voters = _rows(opened, answer, shown, model.most_telling, voting=True)
    parts: list[RenderableType] = [_method(model), voters]
    if len(shown) < len(answer.neighbours):
        left = 1 - sum(near.vote for near in shown)
        parts.append(plain(t("table.other_voters", share=percent(max(left, 0))), "dim"))
    return Group(*parts, *_remarks(opened, answer), *_weights_chart(model))


def accuracy_card(opened: OpenTable, evaluation: Evaluation, model: Model) -> RenderableType:
    return Group(evaluation_card(evaluation), *_weights_chart(model), _method(model, "dim"), *notices(opened))


def batch_card(results: TableResults, top: int) -> RenderableType:
    def values(shown: Sequence[Result]) -> Details:
        columns, telling = results.model.table.columns, results.model.most_telling[:NAMES_SHOWN]
        return {at: values_column(columns[at], [each.case[at] for each in shown]) for at in telling}

    return results_card(results, top, t("table.row_heading"), values)


def _method(model: Model, style: str = "") -> Text:
    return plain(t("table.why_classic" if model.classic else "table.why_learned", count=model.k), style)


def _weights_chart(model: Model) -> list[RenderableType]:
    if model.classic or len(model.weights) == 1:
        return []
    order, columns, weights = model.most_telling, model.table.columns, model.weights
    shown = ((plain(columns[at].title), float(weights[at])) for at in order[:NAMES_SHOWN])
    rows = ((title, weight / weights.max(), f"{weight:.0%}") for title, weight in shown)
    chart = bar_chart(rows, t("table.weights"))
    if rest := order[NAMES_SHOWN:]:
        share = f"{weights[rest].sum():4.0%}"
        chart.add_row(plain(t("table.other_columns", count=len(rest)), "dim"), plain(""), plain(share))
    return [chart]


def _headline(opened: OpenTable, answer: Result) -> Text:
    target = opened.target
    headline = label_mark(target, answer.label)
    headline.stylize("bold")
    if answer.label not in target.titles and name_title(target.name) == target.name:
        headline = Text.assemble(plain(t("table.label_of", column=target.name)), headline)  # "1" says little
    if not answer.corrected:
        word = "table.votes" if answer.batch.classic else "table.sure"
        return Text.assemble(headline, plain(" · " + t(word, share=percent(answer.confidence))))
    voted = Text.assemble(plain(t("table.model_says")), label_mark(target, answer.voted))
    share = percent(max(answer.shares.values()))
    return Text.assemble(headline, plain(f" · {t('results.yours')} · "), voted, f" {share}")


def _rows(
    opened: OpenTable, answer: Result, rows: Sequence[Neighbour], telling: Sequence[int], voting: bool
) -> Table:
    """The case above its neighbours, in as many of the answered columns as fit, the deciding ones first."""
    names = [t("table.your_row") if near.corrected else t("table.row", row=near.name) for near in rows]
    fixed = [
        [plain(t("table.closest")), plain(t("table.this_case"), "bold"), *map(plain, names)],
        [plain(""), plain(""), *(label_cell(opened.target, near.label) for near in rows)],
    ]
    if voting:
        votes = (plain(percent(near.vote).rjust(4)) for near in rows)
        fixed.append([plain(t("table.vote")), plain(""), *votes])
    columns, cases = opened.columns, [answer.case, *(near.case for near in rows)]
    deciding = map(opened.table.names.index, answer.evidence.deciding)
    order = dict.fromkeys([*deciding, *telling, *range(len(columns))])
    shown = [at for at in order if answer.case[at] is not None][:NAMES_SHOWN]
    return fitted_grid(fixed, {at: values_column(columns[at], [case[at] for case in cases]) for at in shown})


def _remarks(opened: OpenTable, answer: Result) -> list[Text]:
    titles, evidence, facts = {column.name: column.title for column in opened.columns}, answer.evidence, []
    if evidence.deciding and len(titles) > 1:
        facts.append(t("table.decided_by", columns=[titles[name] for name in evidence.deciding]))
    faint = [titles[name] for name in evidence.faint]
    if 0 < len(faint) <= 3:
        facts.append(t("table.faint", count=len(faint), columns=faint))
    if skipped := answer.case.count(None):
        facts.append(t("table.from_answers", given=len(titles) - skipped, count=len(titles)))
    doubts = ["tied"] if Doubt.TIED in answer.doubts else ["close"] * (Doubt.CLOSE in answer.doubts)
    doubts += ["unlike"] * (Doubt.UNLIKE in answer.doubts)
    lines = [plain(t("table.between_sentences").join(facts))] if facts else []
    return lines + [plain(t(f"table.{doubt}"), CAUTION) for doubt in doubts]
