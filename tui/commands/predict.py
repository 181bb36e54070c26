"""`jinlin predict`: the answer to one case, or to a file of them."""

from argparse import Namespace
from typing import Any

import numpy as np
from rich.console import Group, RenderableType

from jinlin.core.errors import note
from jinlin.core.messages import explain, t
from jinlin.core.progress import Progress
from jinlin.core.tables.model.evidence import Answer
from jinlin.core.tables.schema import Case, Table
from jinlin.core.workspace.table.opened import OpenTable
from jinlin.core.workspace.table.results import Batch
from jinlin.tui.cards.parts import plain
from jinlin.tui.cards.tables.answer import answer_card
from jinlin.tui.cards.tables.reading import case_text, reading_line
from jinlin.tui.cards.tables.results import batch_card
from jinlin.tui.commands.outcome import Outcome
from jinlin.tui.commands.table_options import open_from, settings_from, table_json
from jinlin.tui.dialogue.understanding.values import read_case


def run(args: Namespace, progress: Progress) -> Outcome:
    opened = open_from(args, progress)
    return (_many if args.case is None else _one)(opened, args, progress)


def _one(opened: OpenTable, args: Namespace, progress: Progress) -> Outcome:
    case, settings = read_case(args.case, opened.table.columns), settings_from(args)
    model, answer = opened.model(settings, progress), opened.answer(case, settings)
    saved = _save(opened.predict_case(case, settings), args) if args.out else []
    doubts = [note(f"answer_{doubt}") for doubt in ("tied", "unlike") if args.json and getattr(answer, doubt)]

    def card() -> RenderableType:
        return Group(
            reading_line(opened), plain(case_text(opened, case)), answer_card(opened, answer), *saved
        )

    def as_json() -> dict[str, Any]:
        return {"results": [_answer_json(opened.table, answer)], "k": model.k, "table": table_json(opened)}

    return Outcome(card, as_json, (*opened.notes, *model.notes, *doubts))


def _many(opened: OpenTable, args: Namespace, progress: Progress) -> Outcome:
    batch = opened.predict_file(args.cases, settings_from(args), progress)
    saved = _save(batch, args) if args.out else []
    return Outcome(
        lambda: Group(reading_line(opened), batch_card(opened, batch, args.top), *saved),
        lambda: {"results": _batch_json(batch), "k": batch.model.k, "table": table_json(opened)},
        (*opened.notes, *batch.notes),
    )


def _save(batch: Batch, args: Namespace) -> list[RenderableType]:
    from jinlin.tui.exports.table import export_batch

    export_batch(batch, args.out, args.force)
    return [plain(t("note.exported", path=args.out))]


def _values(table: Table, case: Case) -> dict[str, Any]:
    return {column.name: value for column, value in zip(table.columns, case, strict=True)}


def _answer_json(table: Table, answer: Answer) -> dict[str, Any]:
    shares = dict(zip(table.classes, answer.shares, strict=True))
    return {
        "values": _values(table, answer.case),
        "label": answer.label,
        "confidence": shares[answer.label],
        "unsure": answer.unsure,
        "corrected": answer.corrected is not None,
        "voted": answer.voted,
        "shares": shares,
        "tied": answer.tied,
        "unlike": answer.unlike,
        "deciding": [table.columns[index].name for index in answer.deciding],
        "neighbours": [
            {"row": near.row, "label": near.label, "distance": near.distance, "vote": near.weight}
            for near in answer.neighbours
        ],
    }


def _batch_json(batch: Batch) -> list[dict[str, Any]]:
    table, usable = batch.model.table, np.flatnonzero(batch.labels >= 0)
    results: list[dict[str, Any]] = [
        {
            "values": _values(table, batch.case(row)),
            "label": table.classes[label] if label >= 0 else None,
            "confidence": float(batch.confidence[row]) if label >= 0 else None,
            "unsure": bool(batch.unsure[row]),
            "corrected": bool(batch.corrected[row]),
            "neighbours": [],
        }
        for row, label in enumerate(batch.labels.tolist())
    ]
    for row, error in batch.cases.errors.items():
        results[row]["error"] = explain(error)
    nearest, distances = batch.model.nearest_rows(batch.cases.cells[usable])
    for row, *listed in zip(
        usable.tolist(), table.row_numbers[nearest], table.labels[nearest], distances, strict=True
    ):
        results[row]["neighbours"] = [
            {"row": number, "label": table.classes[label], "distance": distance}
            for number, label, distance in zip(*(array.tolist() for array in listed), strict=True)
        ]
    return results
